"""The day's reminders and its one priority, from each feature that has some."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from assistant.base.categories import Category
from assistant.base.clock import clock_text, date_text, now
from assistant.base.text import count_text, listed, one_line
from assistant.core.extension.briefing import BriefingItem, BriefingSource, Headline
from assistant.core.nudges.learning import part_of_day
from assistant.core.nudges.situation import Situation
from assistant.core.nudges.trigger import NudgeTrigger, Offer, Proposal, Words
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Traits, tool
from assistant.features.reminders.data import REMINDER_DATA

READ_EVERY = timedelta(minutes=1)
TITLE = "Good morning"


class Day(NamedTuple):
    reminders: list[BriefingItem]  # in the order of their times
    priority: BriefingItem | None
    headlines: list[tuple[str, Headline]]

    @property
    def categories(self) -> frozenset[Category]:
        items = (*self.reminders, *filter(None, [self.priority]))
        of_headlines = (it for _, each in self.headlines for it in (each.category, *each.also))
        return frozenset({*(each.category for each in items), *of_headlines})

    async def mark_shown(self) -> None:
        for _, each in self.headlines:
            if each.on_shown:
                await each.on_shown()


def _line(item: BriefingItem, on_clock_of: datetime) -> str:
    when = f"{clock_text(item.at.astimezone(on_clock_of.tzinfo))} " if item.at else ""
    return f"{'Priority: ' if item.priority else when}{one_line(item.text, 200)}"


class Briefing:
    def __init__(self, sources: Sequence[BriefingSource]) -> None:
        self._sources = sources
        self._last_read: tuple[datetime, Day] | None = None
        self.trigger = NudgeTrigger(
            "morning_briefing",
            "Morning briefing",
            "Today's plan, reminders and one priority, at your first pause. None on an empty day.",
            "sun",
            self._propose,
            cooldown=timedelta(hours=12),
            spacing=timedelta(hours=12),
        )

    async def _rest_of_day(self, start: datetime) -> Day:
        end = start.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
        items = [item for source in self._sources for item in await source(start, end)]
        priority = max((each for each in items if each.priority), key=lambda it: it.priority, default=None)
        reminders = sorted(
            (it for it in items if not (it.priority or it.headline)), key=lambda it: it.at or end
        )
        return Day(reminders, priority, [(it.text, it.headline) for it in items if it.headline])

    def forget(self) -> None:
        self._last_read = None

    async def _propose(self, situation: Situation) -> Proposal | None:
        moment = situation.time
        if part_of_day(moment) != "morning":
            return None
        read = self._last_read
        if read is None or not timedelta() <= moment - read[0] < READ_EVERY:
            read = self._last_read = moment, await self._rest_of_day(moment)
        items, priority, headlines = day = read[1]
        if not any(day):
            return None
        room = 2 if priority else 3
        lines = [_line(each, moment) for each in items[: room - (len(items) > room)]]
        lines += [f"and {len(items) - len(lines)} more"] if len(items) > room else []
        lines += [_line(priority, moment)] if priority else []
        lines = [*(one_line(text, 200) for text, _ in headlines), *lines]
        nouns = [count_text(len(items), "reminder")] * bool(items) + ["a priority"] * bool(priority)
        holds = listed([*(each.noun for _, each in headlines), *nouns])
        why = f"This was a pause in your morning, and the day has {holds}."
        return Proposal(
            Words(TITLE, "\n".join(lines), why),
            Offer("Show my day", "Show my day", (Call("show_briefing", {"day": moment.date().isoformat()}),)),
            moment.replace(hour=12, minute=0, second=0, microsecond=0),
            stored_words=Words(TITLE, f"The day has {holds}.", why),
            on_shown=day.mark_shown,
        )

    @tool(
        Traits("Your day", "sun", outside_text=True, gives=REMINDER_DATA, internal=True),
        lambda _, given: f"Briefing · {date_text(given.day, with_year=False)}",
    )
    async def show_briefing(self, day: date) -> Done:
        start = datetime.combine(day, time()).astimezone()
        start = now().astimezone() if day == now().astimezone().date() else start
        items, priority, headlines = found = await self._rest_of_day(start)
        await found.mark_shown()
        lines = [f"• {_line(each, start)}" for each in items] or ["No reminders are due."]
        above = [line for text, each in headlines for line in (*(each.details or (text,)), "")]
        return Done(
            "\n".join([*above, *lines, *([_line(priority, start)] if priority else [])]),
            categories=found.categories,
        )
