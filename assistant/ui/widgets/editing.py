"""A text that can be changed where it stands."""

from collections.abc import Callable
from concurrent.futures import Future, wait

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.layout import STRETCH, column, discard, frame, label, row, shortcut

SHOWN_AT_MOST = 6000
LEAST_BOX_HEIGHT = 72
MOST_BOX_HEIGHT = 320
# Given the text, and what to call once it is saved. A quit waits for the future that it returns.
Save = Callable[[str, Callable[[], object]], object]


def _plain_view(text: str, empty: str) -> QWidget:
    shown = text if len(text) <= SHOWN_AT_MOST else f"{text[:SHOWN_AT_MOST]}… (Edit shows all of it.)"
    view = label(shown or empty, "" if text else "muted")
    view.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    view.setMinimumWidth(1)
    return view


class Editable(QWidget):
    """Shows a text, and on `edit` a box with Save and Cancel in its place."""

    ended = Signal()

    def __init__(
        self, name: str, text: str, save: Save, empty: str = "", view: QWidget | None = None
    ) -> None:
        """`view` shows the text, where a plain label will not do."""
        super().__init__()
        self._name = name
        self._text = text
        self._save = save
        self._label = view or _plain_view(text, empty)
        self._editor: QWidget | None = None
        self._box: QPlainTextEdit | None = None
        self._layout = column(self._label)
        self.setLayout(self._layout)

    @property
    def is_editing(self) -> bool:
        return self._editor is not None

    def edit(self, *extras: QWidget) -> None:
        """Open the box. `extras` stand beside its buttons."""
        if self._editor:
            return
        box = QPlainTextEdit(self._text, tabChangesFocus=True)
        box.setAccessibleName(self._name)
        box.setFixedHeight(min(max(self._label.height() + 48, LEAST_BOX_HEIGHT), MOST_BOX_HEIGHT))
        box.moveCursor(box.textCursor().MoveOperation.End)
        save = Button("Save", lambda: self._save(box.toPlainText(), self.end), "primary", keys="Ctrl+Return")
        cancel = Button("Cancel", self.end, keys="Esc")
        for keys, button in (("Ctrl+Return", save), ("Escape", cancel)):
            shortcut(keys, box, button.click).setContext(Qt.ShortcutContext.WidgetShortcut)
        self._box = box
        self._editor = frame(column(box, row(*extras, STRETCH, cancel, save)))
        self._layout.addWidget(self._editor)
        self._label.hide()
        self._editor.show()
        box.setFocus()

    def save_at_exit(self) -> None:
        """Save what has been typed, and return only once it is stored."""
        if self._box is None or not self._box.document().isModified():
            return
        saving = self._save(self._box.toPlainText(), lambda: None)
        if isinstance(saving, Future):
            wait([saving])

    def end(self) -> None:
        """Close the box without saving, and show the text again."""
        editor = self._editor
        if editor is None:
            return
        self._editor = None
        self._box = None
        self._label.show()
        discard(editor)
        self.ended.emit()


def is_editing(page: QWidget) -> bool:
    """Whether a text on the page is being edited, so that the page must not be drawn anew."""
    return any(text.is_editing for text in page.findChildren(Editable) if text.isVisibleTo(page))
