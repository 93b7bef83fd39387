"""The buttons below a question that offers alternatives."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLabel, QWidget

from assistant.ui.widgets.controls import KeyHint
from assistant.ui.widgets.layout import clear, column, frame, label, row, shrinkable


def keys_for(number: int) -> str:
    return f"Alt+{number}"


class Alternatives(QWidget):
    """Each in full, beside a button with its key. `choose` gets its number, as if the user had typed that."""

    def __init__(self, choose: Callable[[int], object]) -> None:
        super().__init__()
        self._choose = choose
        self._labels: Sequence[str] = ()
        self._words: list[QLabel] = []
        self._rows = column(gap=4)
        self.setLayout(self._rows)

    def display(self, labels: Sequence[str]) -> None:
        self.setVisible(bool(labels))
        if labels == self._labels:
            return
        self._labels = labels
        clear(self._rows)
        self._words = []
        for number, text in enumerate(labels, 1):
            words = shrinkable(label(text))
            self._words.append(words)
            button = KeyHint("Choose", partial(self._choose, number), keys_for(number))
            button.setAccessibleName(text)
            self._rows.addWidget(frame(row(words, button, margins=(12, 6, 6, 6), grow=words), "card"))
            if number == 1:
                self.setFocusProxy(button)

    def show_buttons(self, *, is_open: bool) -> None:
        """A question that has been answered, or passed over, keeps its labels, with their numbers."""
        for number, (words, text) in enumerate(zip(self._words, self._labels, strict=True), 1):
            words.setText(text if is_open else f"{number}. {text}")
        self.setEnabled(is_open)
        for button in self.findChildren(KeyHint):
            button.setVisible(is_open)
