"""Marks the card that a search or a citation has led to, and scrolls to it."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QScrollArea, QWidget
from shiboken6 import isValid

from assistant.ui.widgets.layout import styled

ROOM_ABOVE = 160


class Spotlight(QObject):
    """Follows the card while the page is laid out, which takes several passes, until the user scrolls."""

    def __init__(self, card: QWidget, area: QScrollArea) -> None:
        super().__init__(card)  # it goes with the card
        self._card = card
        self._bar = area.verticalScrollBar()
        self._is_following = True
        self._look = card.property("kind")
        styled(card, "asking")
        card.installEventFilter(self)
        self._bar.rangeChanged.connect(self._scroll_to_card)
        self._bar.actionTriggered.connect(self._let_go)
        self._scroll_to_card()

    def end(self) -> None:
        """Gives the card its own look again, unless it is gone."""
        self._is_following = False
        if isValid(self._card):
            styled(self._card, self._look)

    def eventFilter(self, card: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Move):
            self._scroll_to_card()
        return False

    def _scroll_to_card(self) -> None:
        if self._is_following and self._card.isVisible():
            self._bar.setValue(self._card.y() - ROOM_ABOVE)

    def _let_go(self) -> None:
        self._is_following = False
