from PySide6.QtWidgets import QWidget

from assistant.ui.emotion import EmotionCard
from assistant.ui.nudges.missed import MissedNudges
from assistant.ui.shell import Shell
from assistant.ui.widgets.layout import STRETCH, column, label, scrolling


def today_page(shell: Shell) -> QWidget:
    cards = [build(shell) for feature in shell.core.features for build in feature.today]
    parts = (label("Today", "title"), MissedNudges(shell.bridge), *cards, EmotionCard(shell.bridge), STRETCH)
    return scrolling(column(*parts, gap=16, margins=(32, 24, 32, 24)))
