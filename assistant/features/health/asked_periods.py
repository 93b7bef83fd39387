"""The days that a question about the body names."""

from datetime import date, datetime, timedelta

from assistant.core.commands.wording import find
from assistant.core.language.times.periods import period_of
from assistant.core.language.times.values import When

DAY = timedelta(days=1)
WEEK = timedelta(days=7)


def days_named(when: When, now: datetime, *, is_of_the_night: bool) -> dict[str, str] | None:
    """None for days that are still to come."""
    first, last = _days_of(when, now)
    if when.part and is_of_the_night:
        first = last  # a night counts for the day of waking
    return {"start": str(first), "end": str(min(last, now.date()))} if first <= now.date() else None


def _days_of(when: When, now: datetime) -> tuple[date, date]:
    """The period's first and last day. The last 7 days are today and six more."""
    first, last = period_of(when, now).days
    if when.since and when.since.time() == now.time() and first < last:
        first += DAY
    return first, last


def period_before(days: dict[str, str], said: str, today: date) -> dict[str, str]:
    """The period that ends where this one begins. Empty where the unit that is `said` does not fit it."""
    first = date.fromisoformat(days.get("start", str(today)))
    last = date.fromisoformat(days.get("end", str(today)))
    is_monthly = first.day == 1 and (last == today or (last + DAY).day == 1)
    if "year" in said and is_monthly and first.month == 1:
        first, last = first.replace(year=first.year - 1), first - DAY
    elif "month" in said and is_monthly and first.month == last.month:
        first, last = (first - DAY).replace(day=1), first - DAY
    elif "week" in said and DAY <= last - first < WEEK:
        first, last = first - WEEK, first - DAY
    elif not find("week|month|year", said) and (first == last or not find("day|night", said)):
        first, last = first - (last - first + DAY), first - DAY
    else:
        return {}
    return {"start": str(first), "end": str(last)}
