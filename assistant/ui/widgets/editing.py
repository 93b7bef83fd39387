"""A text that can be changed where it stands."""

from collections.abc import Callable
from concurrent.futures import Future, wait

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.layout import STRETCH, column, discard, frame, label, row, shortcut

SHOWN_AT_MOST = 6000
# Given the text, and what to call once it is saved. A quit waits for the future that it returns.
Save = Callable[[str, Callable[[], object]], object]


def _plain_view(text: str, empty: str) -> QWidget:
    shown = text if len(text) <= SHOWN_AT_MOST else f"{text[:SHOWN_AT_MOST]}… (Edit shows all of it.)"
    view = label(shown or empty, "" if text else "muted")
    view.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    view.setMinimumWidth(1)
    return view


class Editable(QWidget):
    ended = Signal()

    def __init__(
        self, name: str, text: str, save: Save, empty: str = "", view: QWidget | None = None
    ) -> None:
        """`view` shows the text, where a plain label will not do."""
        super().__init__()
        self._name, self._text, self._save = name, text, save
        self._label = view or _plain_view(text, empty)
        self._editor: QWidget | None = None
        self._box: QPlainTextEdit | None = None
        self._layout = column(self._label)
        self.setLayout(self._layout)

    @property
    def is_editing(self) -> bool:
        return self._editor is not None

    def edit(self, *extras: QWidget) -> None:
        if self._editor:
            return
        self._box = box = QPlainTextEdit(self._text, tabChangesFocus=True)
        box.setAccessibleName(self._name)
        box.setFixedHeight(min(max(self._label.height() + 48, 72), 320))
        box.moveCursor(box.textCursor().MoveOperation.End)
        save = Button("Save", lambda: self._save(box.toPlainText(), self.end), "primary", keys="Ctrl+Return")
        cancel = Button("Cancel", self.end, keys="Esc")
        for keys, button in (("Ctrl+Return", save), ("Escape", cancel)):
            shortcut(keys, box, button.click).setContext(Qt.ShortcutContext.WidgetShortcut)
        self._editor = frame(column(box, row(*extras, STRETCH, cancel, save)))
        self._layout.addWidget(self._editor)
        self._label.hide()
        self._editor.show()
        box.setFocus()

    def save_at_exit(self) -> None:
        if self._box and self._box.document().isModified():
            saving = self._save(self._box.toPlainText(), lambda: None)
            wait([saving] if isinstance(saving, Future) else [])

    def end(self) -> None:
        if editor := self._editor:
            self._editor = self._box = None
            self._label.show()
            discard(editor)
            self.ended.emit()


def is_editing(page: QWidget) -> bool:
    """A page does not redraw under what is being typed."""
    return any(each.is_editing for each in page.findChildren(Editable) if each.isVisibleTo(page))
