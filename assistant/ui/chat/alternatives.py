"""The buttons below a question that offers alternatives."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from assistant.base.text import one_line
from assistant.ui.widgets.controls import KeyHint
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, row

LONGEST_LABEL = 90


def keys_for(number: int) -> str:
    return f"Alt+{number}"


class Alternatives(QWidget):
    """A button for each, with its key. `choose` gets its number, as if the user had typed that."""

    def __init__(self, choose: Callable[[int], object]) -> None:
        super().__init__()
        self._choose = choose
        self._labels: Sequence[str] = ()
        self._rows = column(gap=4)
        self.setLayout(self._rows)

    def display(self, labels: Sequence[str]) -> None:
        self.setVisible(bool(labels))
        if labels == self._labels:
            return
        self._labels = labels
        clear(self._rows)
        for number, label in enumerate(labels, 1):
            text = one_line(label, LONGEST_LABEL)
            button = KeyHint(text, partial(self._choose, number), keys_for(number), "choice")
            self._rows.addWidget(frame(row(button, STRETCH)))
