"""The times of a stored repeat, as instants in this machine's zone of the moment."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache
from itertools import count, takewhile

from msgspec import Struct

from assistant.base.clock import instant_of, local_time, now
from assistant.core.language.times.given import repeat_of
from assistant.core.language.times.repeat import Repeat


class Occurrence(Struct, frozen=True):
    """One time of a repeat."""

    name: datetime  # the same in every zone: its time on the clock, or for an interval, in UTC
    at: datetime


@lru_cache(256)
def stored_rule(words: str) -> Repeat:
    """The rule of a stored reminder. Its words name any end in full, so they mean the same on any day."""
    return repeat_of(words, now().astimezone())


def occurrences(rule: Repeat, first: datetime, known: datetime, near: datetime) -> Iterator[Occurrence]:
    """The times of a repeat that began at `first` on the clock, from a few before `near`.

    An interval's are counted from any `known` one, whichever the zone is now, and may precede `first`.
    """
    step = rule.interval
    if step is None:
        times = rule.times(first, local_time(near).replace(tzinfo=None))
        return (Occurrence(on_clock, instant_of(on_clock)) for on_clock in times)
    last = _last_of_interval(rule, first)
    near = min(near, last or near)
    known = known.astimezone(UTC)
    instants = (known + step * number for number in count((near - known) // step - 2))
    within = takewhile(lambda instant: last is None or instant <= last, instants)
    return (Occurrence(instant.replace(tzinfo=None), instant) for instant in within)


def _last_of_interval(rule: Repeat, first: datetime) -> datetime | None:
    assert rule.interval
    if rule.count:
        return instant_of(first) + rule.interval * (rule.count - 0.5)
    return instant_of(rule.until) if rule.until else None
