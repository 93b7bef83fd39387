from functools import partial

from assistant.core.core import Core
from assistant.core.extension.feature import Feature, view
from assistant.core.extension.pages import Page, Place
from assistant.core.senses.activity import Follower
from assistant.core.tools.tool import tools_of
from assistant.features.timeline.recorder import Recorder
from assistant.features.timeline.settings import ENABLED, TITLES
from assistant.features.timeline.tool import Timeline


def feature(core: Core) -> Feature:
    recorder, is_on = Recorder(core.database, core.events), core.settings.get
    follower = Follower(
        recorder.observe, partial(is_on, ENABLED), partial(is_on, TITLES), recorder.as_samples
    )

    return Feature(
        settings=(ENABLED, TITLES),
        pages=(
            Page(
                "timeline",
                "Timeline",
                "chart",
                view(f"{__package__}.card:TimelineCard", recorder),
                place=Place.TODAY,
            ),
        ),
        tools=tools_of("Timeline", Timeline(recorder, core.settings)),
        commands="assistant.features.timeline.commands",
        service=recorder,
        close=recorder.flush,
        hooks=(follower,),
    )
