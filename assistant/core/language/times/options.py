"""Says whether the words for a time to come leave one moment, or a choice that the user must make."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from assistant.core.language.times.moments import DAY, Appointment, appointments
from assistant.core.language.times.values import When


class Options(NamedTuple):
    """Each thing that a time may mean, the likeliest first. "At 6 and 8" means two appointments at once."""

    meanings: list[tuple[Appointment, ...]]
    is_exact: bool  # as "before 5" and "next week" are not

    @property
    def is_settled(self) -> bool:
        return self.is_exact and len(self.meanings) == 1


def options_for(whens: Sequence[When], now: datetime, *, waking: bool = False) -> Options:
    """A meaning that is past counts only where there is no other, so that it can be refused as past."""
    usable = [when for when in whens if _says_when(when)]
    # "Every year on the second Sunday of May" is no repeat of that Sunday's date.
    if any(when.repeat and when.repeat.nth for when in usable):
        usable = [when for when in usable if when.repeat and when.repeat.weekdays]
    usable = [when for when in usable if not when.until] or usable  # "every Monday through Friday"
    to_come: dict[tuple[Appointment, ...], None] = {}
    past: dict[tuple[Appointment, ...], None] = {}
    for when in usable:
        for on_a_day in _on_single_days(when, now):
            meaning = tuple(appointments(on_a_day, now, waking=waking))
            if all(appointment.at > now for appointment in meaning):
                to_come[meaning] = None
            elif not _leaves_the_hour_open(on_a_day, now):
                past[meaning] = None
    return Options(list(to_come or past), all(map(_is_exact, usable)))


def _says_when(when: When) -> bool:
    """Neither "for an hour" nor "an hour before" does."""
    return not (when.is_only_an_ending or when.since or (when.shift and not when.clocks))


def _is_exact(when: When) -> bool:
    is_a_stretch = when.closing or (when.period and not when.repeat)
    return not is_a_stretch and when.side in ("", "from")


def _on_single_days(when: When, now: datetime) -> list[When]:
    """For a week or a month, the first of its days that are to come is offered, and the middle one."""
    if when.period is None or when.repeat:
        return [when]
    first = min(max(when.period.first, now.date()), when.period.last)
    middle = first + max(DAY, (when.period.last - first) // 2)
    days = (day for day in (first, middle) if day <= when.period.last)
    return [replace(when, period=None, days=(day,)) for day in days]


def _leaves_the_hour_open(when: When, now: datetime) -> bool:
    """So it is with "today" once the morning is over, and with "tonight" at 9 pm."""
    return when.days == (now.date(),) and not when.clocks
