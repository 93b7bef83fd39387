"""The day's reminders and its one priority, from each feature that has some."""

from collections.abc import Callable, Iterable
from datetime import date, datetime, time, timedelta

from assistant.base.clock import clock_text, date_text, now
from assistant.base.text import count_text, listed, one_line
from assistant.base.values import Category
from assistant.core.briefing import BriefingItem, BriefingSource
from assistant.core.nudges.learning import part_of_day
from assistant.core.nudges.situation import Situation
from assistant.core.nudges.trigger import NudgeTrigger, Offer, Proposal, Words
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Traits, tool

READ_EVERY = timedelta(minutes=1)
TITLE = "Good morning"
Day = tuple[list[BriefingItem], BriefingItem | None]  # in the order of their times, and the priority


def _line(item: BriefingItem, on_clock_of: datetime) -> str:
    when = f"{clock_text(item.at.astimezone(on_clock_of.tzinfo))} " if item.at else ""
    return f"{'Priority: ' if item.priority else when}{one_line(item.text, 200)}"


class Briefing:
    def __init__(self, sources: Callable[[], Iterable[BriefingSource]]) -> None:
        self._sources = sources
        self._last_read: tuple[datetime, Day] | None = None
        self.trigger = NudgeTrigger(
            "morning_briefing",
            "Morning briefing",
            "Today's reminders and one priority, at your first pause. None on a day with neither.",
            "sun",
            self._propose,
            cooldown=timedelta(hours=12),
            spacing=timedelta(hours=12),
        )

    async def _rest_of_day(self, start: datetime) -> Day:
        end = start.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
        items = [item for source in self._sources() for item in await source(start, end)]
        priority = max((each for each in items if each.priority), key=lambda it: it.priority, default=None)
        return sorted((each for each in items if not each.priority), key=lambda it: it.at or end), priority

    def forget(self) -> None:
        self._last_read = None

    async def _propose(self, situation: Situation) -> Proposal | None:
        moment = situation.time
        if part_of_day(moment) != "morning":
            return None
        read = self._last_read
        if read is None or not timedelta() <= moment - read[0] < READ_EVERY:
            read = self._last_read = moment, await self._rest_of_day(moment)
        items, priority = read[1]
        if not (items or priority):
            return None
        room = 2 if priority else 3
        lines = [_line(each, moment) for each in items[: room - (len(items) > room)]]
        lines += [f"and {len(items) - len(lines)} more"] if len(items) > room else []
        lines += [_line(priority, moment)] if priority else []
        holds = listed([count_text(len(items), "reminder")] * bool(items) + ["a priority"] * bool(priority))
        why = f"This was a pause in your morning, and the day has {holds}."
        return Proposal(
            Words(TITLE, "\n".join(lines), why),
            Offer("Show my day", "Show my day", (Call("show_briefing", {"day": moment.date().isoformat()}),)),
            moment.replace(hour=12, minute=0, second=0, microsecond=0),
            stored_words=Words(TITLE, f"The day has {holds}.", why),
        )

    @tool(
        Traits("Your day", "sun", outside_text=True, gives=Category.REMINDERS, internal=True),
        lambda _, given: f"Briefing · {date_text(given.day, with_year=False)}",
    )
    async def show_briefing(self, day: date) -> Done:
        start = datetime.combine(day, time()).astimezone()
        start = now().astimezone() if day == now().astimezone().date() else start
        items, priority = await self._rest_of_day(start)
        lines = [f"• {_line(each, start)}" for each in items] or ["No reminders are due."]
        return Done("\n".join([*lines, *([_line(priority, start)] if priority else [])]))
