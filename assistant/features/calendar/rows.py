"""The events of the coming weeks as rows of the overlay, and the first of a day for its briefing."""

from datetime import datetime, timedelta
from typing import Any

from msgspec.structs import replace

from assistant.base.clock import clock_text, day_text, moment_text, now
from assistant.base.text import count_text
from assistant.core.extension.briefing import BriefingItem, Headline
from assistant.core.extension.schedule import Appointment
from assistant.core.launcher.rows import Copy, Keys, Row, RowAction, RowSource, Show, fit_by_time
from assistant.features.calendar.data import CALENDAR_DATA
from assistant.features.calendar.service import Calendars
from assistant.features.calendar.upcoming import JOIN_UNTIL

LISTED_AHEAD = timedelta(days=30)
NEXT_WITHIN = timedelta(hours=24)
JOINED_WITHIN = timedelta(minutes=15)


def row_source(calendars: Calendars) -> RowSource:
    async def listed() -> list[Row]:
        coming = await calendars.between(now(), now() + LISTED_AHEAD)
        return [_row_of(each) for each in {each.title: each for each in reversed(coming)}.values()]

    async def at_hand() -> list[Row]:
        since = now() - JOIN_UNTIL
        coming = await calendars.between(now(), now() + NEXT_WITHIN)
        timed = [each for each in coming if not each.is_all_day and each.start >= since]
        return [replace(_row_of(each), fit=fit_by_time(each.start)) for each in timed[:1]]

    return RowSource(listed=listed, at_hand=at_hand, tool="show_calendar")


def _row_of(event: Appointment) -> Row:
    when = day_text(event.start.date()) if event.is_all_day else moment_text(event.start)
    if event.link and event.start < now() + JOINED_WITHIN:
        actions = [RowAction("Join", event.join_call)]
    else:
        actions = [RowAction("Show the day", Show(lambda shell: _show_day(shell, event)))]
    if event.link:
        actions.append(RowAction("Copy the link", Copy(event.link), Keys.COPY))
    detail = " · ".join(filter(None, (when, event.detail)))
    return Row("event", event.title, event.title, "calendar", tuple(actions), detail, "Event")


def _show_day(shell: Any, event: Appointment) -> None:
    shell.open_page("today", max(event.start, now().astimezone()).date())


async def briefing(calendars: Calendars, start: datetime, end: datetime) -> list[BriefingItem]:
    events = await calendars.between(start, end)
    if not events:
        return []
    timed = [each for each in events if not each.is_all_day and each.start >= start]
    first = timed[0] if timed else events[0]
    text = f"First: {first.title} at {clock_text(first.start)}" if timed else first.title
    lines = tuple(f"• {each.times_on(start.date())} · {each.title}" for each in events)
    headline = Headline(count_text(len(events), "event"), CALENDAR_DATA, lines)
    return [BriefingItem(text, CALENDAR_DATA, headline=headline)]
