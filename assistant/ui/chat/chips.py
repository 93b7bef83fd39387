from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from assistant.base.text import one_line
from assistant.base.values import AttachmentKind as Kind
from assistant.core.senses.attachments import Attachment, shortened
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.dialogs import reading_box
from assistant.ui.widgets.flow import Flow
from assistant.ui.widgets.layout import clear, column, frame, row

ICONS = {
    Kind.TITLE: "window",
    Kind.SELECTION: "selection",
    Kind.WINDOW: "text",
    Kind.REGION: "region",
    Kind.CLIPBOARD: "copy",
    Kind.FILE: "file",
}
CAPTION_LENGTH = 28
MAX_SHOWN = 200_000
MAX_LINES = 8


def chip(
    name: str, caption: str, icon: str, show: Callable[[], object], remove: Callable[[], object] | None
) -> QWidget:
    buttons = [Button(caption, show, "quiet", icon)]
    buttons[0].setAccessibleName(name)
    if remove:
        buttons.append(Button("", remove, "quiet", "close"))
        buttons[1].setAccessibleName(f"Remove {name}")
        buttons[1].setToolTip("Leave it out")
        buttons[1].setFixedWidth(24)
    return frame(row(*buttons, gap=0), "chip")


def _caption(attachment: Attachment) -> str:
    if attachment.is_pending:
        return f"{one_line(attachment.name, CAPTION_LENGTH)} · reading…"
    if attachment.problem:
        return f"{one_line(attachment.name, CAPTION_LENGTH)} · left out"
    if attachment.kind is Kind.SELECTION:
        return f"“{one_line(attachment.text, CAPTION_LENGTH)}”"
    return one_line(attachment.text if attachment.kind is Kind.TITLE else attachment.name, CAPTION_LENGTH)


class Chips(QWidget):
    """A chip for each attachment. A click on one shows its text below."""

    def __init__(self, remove: Callable[[Attachment], object] | None = None) -> None:
        super().__init__()
        self._remove, self._flow = remove, Flow()
        self._text = reading_box("Attached text", 0)
        self._opened: int | None = None
        self._attachments: Sequence[Attachment] = ()
        self._look: object = None
        self.setLayout(column(self._flow, self._text))
        self._text.hide()
        self.hide()

    def display(
        self, attachments: Sequence[Attachment], other: tuple[object, Callable[[], QWidget]] | None = None
    ) -> None:
        """`other` is one more chip: what it shows, and how to build it."""
        if self._look == (look := ([(each, _caption(each)) for each in attachments], other)):
            return
        if len(attachments) != len(self._attachments):
            self._opened = None
        self._look, self._attachments = look, attachments
        clear(self._flow)
        for index, each in enumerate(attachments):
            icon, remove = (
                "alert" if each.problem else ICONS[each.kind],
                self._remove and partial(self._remove, each),
            )
            self._add(chip(each.name, _caption(each), icon, partial(self._flip, index), remove))
        if other:
            self._add(other[1]())
        self._show_text()
        self.setVisible(bool(attachments or other))

    def _add(self, widget: QWidget) -> None:
        self._flow.addWidget(widget)
        widget.show()

    def _flip(self, index: int) -> None:
        self._opened = None if index == self._opened else index
        self._show_text()

    def _show_text(self) -> None:
        shown = ""
        if self._opened is not None:
            each = self._attachments[self._opened]
            shown = each.problem or shortened(each.text, MAX_SHOWN) or "It is being read…"
        self._text.setPlainText(shown)
        lines = min(sum(len(line) // 80 + 1 for line in shown[:2000].split("\n")), MAX_LINES)
        self._text.setFixedHeight(lines * self._text.fontMetrics().lineSpacing() + 28)
        self._text.setVisible(bool(shown))
