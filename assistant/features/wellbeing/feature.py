"""Adds the nudges about breaks, being stuck, and the start and the end of a day to the app."""

from collections.abc import AsyncIterator

from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.core.extension.findings import Finding
from assistant.core.tools.tool import tools_of
from assistant.features.wellbeing.breaks import long_stretch, working_late
from assistant.features.wellbeing.briefing import MorningBriefing
from assistant.features.wellbeing.do_not_disturb import DoNotDisturb
from assistant.features.wellbeing.error_watch import ErrorWatch
from assistant.features.wellbeing.settings import BREAK_AFTER, LATE_FROM, READ_ERRORS, THRESHOLD
from assistant.features.wellbeing.tools import DayTools
from assistant.features.wellbeing.welcome_back import welcome_back
from assistant.inference.worker import Worker
from assistant.privacy.screen import Screen


def feature(core: Core) -> Feature:
    briefing = MorningBriefing(core.added.briefings)
    core.events.subscribe(briefing.on_event)
    # The watch has a worker of its own, which ends with each reading and so frees its memory.
    screen = Screen(core.privacy, core.permissions, core.sensors, Worker(lambda: 0))
    error_watch = ErrorWatch(screen, core.sensors, core.settings, core.nudges, core.events)
    do_not_disturb = DoNotDisturb(core.settings, core.events)

    def examine() -> AsyncIterator[Finding]:
        from assistant.features.wellbeing.doctor import examine_nudges

        return examine_nudges(core.settings, core.sensors)

    return Feature(
        hooks=(THRESHOLD,),
        settings=(BREAK_AFTER, LATE_FROM, READ_ERRORS),
        tools=tools_of("", DayTools(core.nudges.situation, core.added.briefings), do_not_disturb),
        watch=do_not_disturb.watch,
        commands="assistant.features.wellbeing.commands",
        service=error_watch,
        close=error_watch.close,
        examine=examine,
        nudges=(
            briefing.trigger,
            long_stretch(core.settings.get),
            working_late(core.settings.get),
            error_watch.trigger,
            welcome_back(),
        ),
    )
