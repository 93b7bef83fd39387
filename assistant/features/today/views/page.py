"""The Today page: a column of cards."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from assistant.ui.widgets.layout import STRETCH, column, label, scrolling

GAP = 16


class _Spaced(QWidget):
    """Puts a gap above a card while it has content. An empty one cannot hide: it loads only in sight."""

    def __init__(self, card: QWidget) -> None:
        super().__init__()
        self._card = card
        self._layout = column(card)
        self.setLayout(self._layout)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            has_content = not self._card.isHidden() and self._card.sizeHint().height() > 0
            self._layout.setContentsMargins(0, GAP if has_content else 0, 0, 0)
        return super().event(event)


def today_page(*cards: QWidget) -> QWidget:
    """Build the page from its cards, in this order."""
    spaced = [_Spaced(card) for card in cards]
    return scrolling(column(label("Today", "title"), *spaced, STRETCH, gap=0, margins=(32, 24, 32, 24)))
