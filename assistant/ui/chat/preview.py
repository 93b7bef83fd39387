"""The line below the box that shows a command before it runs."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from assistant.base.text import one_line
from assistant.ui.widgets.controls import Icon, KeyHint
from assistant.ui.widgets.layout import label, row, shrinkable, styled

MAX_ACTION = 200


class CommandPreview(QFrame):
    """Says what Enter will do, while the typed text is a command."""

    def __init__(self, ask_model: Callable[[], object]) -> None:
        super().__init__()
        styled(self, "bubble")
        self._icon = Icon("bolt", "accent")
        self._action = shrinkable(label(kind="strong"))
        self.setAccessibleName("Command preview")
        instead = KeyHint("Ask the model instead", ask_model, "Ctrl+Enter")
        self.setLayout(row(self._icon, self._action, instead, margins=(12, 8, 6, 8), grow=self._action))
        self.hide()

    def display(self, action: str, icon: str) -> None:
        """Show what a command would do, or hide if `action` is empty."""
        if action:
            self._icon.change(icon, "accent")
            self._action.setText(one_line(action, MAX_ACTION))
        self.setVisible(bool(action))
