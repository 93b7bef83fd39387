"""Finds the day to which a reminder goes that is moved to "next week" or to "February"."""

from datetime import date, timedelta

from assistant.core.language.times.values import Days

DAYS_A_WEEK = 7
DAYS_A_MONTH = range(28, 32)


def has_like_days(period: Days) -> bool:
    return _length_of(period) == DAYS_A_WEEK or (period.first.day == 1 and _length_of(period) in DAYS_A_MONTH)


def day_like(old: date, period: Days) -> date:
    """The same weekday of a week, and the same day of a month, or else its last."""
    if _length_of(period) == DAYS_A_WEEK:
        return period.first + timedelta(days=(old.weekday() - period.first.weekday()) % DAYS_A_WEEK)
    return period.first.replace(day=min(old.day, period.last.day))


def _length_of(period: Days) -> int:
    return (period.last - period.first).days + 1
