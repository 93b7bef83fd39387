"""The stretch of time that a question about the calendar means."""

from datetime import datetime, timedelta

from msgspec.structs import replace

from assistant.core.language.times.periods import AROUND, Period, period_of
from assistant.core.language.times.values import When

OF_A_MOMENT = timedelta(minutes=30)


def span_of(when: When, now: datetime) -> Period | None:
    """With no day, it is today. A moment stands for the half hour from then. None for a repeat."""
    if when.repeat or when.shift:
        return None
    if when.is_only_an_ending:  # "for the next three days"
        return Period(now, when.length.after(now)) if when.length else None
    if when.instant:
        return Period(when.instant, when.instant + OF_A_MOMENT)
    if not (when.days or when.period):
        when = replace(when, days=(now.date(),))
    start, end = period_of(when, now)
    if when.clocks and not (when.closing or when.side):
        return Period(start + AROUND, end - AROUND + OF_A_MOMENT)
    return Period(max(start, now), end) if start.year == 1970 else Period(start, end)
