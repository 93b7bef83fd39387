"""The chosen row's actions, each with its keys."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from assistant.core.launcher.rows import Keys, RowAction
from assistant.ui.widgets.controls import KeyHint
from assistant.ui.widgets.layout import row


class ActionHints(QWidget):
    """Has one button for each of the keys, and shows those that the row has a use for."""

    def __init__(self, press: Callable[[Keys], object]) -> None:
        super().__init__()
        self._hints = {
            keys: KeyHint("", partial(press, keys), keys, "link" if keys is Keys.MAIN else "quiet")
            for keys in reversed(Keys)
        }
        self._labels: dict[Keys, str] | None = None
        self.setLayout(row(*self._hints.values(), gap=4))
        self.show_actions(())

    def show_actions(self, actions: Sequence[RowAction]) -> None:
        labels = {action.keys: action.label for action in actions}
        if labels == self._labels:
            return
        self._labels = labels
        for keys, hint in self._hints.items():
            if keys in labels:
                hint.relabel(labels[keys])
            hint.setVisible(keys in labels)
