from collections.abc import AsyncIterator

from assistant.base.events import Changed
from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.core.extension.findings import Finding, Standing
from assistant.core.nudges.settings import ENABLED
from assistant.core.tools.tool import tools_of
from assistant.features.wellbeing.breaks import BREAK_AFTER, LATE_FROM, THRESHOLD, long_stretch, working_late
from assistant.features.wellbeing.briefing import Briefing
from assistant.features.wellbeing.error_watch import READ_ERRORS, ErrorWatch
from assistant.features.wellbeing.recap import Recap, welcome_back
from assistant.inference.worker import Worker
from assistant.privacy.screen import Screen


def feature(core: Core) -> Feature:
    get = core.settings.get
    # With a worker of its own, which ends with each reading and so frees its memory.
    screen = Screen(core.privacy, core.permissions, core.sensors, Worker(lambda: 0))
    errors = ErrorWatch(screen, core.sensors, core.settings, core.nudges, core.events)
    briefing = Briefing(core.added.briefings)
    core.events.subscribe(lambda event: briefing.forget() if isinstance(event, Changed) else None)

    async def examine() -> AsyncIterator[Finding]:
        if not get(ENABLED):
            yield Finding("Nudges", Standing.OK, "switched off")
        elif core.sensors.tells_pauses():
            yield Finding("Nudges", Standing.OK, "switched on")
        else:
            yield Finding(
                "Nudges", Standing.LIMITED, "This desktop does not tell when you pause, so none shows."
            )

    return Feature(
        hooks=(THRESHOLD,),
        settings=(BREAK_AFTER, LATE_FROM, READ_ERRORS),
        tools=tools_of("", Recap(core.nudges.situation), briefing),
        commands="assistant.features.wellbeing.commands",
        service=errors,
        close=errors.close,
        examine=examine,
        nudges=(briefing.trigger, long_stretch(get), working_late(get), errors.trigger, welcome_back()),
    )
