"""The Today page: a column of cards."""

from datetime import date

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from assistant.features.today.views.day_card import DayCard
from assistant.ui.widgets.layout import STRETCH, column, make_scrolling

GAP = 24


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


class TodayPage(QScrollArea):
    """The day's appointments, and below them the cards in the order in which they are given.

    A card that can tell of other days has `turn_by`, which gets the days after today and returns whether
    it has something for that day. The rest show only today.
    """

    def __init__(self, day: DayCard, *cards: QWidget) -> None:
        super().__init__()
        self._day = day
        self._cards = {card: _Spaced(card) for card in cards}
        make_scrolling(self, column(day, *self._cards.values(), STRETCH, gap=0, margins=(32, 24, 32, 24)))
        day.turned.connect(self._follow)

    def show_item(self, day: date) -> None:
        self._day.turn_to(day)
        self.verticalScrollBar().setValue(0)

    def _follow(self, days_ahead: int) -> None:
        for card, spaced in self._cards.items():
            turn_by = getattr(card, "turn_by", None)
            spaced.setVisible(turn_by(days_ahead) if turn_by else not days_ahead)
        self.verticalScrollBar().setValue(0)
