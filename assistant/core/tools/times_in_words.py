"""Reads the times that a tool is given in words. The grammar loads when the first one is read."""

from datetime import date, datetime

from assistant.base.clock import now
from assistant.base.errors import InvalidInput
from assistant.base.text import one_line

LONGEST_TIME = 200  # characters
A_LENGTH = "In English words, such as: 1 hour 20 minutes"
A_PAST_TIME = "In English words, such as: yesterday, last week"


def seconds_in(words: str) -> int:
    """The seconds of "20 minutes", or of "for half an hour"."""
    from assistant.core.language.times.given import whens_of

    for when in whens_of(words[:LONGEST_TIME], now().astimezone()):
        if when.length and not when.repeat:
            return when.length.in_seconds
    raise InvalidInput(f"“{one_line(words, 60)}” is no length of time. Give one in English words.")


def past_period_in(words: str) -> tuple[datetime, datetime]:
    """The start and the end of "yesterday afternoon", say."""
    from assistant.core.language.times.periods import past_in, period_of

    present = now().astimezone()
    past = past_in(words[:LONGEST_TIME], present)
    if past.when is None or past.rest:
        raise InvalidInput(f"“{one_line(words, 60)}” is no past time. Give one in English words.")
    return period_of(past.when, present)


def day_or_moment_in(words: str) -> date | datetime:
    """The next such day, or the moment where the words have a time of day."""
    from assistant.core.language.times.given import whens_of
    from assistant.core.language.times.moments import appointments

    present = now().astimezone()
    for when in whens_of(words[:LONGEST_TIME], present):
        if when.clocks or when.instant:
            return appointments(when, present)[0].at
        if when.days:
            return when.days[0]
    raise InvalidInput(f"“{one_line(words, 60)}” is no day or time. Give one in English words.")
