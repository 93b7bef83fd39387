from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from assistant.core.extension.pages import Place
from assistant.ui.emotion import EmotionCard
from assistant.ui.nudges.missed import MissedNudges
from assistant.ui.shell import Shell
from assistant.ui.widgets.layout import STRETCH, column, label, scrolling

GAP = 16


class _Spaced(QWidget):
    """A card with nothing to say leaves no gap. It cannot hide, since it loads only while it shows."""

    def __init__(self, card: QWidget) -> None:
        super().__init__()
        self._card, self._layout = card, column(card)
        self.setLayout(self._layout)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            has_content = not self._card.isHidden() and self._card.sizeHint().height() > 0
            self._layout.setContentsMargins(0, GAP * has_content, 0, 0)
        return super().event(event)


def today_page(shell: Shell) -> QWidget:
    of_features = [card.build(shell) for card in shell.core.added.pages[Place.TODAY]]
    cards = map(_Spaced, (MissedNudges(shell.bridge), *of_features, EmotionCard(shell.bridge)))
    return scrolling(column(label("Today", "title"), *cards, STRETCH, gap=0, margins=(32, 24, 32, 24)))
