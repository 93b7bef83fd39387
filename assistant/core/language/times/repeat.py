"""A repeat: an RFC 5545 rule, with the words that it is shown and stored in."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta

from dateutil.relativedelta import relativedelta
from dateutil.rrule import rrulestr
from msgspec import Struct

from assistant.base.clock import MONTHS, WEEKDAYS
from assistant.base.text import listed

WORK_WEEK = frozenset(range(5))
WEEKEND = frozenset({5, 6})
EVERY_DAY = frozenset(range(7))
LAST = -1
DAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
FREQUENCIES = {
    "minute": "MINUTELY",
    "hour": "HOURLY",
    "day": "DAILY",
    "week": "WEEKLY",
    "month": "MONTHLY",
    "year": "YEARLY",
}
END_OF_DAY = time(23, 59, 59)
MOST_TIMES = 1000
MOST_STEPS = 999
DAYS_IN_EVERY_MONTH = 28
_LONGEST_DAYS = {"day": 1, "week": 7, "month": 31, "year": 366}
_ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth", LAST: "last"}


class Repeat(Struct, frozen=True):
    """A rule such as "every 2 weeks on Monday". Its times are on the wall clock, with no zone."""

    unit: str
    every: int = 1
    weekdays: frozenset[int] = frozenset()
    nth: int = 0  # which of a month's such weekdays: 1 to 4, or LAST
    month: int = 0  # of a yearly rule with `nth`
    count: int = 0
    until: datetime | None = None

    def __str__(self) -> str:
        words = self._pattern_in_words()
        if self.until:
            words += f" until {self.until.day} {MONTHS[self.until.month - 1]} {self.until.year}"
            if self.until.time() != END_OF_DAY:
                words += f" at {self.until:%H:%M}"
        return f"{words}, {self.count} times" if self.count else words

    def _pattern_in_words(self) -> str:
        span = f"{self.every} {self.unit}s" if self.every > 1 else self.unit
        if not self.weekdays:
            return f"every {span}"
        days = {WORK_WEEK: "weekday", WEEKEND: "weekend"}.get(self.weekdays)
        days = days or listed([WEEKDAYS[day] for day in sorted(self.weekdays)])
        if not self.nth:
            return f"every {span} on {days}" if self.every > 1 else f"every {days}"
        which = f"{_ORDINALS[self.nth]} {'day' if self.weekdays == EVERY_DAY else days}"
        return f"every {span} on the {which}" + (f" of {MONTHS[self.month - 1]}" if self.month else "")

    @property
    def interval(self) -> timedelta | None:
        """The step of a repeat in minutes or hours, which counts elapsed time rather than the wall clock."""
        return timedelta(**{f"{self.unit}s": self.every}) if self.unit in ("minute", "hour") else None

    def as_rule(self, first: datetime) -> str:
        """The RRULE of a repeat that begins then."""
        parts = {"FREQ": FREQUENCIES[self.unit], "INTERVAL": str(self.every), "WKST": "MO"}
        if self.weekdays:
            parts["BYDAY"] = ",".join(DAY_CODES[day] for day in sorted(self.weekdays))
        if self.unit == "year":
            parts["BYMONTH"] = str(self.month or first.month)
        if self.nth:
            parts["BYSETPOS"] = str(self.nth)
        elif self.unit in ("month", "year"):  # the 31st is the last day of a shorter month
            days = range(min(first.day, DAYS_IN_EVERY_MONTH), first.day + 1)
            parts["BYMONTHDAY"] = ",".join(map(str, days))
            parts["BYSETPOS"] = str(LAST)
        if self.count:
            parts["COUNT"] = str(self.count)
        elif self.until:
            parts["UNTIL"] = f"{self.until:%Y%m%dT%H%M%S}"
        return ";".join(f"{name}={value}" for name, value in parts.items())

    def first_from(self, start: datetime) -> datetime:
        """The first day from `start` on that the rule allows, at the same time of day."""
        if not self.weekdays:
            return start
        unbounded = Repeat(self.unit, 1, self.weekdays, self.nth, self.month)
        return next(unbounded.times(start, start)).replace(microsecond=start.microsecond)

    def times(self, first: datetime, near: datetime) -> Iterator[datetime]:
        """The times of a repeat in days or longer that begins at `first`, from a few before `near`."""
        start = first
        near = min(near, self.until or near)
        rounds = (near - first).days // (_LONGEST_DAYS[self.unit] * self.every) - 3
        if rounds > 0 and not self.count:  # rather than walk through years of them
            start += relativedelta(**{f"{self.unit}s": rounds * self.every})  # type: ignore[arg-type]
        times = rrulestr(self.as_rule(first), dtstart=start)
        return (moment.replace(microsecond=first.microsecond) for moment in times)
