"""What the timeline adds to the app."""

from functools import partial
from typing import TYPE_CHECKING

from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.core.extension.pages import Page, Place
from assistant.core.senses.activity import Follower
from assistant.core.tools.tool import tools_of
from assistant.features.timeline.evidence import TITLES_SEEN
from assistant.features.timeline.service import TimelineRecorder
from assistant.features.timeline.settings import ENABLED, TITLES
from assistant.features.timeline.tools import TimelineTools

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from assistant.ui.shell import Shell


def feature(core: Core) -> Feature:
    recorder = TimelineRecorder(core.database, core.events)
    is_on = partial(core.settings.get, ENABLED)
    wants_titles = partial(core.settings.get, TITLES)

    def timeline_card(shell: "Shell") -> "QWidget":
        from assistant.features.timeline.views.card import TimelineCard

        return TimelineCard(shell, recorder)

    return Feature(
        settings=(ENABLED, TITLES),
        pages=(Page("timeline", "Timeline", "chart", timeline_card, place=Place.TODAY),),
        tools=tools_of("Timeline", TimelineTools(recorder, core.settings)),
        commands="assistant.features.timeline.commands",
        evidence=(TITLES_SEEN,),
        service=recorder,
        close=recorder.flush,
        hooks=(Follower(recorder.observe, is_on, wants_titles, recorder.as_samples),),
    )
