"""The small labelled buttons that stand for attachments and citations."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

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
CHARACTERS_A_LINE = 80  # roughly, for the height of the box
MEASURED_CHARACTERS = 2000


def chip(
    name: str, caption: str, icon: str, show: Callable[[], object], remove: Callable[[], object] | None
) -> QWidget:
    """Build a chip, with a cross if it can be removed. `name` is what a screen reader says."""
    button = Button(caption, show, "quiet", icon)
    button.setAccessibleName(name)
    layout = row(button, gap=0)
    if remove:
        cross = Button("", remove, "quiet", "close")
        cross.setAccessibleName(f"Remove {name}")
        cross.setToolTip("Leave it out")
        cross.setFixedWidth(24)
        layout.addWidget(cross)
    return frame(layout, "chip")


def _caption_of(attachment: Attachment) -> str:
    name = one_line(attachment.name, CAPTION_LENGTH)
    if attachment.is_pending:
        return f"{name} · reading…"
    if attachment.problem:
        return f"{name} · left out"
    if attachment.kind in (Kind.SELECTION, Kind.CLIPBOARD) and not attachment.picture:
        return f"“{one_line(attachment.text, CAPTION_LENGTH)}”"
    if attachment.kind is Kind.TITLE:
        return one_line(attachment.text, CAPTION_LENGTH)
    return name


class ExtraChip(NamedTuple):
    """A chip that is no attachment's."""

    shows: object  # it is built anew when this changes
    build: Callable[[], QWidget]


class Chips(QWidget):
    """A chip for each attachment. A click on one shows its text below."""

    def __init__(self, remove: Callable[[Attachment], object] | None = None) -> None:
        super().__init__()
        self._remove = remove
        self._attached: list[Attachment] = []
        self._extra: ExtraChip | None = None
        self._opened: int | None = None
        self._flow = Flow()
        self._text = reading_box("Attached text", 0)
        self.setLayout(column(self._flow, self._text))
        self._text.hide()
        self.hide()

    def display(self, attachments: Sequence[Attachment], extra: ExtraChip | None = None) -> None:
        attached = list(attachments)
        if attached == self._attached and extra == self._extra:
            return
        if len(attached) != len(self._attached):
            self._opened = None
        self._attached = attached
        self._extra = extra
        clear(self._flow)
        for index in range(len(attached)):
            self._add(self._chip_at(index))
        if extra:
            self._add(extra.build())
        self._show_text()
        self.setVisible(bool(attached or extra))

    def _chip_at(self, index: int) -> QWidget:
        shown = self._attached[index]
        icon = "eye" if shown.picture else ICONS[shown.kind]
        if shown.problem:
            icon = "alert"
        remove = partial(self._remove, shown) if self._remove else None
        return chip(shown.name, _caption_of(shown), icon, partial(self._flip, index), remove)

    def _add(self, widget: QWidget) -> None:
        self._flow.addWidget(widget)
        widget.show()

    def _flip(self, index: int) -> None:
        self._opened = None if index == self._opened else index
        self._show_text()

    def _show_text(self) -> None:
        text = ""
        if self._opened is not None:
            opened = self._attached[self._opened]
            text = (
                opened.problem
                or shortened(opened.text, MAX_SHOWN)
                or ("It holds no text." if opened.picture else "It is being read…")
            )
        self._text.setPlainText(text)
        lines = sum(len(line) // CHARACTERS_A_LINE + 1 for line in text[:MEASURED_CHARACTERS].split("\n"))
        self._text.setFixedHeight(min(lines, MAX_LINES) * self._text.fontMetrics().lineSpacing() + 28)
        self._text.setVisible(bool(text))
