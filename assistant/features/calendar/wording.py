"""A stretch of the user's time in words: what is on, and when they are free."""

from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta

from assistant.base.clock import clock_text, day_text, local_time, moment_text, now
from assistant.base.text import capitalised, listed
from assistant.core.extension.schedule import Appointment

DAY = timedelta(days=1)
DAY_BEGINS = time(9)  # for the free times of a whole day
DAY_ENDS = time(18)
SHORTEST_FREE = timedelta(minutes=15)
MOST_LINES = 60
MOST_FREE_DAYS = 14
Span = tuple[datetime, datetime]


def what_is_on(appointments: Sequence[Appointment], start: datetime, end: datetime) -> str:
    """A line for each, below its day. One that lasts several days stands under the first of them."""
    if not appointments:
        return f"Nothing is on {span_text(start, end)}."
    lines = []
    shown_day = None
    for each in appointments[:MOST_LINES]:
        day = max(each.start, start).date()
        if day != shown_day:
            lines.append(f"{capitalised(day_text(day))}:")
            shown_day = day
        place = f" ({each.detail})" if each.detail else ""
        lines.append(f"• {each.times_on(day)} · {each.title}{place}")
    if len(appointments) > MOST_LINES:
        lines.append(f"And {len(appointments) - MOST_LINES:,} more.")
    return "\n".join(lines)


def what_is_next(appointments: Sequence[Appointment], start: datetime) -> str:
    coming = [each for each in appointments if each.end and not each.is_all_day and each.start >= start]
    if not coming:
        return "No event is coming up."
    first = coming[0]
    place = f" ({first.detail})" if first.detail else ""
    return f"Next is {first.title}{place}, {moment_text(first.start)}."


def when_free(appointments: Sequence[Appointment], start: datetime, end: datetime) -> str:
    spans = list(_spans_to_look_at(start, end))
    if not spans:
        return "That time is over."
    lines = [_free_line(appointments, *span) for span in spans[:MOST_FREE_DAYS]]
    if len(spans) > MOST_FREE_DAYS:
        lines.append(f"These are the first {MOST_FREE_DAYS} days.")
    return "\n".join(lines)


def _spans_to_look_at(start: datetime, end: datetime) -> Iterator[Span]:
    """Of whole days, only the working hours count, unless those of today are over."""
    present = now().astimezone().replace(second=0, microsecond=0)
    if end - start < DAY and start.time() != time():
        if end > present:
            yield max(start, present), end
        return
    for number in range(((end - timedelta(seconds=1)).date() - start.date()).days + 1):
        day = start.date() + number * DAY
        begins = max(local_time(datetime.combine(day, DAY_BEGINS)), present)
        ends = local_time(datetime.combine(day, DAY_ENDS))
        if day == present.date() and begins >= ends:
            ends = local_time(datetime.combine(day + DAY, time()))
        if begins < ends:
            yield begins, ends


def _free_line(appointments: Sequence[Appointment], start: datetime, end: datetime) -> str:
    inside = [each for each in appointments if each.start < end and (each.end or each.start) >= start]
    busy = [each for each in inside if each.is_busy and each.end and each.end > start]
    gaps = [f"from {clock_text(begins)} to {clock_text(ends)}" for begins, ends in _gaps(busy, start, end)]
    day = capitalised(day_text(start.date()))
    if gaps:
        line = f"{day}, you are free {listed(gaps)}."
    else:
        taken_by = [f"{each.title} ({_in_a_sentence(each.times_on(start.date()))})" for each in busy]
        line = f"{day}, that time is taken: {listed(taken_by)}."
    # These take no hours, but the user may not call the time free.
    others = [each for each in inside if not each.end or (each.is_all_day and each.end > start)]
    others = [each for each in others if each not in busy]
    notes = [f"“{each.title}” ({_in_a_sentence(each.times_on(start.date()))})" for each in others]
    return f"{line} There is also {listed(notes)}." if notes else line


def _gaps(busy: Sequence[Appointment], start: datetime, end: datetime) -> list[Span]:
    gaps = []
    free_from = start
    for each in busy:
        gaps.append((free_from, each.start))
        free_from = max(free_from, each.end or each.start)
    gaps.append((free_from, end))
    return [(begins, ends) for begins, ends in gaps if ends - begins >= SHORTEST_FREE or not busy]


def span_text(start: datetime, end: datetime) -> str:
    last = (end - timedelta(seconds=1)).date()
    if start.time() != time() and end - start < DAY:
        return f"{day_text(start.date())} from {clock_text(start)} to {clock_text(end)}"
    if start.date() == last:
        return day_text(last)
    return f"from {day_text(start.date())} to {day_text(last)}"


def _in_a_sentence(text: str) -> str:
    return text[0].lower() + text[1:]
