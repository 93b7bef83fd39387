"""The tools behind the nudges' buttons: what the user worked on, and what a day holds."""

from collections.abc import Sequence
from datetime import date, datetime, time
from typing import Any

from assistant.base.categories import Category
from assistant.base.clock import clock_text, date_text, length_text, local_time, now
from assistant.core.extension.briefing import BriefingSource
from assistant.core.nudges.situation import Situation
from assistant.core.tools.tool import Done, Traits, tool
from assistant.features.reminders.data import REMINDER_DATA
from assistant.features.wellbeing.agenda import line_of, read_agenda
from assistant.features.wellbeing.visits import longest_first, window_text

WINDOWS_LISTED = 6
LISTED_TITLE_LENGTH = 80


def _says_briefing(_: object, given: Any) -> str:
    return f"Briefing · {date_text(given.day, with_year=False)}"


class DayTools:
    """Looks back on the windows that are still in memory, and ahead to a day's agenda."""

    def __init__(self, situation: Situation, briefing_sources: Sequence[BriefingSource]) -> None:
        self._situation = situation
        self._briefing_sources = briefing_sources

    @tool(
        Traits(
            "What you worked on",
            "chart",
            outside_text=True,
            gives=Category.SCREEN,
            result_expires=True,
            internal=True,
        )
    )
    async def recap_work(self, start: datetime, end: datetime) -> Done:
        visits = self._situation.visits_between(start, end)
        windows = longest_first(visits)
        if not windows:
            return Done("I no longer have that time in memory. A timeline, on the Today page, keeps it.")
        lines = [
            f"{window_text(window, LISTED_TITLE_LENGTH)} ({length_text(spent)})"
            for window, spent in windows[:WINDOWS_LISTED]
        ]
        span = f"From {clock_text(local_time(visits[0].start))} to {clock_text(local_time(end))}"
        return Done(f"{span}. Last in front was {window_text(visits[-1].window)}.", "\n".join(lines))

    @tool(Traits("Your day", "sun", outside_text=True, gives=REMINDER_DATA, internal=True), _says_briefing)
    async def show_briefing(self, day: date) -> Done:
        start = now().astimezone()
        if day != start.date():
            start = local_time(datetime.combine(day, time()))
        agenda = await read_agenda(self._briefing_sources, start)
        await agenda.mark_shown()
        lines: list[str] = []
        for text, headline in agenda.headlines:
            lines += headline.details or [text]
            lines.append("")
        lines += [f"• {line_of(reminder, start.tzinfo)}" for reminder in agenda.reminders]
        if not agenda.reminders:
            lines.append("No reminders are due.")
        if agenda.priority:
            lines.append(line_of(agenda.priority, start.tzinfo))
        return Done("\n".join(lines), categories=agenda.categories)
