from functools import partial

from assistant.core.core import Core
from assistant.core.extension.feature import Feature, view
from assistant.core.extension.pages import Page
from assistant.core.tools.tool import tools_of
from assistant.features.reminders.alarm_clock import SOUND, AlarmClock
from assistant.features.reminders.briefing import briefing
from assistant.features.reminders.lists import Lists
from assistant.features.reminders.reminders import Reminders


def feature(core: Core) -> Feature:
    reminders, lists = Reminders(core.database, core.events), Lists(core.database, core.events)

    async def watch() -> None:
        await lists.forget_removed()
        await AlarmClock(core.database, core.settings, core.events, core.errors).run()

    return Feature(
        settings=(SOUND,),
        pages=(
            Page(
                "reminders", "Reminders", "bell", view(f"{__package__}.page:RemindersPage", reminders, lists)
            ),
        ),
        tools=tools_of("Timers, reminders and lists", reminders, lists),
        commands="assistant.features.reminders.commands",
        watch=watch,
        briefing=partial(briefing, reminders, lists),
    )
