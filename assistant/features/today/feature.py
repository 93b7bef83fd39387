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
        from assistant.features.today.views.page import today_page
        from assistant.ui.emotion import EmotionCard
        from assistant.ui.nudges.missed import MissedNudges

        return today_page(
            MissedNudges(shell, core.nudges, core.nudge_answers),
            *(card.build(shell) for card in core.added.pages[Place.TODAY]),
            EmotionCard(shell, core.emotions, core.camera),
        )

    return Feature(pages=(Page("today", "Today", "chart", build_page),))
