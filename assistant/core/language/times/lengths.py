"""The grammar's functions for lengths of time."""

from fractions import Fraction

from assistant.core.language.times.numbers import Number
from assistant.core.language.times.values import SECONDS_A_DAY, Length, Present

_ONE = {
    "second": Length("second", seconds=1),
    "minute": Length("minute", seconds=60),
    "hour": Length("hour", seconds=3600),
    "day": Length("day", days=1),
    "week": Length("week", days=7),
    "fortnight": Length("week", days=14),
    "month": Length("month", months=1),
    "year": Length("year", months=12),
}
A_FEW = 3


def of(unit: str, amount: Number = 1) -> Length:
    one = _ONE[unit]
    months, part_of_month = divmod(one.months * Fraction(amount), 1)
    days, rest = divmod(one.days * Fraction(amount) + round(part_of_month * 30), 1)
    if unit != "day" and rest:  # half a week is counted in whole days
        return Length(one.unit, int(months), int(days) + round(rest))
    return Length(one.unit, int(months), int(days), round(one.seconds * amount + rest * SECONDS_A_DAY))


def of_one(unit: str) -> Length | None:
    """In "a second timer", there is no length."""
    return None if unit == "second" else of(unit)


def of_a_few(present: Present, unit: str) -> Length | None:
    """That will do for looking back, but not for ringing."""
    return of(unit, A_FEW) if present.looks_back else None


def added(length: Length, more: Length) -> Length | None:
    """The units must get smaller: "5 minutes and 10 minutes" are two lengths."""
    if _ONE[more.unit].in_seconds >= _ONE[length.unit].in_seconds:
        return None
    return Length(
        more.unit, length.months + more.months, length.days + more.days, length.seconds + more.seconds
    )


def with_share(length: Length, share: Fraction) -> Length:
    """As in "an hour and a half"."""
    more = of(length.unit, share)
    return Length(
        length.unit, length.months + more.months, length.days + more.days, length.seconds + more.seconds
    )


def with_next_unit(length: Length, minutes: int) -> Length | None:
    """As in "1h30" and "2 minutes 30"."""
    smaller = {"hour": "minute", "minute": "second"}.get(length.unit)
    return added(length, of(smaller, minutes)) if smaller else None


def on_a_stopwatch(minutes: str | int, seconds: int, hours: str = "0") -> Length:
    return Length("second", seconds=int(hours) * 3600 + int(minutes) * 60 + seconds)
