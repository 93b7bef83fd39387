"""The tool that tells what is on, from events and reminders together."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import Any, Literal

from assistant.base.clock import local_time, now
from assistant.base.errors import InvalidInput
from assistant.base.text import one_line
from assistant.core.extension.schedule import Schedule, appointments_in, doubts_about
from assistant.core.tools.step import Subject
from assistant.core.tools.times_in_words import LONGEST_TIME
from assistant.core.tools.tool import Arguments, Done, InWords, Traits, tool
from assistant.features.calendar.data import CALENDAR_DATA
from assistant.features.calendar.service import Calendars
from assistant.features.calendar.wording import DAY, span_text, what_is_next, what_is_on, when_free

NEXT_WITHIN = timedelta(days=60)
NO_CALENDAR = "No calendar is added, so this goes by reminders alone. Settings can add one, under Calendar."
TITLES = {"events": "What is on", "free": "Free times", "next": "The next event"}
Show = Literal["events", "free", "next"]


def _span_in(words: str) -> Arguments:
    from assistant.core.language.times.given import whens_of
    from assistant.features.calendar.spans import span_of

    present = now().astimezone()
    for when in whens_of(words[:LONGEST_TIME], present):
        if span := span_of(when, present):
            return {"start": span.start.isoformat(), "end": span.end.isoformat()}
    raise InvalidInput(f"“{one_line(words, 60)}” is no day or time. Give one in English words.")


def _span(start: datetime | None, end: datetime | None, show: Show) -> tuple[datetime, datetime]:
    present = now().astimezone()
    try:
        usual_start = present if show == "next" else _midnight_before(present)
        start = local_time(start) if start else usual_start
        usual_end = start + NEXT_WITHIN if show == "next" else _midnight_before(start + DAY)
        end = local_time(end) if end else usual_end
    except (OverflowError, ValueError, OSError):
        raise InvalidInput("There is no such time.") from None
    if end < start:
        raise InvalidInput("The end must not come before the start.")
    return start, end if end > start else start + DAY


def _midnight_before(moment: datetime) -> datetime:
    return local_time(datetime.combine(moment.date(), time()))


def _says_show(_: object, given: Any) -> str:
    if given.show == "next":
        return TITLES["next"]
    return f"{TITLES[given.show]} · {span_text(*_span(given.start, given.end, given.show))}"


class CalendarTools:
    """Reads every feature's schedule."""

    def __init__(self, calendars: Calendars, schedules: Sequence[Schedule]) -> None:
        self._calendars = calendars
        self._schedules = schedules

    @tool(
        Traits(
            "Look at the calendar",
            "calendar",
            outside_text=True,
            gives=CALENDAR_DATA,
            result_expires=True,
            cues="calendar agenda",
            seconds=150,
        ),
        _says_show,
        in_words=[
            InWords("when", "In English words, such as: tomorrow, next week", ("start", "end"), _span_in)
        ],
    )
    async def show_calendar(
        self, start: datetime | None = None, end: datetime | None = None, show: Show = "events"
    ) -> Done:
        """Tell the events and reminders in the user's calendar, when they are free, or their next meeting."""
        start, end = _span(start, end, show)
        found = await appointments_in(self._schedules, start, end)
        if show == "next":
            said = what_is_next(found, start)
        else:
            said = (when_free if show == "free" else what_is_on)(found, start, end)
        doubts = await doubts_about(self._schedules)
        if not await self._calendars.all() and (show != "events" or not found):
            doubts.append(NO_CALENDAR)
        categories = frozenset(each.category for each in found)
        return Done("\n\n".join([said, *doubts]), categories=categories, subject=Subject("calendar"))
