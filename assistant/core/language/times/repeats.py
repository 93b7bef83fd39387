"""The grammar's functions for repeats."""

from msgspec.structs import replace

from assistant.core.language.times.repeat import EVERY_DAY, LAST, MOST_STEPS, Repeat
from assistant.core.language.times.values import Length

Weekdays = frozenset[int]
LAST_SURE_WEEK = 4  # not every month has a fifth Monday


def every(unit: str, count: int = 1) -> Repeat | None:
    if unit == "fortnight":
        return every("week", count * 2)
    return Repeat(unit, count) if unit != "second" and 0 < count <= MOST_STEPS else None


def in_minutes(length: Length) -> Repeat | None:
    """As in "every hour and a half"."""
    minutes, seconds = divmod(length.in_seconds, 60)
    return every("minute", minutes) if minutes % 60 and not seconds else None


def weekly(weekdays: Weekdays, count: int = 1) -> Repeat | None:
    return Repeat("week", count, weekdays) if 0 < count <= MOST_STEPS else None


def on_weekdays(repeat: Repeat, weekdays: Weekdays) -> Repeat | None:
    is_daily = repeat == Repeat("day")
    if is_daily or (repeat.unit == "week" and not repeat.weekdays):
        return Repeat("week", repeat.every, weekdays)
    return None


def but_for(repeat: Repeat, weekdays: Weekdays) -> Repeat | None:
    allowed = EVERY_DAY if repeat == Repeat("day") else repeat.weekdays
    left = allowed - weekdays
    return Repeat("week", repeat.every, left) if left and not repeat.nth else None


def on_nth(nth: int, weekdays: Weekdays, repeat: Repeat | None = None, month: int = 0) -> Repeat | None:
    repeat = repeat or Repeat("year" if month else "month")
    fits = repeat.unit == ("year" if month else "month") and not repeat.nth
    if not fits or not (nth == LAST or nth <= LAST_SURE_WEEK):
        return None
    return replace(repeat, weekdays=weekdays, nth=nth, month=month)


def just(weekday: int) -> Weekdays:
    return frozenset({weekday})


def two_days(first: int, last: int) -> Weekdays | None:
    return frozenset({first, last}) if first != last else None


def from_to(first: int, last: int) -> Weekdays:
    return frozenset((first + step) % 7 for step in range((last - first) % 7 + 1))


def together(weekdays: Weekdays, more: Weekdays) -> Weekdays:
    return weekdays | more


def on_last_day() -> Repeat | None:
    return on_nth(LAST, EVERY_DAY)
