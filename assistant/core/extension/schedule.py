"""What features have at a time of day: for the Today page, and for "what's on tomorrow?"."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import date, datetime, timedelta

from msgspec import Struct

from assistant.base.categories import Category
from assistant.base.clock import clock_text, day_text, moment_text
from assistant.base.events import Topic
from assistant.core.tools.step import Call


class Appointment(Struct, frozen=True):
    """An event, a reminder or a timer. Its times are on the local clock."""

    title: str
    icon: str
    category: Category
    start: datetime
    end: datetime | None = None  # None for what only rings
    is_all_day: bool = False
    is_busy: bool = False
    detail: str = ""
    link: str = ""  # of its call
    attendees: tuple[str, ...] = ()

    @property
    def join_call(self) -> Call:
        return Call("open_url", {"url": self.link})

    def times_on(self, day: date) -> str:
        """As in "09:00–09:30". An end that lies on a later day has that day with it."""
        if self.end is None or self.end == self.start:
            return "All day" if self.is_all_day else clock_text(self.start)
        last = (self.end - timedelta(seconds=1)).date()
        if self.is_all_day:
            return f"All day, until {day_text(last)}" if last > day else "All day"
        ends = moment_text(self.end) if last > day else clock_text(self.end)
        return f"Until {ends}" if self.start.date() < day else f"{clock_text(self.start)}–{ends}"


class Schedule(Struct, frozen=True):
    """One feature's appointments."""

    between: Callable[[datetime, datetime], Awaitable[Sequence[Appointment]]]
    topic: Topic  # under which their changes are announced
    doubts: Callable[[], Awaitable[Sequence[str]]] | None = None  # why they may be out of date


async def appointments_in(schedules: Sequence[Schedule], start: datetime, end: datetime) -> list[Appointment]:
    """Those of whole days come first in their day."""
    found = [each for schedule in schedules for each in await schedule.between(start, end)]
    return sorted(found, key=lambda each: (each.start, not each.is_all_day, each.end or each.start))


async def doubts_about(schedules: Sequence[Schedule]) -> list[str]:
    return [doubt for schedule in schedules if schedule.doubts for doubt in await schedule.doubts()]
