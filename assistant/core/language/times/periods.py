"""Puts a `When` on the calendar as a stretch of the past, for Search, health and the timeline."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from assistant.base.clock import on_the_clock_of
from assistant.core.language.times.moments import EARLIEST_OPEN_HOUR, hours_of
from assistant.core.language.times.phrases import Phrase, TimesIn, joined
from assistant.core.language.times.values import Clock, When

AROUND = timedelta(minutes=15)
HALF_A_DAY = timedelta(hours=12)
DAY = timedelta(days=1)


class Period(NamedTuple):
    """From `start` up to `end`."""

    start: datetime
    end: datetime

    @property
    def days(self) -> tuple[date, date]:
        """Its first and its last day."""
        return self.start.date(), (self.end - timedelta(seconds=1)).date()


class Past(NamedTuple):
    """What a text says of a past time, and the words that are left of it."""

    when: When | None
    rest: str


def past_in(text: str, now: datetime) -> Past:
    """Reads all of the text's times as one. Where they make none, the whole text is left."""
    times = TimesIn(text, now, looks_back=True)
    alone = times.whole()
    phrases = [alone] if alone and not text.strip().isdecimal() else times.phrases()
    phrases = [phrase for phrase in phrases if _is_a_past_time(phrase)]
    whens = joined(phrases) if phrases else []
    return Past(whens[0], times.without(phrases)) if whens else Past(None, text)


def _is_a_past_time(phrase: Phrase) -> bool:
    return any(not (when.is_only_an_ending or when.repeat or when.shift) for when in phrase.readings)


def period_of(when: When, now: datetime) -> Period:
    """With no day, it is today; or, if that hour is still to come, the last time that it was so."""
    now = now.astimezone(on_the_clock_of(now))
    if when.since:
        return Period(when.since, now)
    if when.instant:
        around = min(AROUND, abs(now - when.instant) / 2)
        return Period(when.instant - around, when.instant + around)
    start, end = _on_its_days(when, now)
    if start > now and not (when.days or when.period):
        is_open = when.clocks and when.clocks[0].is_open and not when.part
        back = HALF_A_DAY if is_open and start - HALF_A_DAY <= now else DAY
        start -= back
        end -= back
    if when.side == "since":
        return Period(start, now)
    return Period(start, end)


def _on_its_days(when: When, now: datetime) -> Period:
    days = when.days or (now.date(),)
    if when.period:
        days = (when.period.first, when.period.last)
    begins, ends = _hours(when)
    start = datetime.combine(min(days), time(), now.tzinfo) + begins
    end = datetime.combine(max(days), time(), now.tzinfo) + ends
    if when.clocks or when.part or when.side not in ("before", "after"):
        return Period(start, end)
    return Period(end, max(now, end)) if when.side == "after" else Period(start.replace(year=1970), start)


def _hours(when: When) -> tuple[timedelta, timedelta]:
    """When it begins and ends, counted from midnight."""
    if when.clocks:
        at = _from_midnight(when.clocks[0], when)
        begins = at if when.closing or when.side else at - AROUND
        ends = at if when.side else _from_midnight(when.clocks[-1], when) + AROUND
    elif when.part:
        begins = timedelta(hours=when.part.begins)
        ends = timedelta(hours=when.part.ends)
    else:
        return timedelta(), DAY
    if when.closing:
        ends = _from_midnight(when.closing, when)
        while ends <= begins:
            ends += HALF_A_DAY if when.closing.is_open else DAY
    if when.side == "before":
        return timedelta(), begins
    if when.side == "after":
        return ends, max(DAY, ends)
    return begins, ends


def _from_midnight(clock: Clock, when: When) -> timedelta:
    hours = hours_of(clock, when.part)
    return clock.from_midnight(hours[-1] if hours[0] < EARLIEST_OPEN_HOUR else hours[0])
