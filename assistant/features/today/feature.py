"""Adds the Today page."""

from typing import TYPE_CHECKING

from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.core.extension.pages import Page, Place

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from assistant.ui.shell import Shell


def feature(core: Core) -> Feature:
    def build_page(shell: "Shell") -> "QWidget":
        from assistant.features.today.views.day_card import DayCard
        from assistant.features.today.views.page import TodayPage
        from assistant.ui.emotion import EmotionCard
        from assistant.ui.nudges.missed import MissedNudges

        return TodayPage(
            DayCard(shell, core.added.schedules, core.orchestrator),
            *(card.build(shell) for card in core.added.pages[Place.TODAY]),
            MissedNudges(shell, core.nudges, core.nudge_answers),
            EmotionCard(shell, core.emotions, core.camera),
        )

    return Feature(pages=(Page("today", "Today", "sun", build_page),))
