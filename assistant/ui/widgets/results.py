"""Found items, as rows that open them."""

from collections.abc import Callable, Sequence
from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy

from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.layout import column, label, row, shrinkable


class ResultRow(Button):
    """One found item: what it is, and a line of it. Up and Down move between such rows."""

    def __init__(
        self,
        icon: str,
        about: str,
        excerpt: str,
        action: Callable[[], object],
        marked: Sequence[tuple[int, int]] = (),
    ) -> None:
        super().__init__("", action, "result")
        self.setAccessibleName(about)
        self.setAccessibleDescription(excerpt)
        text = shrinkable(label(excerpt))
        if marked:
            text.setTextFormat(Qt.TextFormat.RichText)
            text.setText(_in_bold(marked, excerpt))
        picture = Icon(icon, "accent")
        words = column(label(about, "small"), text, gap=2)
        self._layout = row(picture, words, gap=10, margins=(12, 8, 12, 8), grow=words)
        self._layout.setAlignment(picture, Qt.AlignmentFlag.AlignTop)
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return self._layout.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.focusNextPrevChild(event.key() == Qt.Key.Key_Down)
        else:
            super().keyPressEvent(event)


def _in_bold(places: Sequence[tuple[int, int]], text: str) -> str:
    """The text as HTML, in which only the marks are ours."""
    pieces = []
    done = 0
    for start, end in places:
        pieces += [escape(text[done:start]), f"<b>{escape(text[start:end])}</b>"]
        done = end
    return "".join([*pieces, escape(text[done:])])
