"""Reads a time or a repeat that stands alone, as in a tool's argument or a stored reminder."""

from contextlib import suppress
from datetime import datetime

from assistant.base.clock import local_time
from assistant.base.errors import InvalidInput
from assistant.core.language.times.moments import with_its_end
from assistant.core.language.times.phrases import TimesIn
from assistant.core.language.times.repeat import (
    DAY_CODES,
    END_OF_DAY,
    FREQUENCIES,
    LAST,
    MOST_STEPS,
    MOST_TIMES,
    Repeat,
)
from assistant.core.language.times.values import When

NO_SUCH_TIME = "There is no such date or time."
_NO_REPEAT = (
    "A reminder can repeat every so many minutes, hours, days, weeks, months or years, or on days of the "
    "week. For example: every Monday and Thursday, the first Monday of every month, every day until June."
)
_UNITS = {frequency: unit for unit, frequency in FREQUENCIES.items()}


def whens_of(words: str, now: datetime) -> tuple[When, ...]:
    """All that the words may mean, if they are a time and nothing else."""
    phrase = TimesIn(words, now).whole() or TimesIn(words, now, with_holidays=True).whole()
    if phrase and not phrase.readings:
        raise InvalidInput(NO_SUCH_TIME)
    return phrase.readings if phrase else ()


def repeat_of(words: str, first: datetime) -> Repeat:
    """The repeat that the words, or an RRULE, state for something that begins then. Raises InvalidInput."""
    if "FREQ=" in words.upper():
        return _from_rule(words.upper().strip().removeprefix("RRULE:"))
    for wording in (words, f"every {words}"):
        whens = [when for when in whens_of(wording, first) if when.repeat]
        for when in sorted(whens, key=lambda when: bool(when.days)):
            if repeat := with_its_end(when, first, first):
                return repeat
    raise InvalidInput(_NO_REPEAT)


def _from_rule(rule: str) -> Repeat:
    """Only those rules are taken that can be put into words, since the words are what is stored."""
    with suppress(ValueError, KeyError):
        parts = dict(part.split("=") for part in rule.split(";"))
        parts.pop("WKST", None)
        days = [day for day in parts.pop("BYDAY", "").split(",") if day]
        (place,) = {day[:-2] for day in days} or {""}
        repeat = Repeat(
            _UNITS[parts.pop("FREQ")],
            int(parts.pop("INTERVAL", 1)),
            frozenset(DAY_CODES.index(day[-2:]) for day in days),
            int(parts.pop("BYSETPOS", place or 0)),
            int(parts.pop("BYMONTH", 0)),
            int(parts.pop("COUNT", 0)),
            _end_in(parts.pop("UNTIL", "")),
        )
        if not parts and _can_be_said(repeat):
            return repeat
    raise InvalidInput(_NO_REPEAT)


def _end_in(written: str) -> datetime | None:
    if not written:
        return None
    end = datetime.fromisoformat(written)
    if "T" not in written:
        return datetime.combine(end, END_OF_DAY)
    return local_time(end).replace(tzinfo=None, second=0)


def _can_be_said(repeat: Repeat) -> bool:
    if not (0 < repeat.every <= MOST_STEPS and 0 <= repeat.count <= MOST_TIMES) or (
        repeat.count and repeat.until
    ):
        return False
    if not repeat.nth:
        return not repeat.month and (repeat.unit == "week" or not repeat.weekdays)
    has_its_month = (
        1 <= repeat.month <= 12 if repeat.unit == "year" else repeat.unit == "month" and not repeat.month
    )
    return has_its_month and len(repeat.weekdays) == 1 and LAST <= repeat.nth <= 4
