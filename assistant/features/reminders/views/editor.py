"""The boxes in which a reminder or an item is edited, in the place of its row."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit

from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.layout import STRETCH, column, label, row, styled

LONGEST_TEXT = 1000


class Box(NamedTuple):
    """One thing that can be edited: the tool's argument for it, its label, its value, and an example."""

    argument: str
    label: str
    value: str
    hint: str


class Editor(QFrame):
    """Enter hands `save` the boxes that have changed, by their arguments. Escape calls `close`."""

    def __init__(
        self, boxes: Sequence[Box], save: Callable[[dict[str, str]], object], close: Callable[[], object]
    ) -> None:
        super().__init__()
        styled(self, "card")
        self._save = save
        self._close = close
        self._edits: dict[Box, QLineEdit] = {}
        rows = column(gap=4, margins=12)
        for box in boxes:
            edit = QLineEdit(box.value, placeholderText=box.hint, maxLength=LONGEST_TEXT)
            edit.setAccessibleName(box.label)
            edit.returnPressed.connect(self._submit)
            self._edits[box] = edit
            rows.addWidget(label(box.label, "small"))
            rows.addWidget(edit)
        rows.addSpacing(4)
        rows.addLayout(row(STRETCH, Button("Cancel", close), Button("Save", self._submit, "primary")))
        self.setLayout(rows)
        self.setFocusProxy(self._edits[boxes[0]])

    def event(self, event: QEvent) -> bool:
        """Escape is taken before the window's own shortcut, which would close the window."""
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            if event.type() == QEvent.Type.KeyPress:
                self._close()
            event.accept()
            return True
        return super().event(event)

    def _submit(self) -> None:
        typed = {box: edit.text().strip() for box, edit in self._edits.items()}
        if changed := {box.argument: text for box, text in typed.items() if text != box.value}:
            self._save(changed)
        else:
            self._close()
