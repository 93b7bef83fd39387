"""How a reminder repeats: read from words, written as words, and counted on the wall clock."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import count

from msgspec import Struct

from assistant.base.clock import WEEKDAYS, instant_of
from assistant.base.errors import InvalidInput
from assistant.base.text import listed

_WORK_WEEK = frozenset(range(5))
_WEEKEND = frozenset({5, 6})
_DAYS_IN = {"day": 1, "week": 7, "month": 30.437, "year": 365.243}
_DAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?s?\b"
_DAYS = rf"(?:(?:week|work|working |business )days?\b|weekends?\b|{_DAY}(?:(?:,? and |, ?| to | through |-|/){_DAY})*)"
_ADVERBS = {
    "hourly": "hour",
    "daily": "day",
    "everyday": "day",
    "weekly": "week",
    "monthly": "month",
    "yearly": "year",
    "annually": "year",
}
_COUNTS = {
    "other": 2,
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "ten": 10,
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
}
REPEAT = re.compile(
    rf"\b(?:(?:every|each|once (?:a|an|per)) (?:(?P<count>\d{{1,3}}|{'|'.join(_COUNTS)}) )?"
    rf"(?:(?P<days>{_DAYS})|(?P<unit>min(?:ute)?|hour|day|week|month|year)s?\b|(?P<half>half(?: an)? hour)|(?P<part>morning|afternoon|evening|night)\b)"
    rf"|(?<!the )(?<!my )(?<!our )(?P<adverb>{'|'.join(_ADVERBS)})\b"
    rf"|(?:on )?(?=\w+(?:days|ends)\b|{_DAY}(?: to | through |-){_DAY})(?P<plural>{_DAYS}))"
    rf"(?: on (?P<on>{_DAYS}))?",
    re.IGNORECASE,
)
ALLOWED = "A reminder can repeat every so many minutes, hours, days, weeks, months or years, or on days of the week."


class Occurrence(Struct, frozen=True):
    """One time of a repeat."""

    name: datetime  # the same in every zone: its time on the clock, or for an interval, in UTC
    at: datetime  # in this machine's zone of the moment


class Repeat(Struct, frozen=True):
    """A rule such as "every 2 weeks on Monday". Its words, as `str` gives them, are what is stored."""

    unit: str
    every: int = 1
    weekdays: frozenset[int] = frozenset()

    @classmethod
    def parse(cls, text: str) -> "Repeat":
        """The rule that the whole text states, with or without "every". Raises InvalidInput."""
        for words in (text.strip(), f"every {text.strip()}"):
            if match := REPEAT.fullmatch(words):
                return cls.of(match)
        raise InvalidInput(f"{ALLOWED} For example: every day, every 2 weeks, every Monday and Thursday.")

    @classmethod
    def of(cls, match: re.Match[str]) -> "Repeat":
        """The rule that a match of `REPEAT` states."""
        number = (match["count"] or "1").lower()
        if not (every := _COUNTS.get(number) or int(number)):
            raise InvalidInput(ALLOWED)
        if days := match["days"] or match["plural"] or match["on"]:
            return cls("week", every, _weekdays(days.lower()))
        if match["half"]:
            return cls("minute", 30)
        unit = (match["unit"] or _ADVERBS.get((match["adverb"] or "").lower(), "day")).lower()
        return cls("minute" if unit == "min" else unit, every)

    def __str__(self) -> str:
        span = f"{self.every} {self.unit}s" if self.every > 1 else self.unit
        if not self.weekdays:
            return f"every {span}"
        days = {_WORK_WEEK: "weekday", _WEEKEND: "weekend"}.get(self.weekdays)
        days = days or listed([WEEKDAYS[day] for day in sorted(self.weekdays)])
        return f"every {span} on {days}" if self.every > 1 else f"every {days}"

    @property
    def interval(self) -> timedelta | None:
        """The step of a repeat in minutes or hours, which counts elapsed time rather than the wall clock."""
        return timedelta(**{f"{self.unit}s": self.every}) if self.unit in ("minute", "hour") else None

    def first_from(self, start: datetime) -> datetime:
        """The first of the rule's weekdays from `start` on, at the same time of day."""
        while self.weekdays and start.weekday() not in self.weekdays:
            start += timedelta(days=1)
        return start

    def next_after(self, first: datetime, moment: datetime) -> datetime:
        """The first time after `moment` of a repeat that begins at `first`."""
        return next(
            each.at
            for each in self.occurrences(first, moment)
            if each.at > moment and each.at >= _start(first)
        )

    def occurrences(self, first: datetime, near: datetime) -> Iterator[Occurrence]:
        """The repeat's times without end, from a few before `near`. An interval's may precede `first`."""
        if step := self.interval:
            start = _start(first)
            instants = (start + step * number for number in count((near - start) // step - 2))
            return (Occurrence(each.astimezone(UTC).replace(tzinfo=None), each) for each in instants)
        days = (near.astimezone().replace(tzinfo=None) - first).days
        return (Occurrence(each, instant_of(each)) for each in self._on_the_clock(first, days))

    def _on_the_clock(self, first: datetime, days_passed: int) -> Iterator[datetime]:
        from dateutil.relativedelta import relativedelta

        rounds = max(int(days_passed / (_DAYS_IN[self.unit] * self.every)) - 2, 0)
        if self.weekdays:
            days = (
                (number, *divmod(first.weekday() + number, 7)) for number in count(rounds * 7 * self.every)
            )
            chosen = (number for number, week, day in days if day in self.weekdays and not week % self.every)
            return (first + timedelta(days=number) for number in chosen)
        # Always counted from the first, so that the 31st comes back after February.
        span = relativedelta(**{f"{self.unit}s": self.every})  # type: ignore[arg-type]
        return (first + span * number for number in count(rounds))


def _start(first: datetime) -> datetime:
    return first if first.tzinfo else instant_of(first)


def _weekdays(words: str) -> frozenset[int]:
    if words.startswith("weekend"):
        return _WEEKEND
    names = [name.lower()[:3] for name in WEEKDAYS]
    days = [names.index(word[:3]) for word in re.findall(rf"\b{_DAY}", words)]
    if len(days) == 2 and re.search(r" to |through|-", words):
        return frozenset((days[0] + step) % 7 for step in range((days[1] - days[0]) % 7 + 1))
    return frozenset(days) or _WORK_WEEK
