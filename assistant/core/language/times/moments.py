"""Puts a `When` on the calendar as moments to come, by the rules that the manual gives for open times."""

from datetime import date, datetime, time, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from dateutil.tz import datetime_exists
from msgspec.structs import replace

from assistant.base.clock import on_the_clock_of
from assistant.core.language.times.repeat import END_OF_DAY, Repeat
from assistant.core.language.times.values import Clock, PartOfDay, When

DEFAULT_HOUR = 9
EARLIEST_OPEN_HOUR = 7  # "at 6" is in the evening
NIGHT_ENDS = 4  # until this hour, "wake me tomorrow" means the coming morning
DAY = timedelta(days=1)


class Appointment(NamedTuple):
    """A moment, and how it repeats."""

    at: datetime
    repeat: Repeat | None = None


def appointments(when: When, now: datetime, *, waking: bool = False) -> list[Appointment]:
    """One for each of its days and clocks. `waking` makes an open hour the morning's."""
    now = now.astimezone(on_the_clock_of(now))
    if when.instant:
        return [_repeating(when, when.instant, now)]
    if when.repeat and when.repeat.interval and not (when.days or when.clocks or when.part):
        return [_repeating(when, now + when.repeat.interval, now)]
    days: list[date | None] = [*when.days] or [None]
    if when.period:
        days = [max(when.period.first, now.date())]
    if waking and now.hour < NIGHT_ENDS and days == [now.date() + DAY]:
        days = [now.date()]
    clocks: list[Clock | None] = [*when.clocks] or [None]
    moments = [_moment(when, day, clock, now, waking) for day in days for clock in clocks]
    if when.shift:
        moments = [when.shift.after(moment) for moment in moments]
    return [_repeating(when, moment, now) for moment in moments]


def hours_of(clock: Clock, part: PartOfDay | None) -> list[int]:
    """The hours after midnight that a clock may mean. In a part of the day, there is one."""
    candidates = [clock.hour % 12, clock.hour % 12 + 12] if clock.is_open else [clock.hour]
    if part is None:
        return candidates
    if clock.is_open and part.ends <= 12:  # "12:30 in the morning"
        return candidates[:1]
    if not clock.is_open or candidates[0] <= NIGHT_ENDS:  # "tonight at 1" is after midnight
        candidates.append(candidates[0] + 24)

    def distance(hour: int) -> int:
        return max(part.begins - hour, hour - part.ends, 0)

    return [min(candidates, key=distance)]


def _offsets(clock: Clock | None, part: PartOfDay | None, *, waking: bool, is_later: bool) -> list[timedelta]:
    if clock is None:
        return [timedelta(hours=part.hour if part else DEFAULT_HOUR)]
    hours = hours_of(clock, part)
    if len(hours) > 1:
        morning, afternoon = hours
        if morning == 0 or (morning < EARLIEST_OPEN_HOUR and not waking):
            hours = [afternoon]
        elif waking or is_later:
            hours = [morning]
    return [clock.from_midnight(hour) for hour in hours]


def _moment(when: When, day: date | None, clock: Clock | None, now: datetime, waking: bool) -> datetime:
    """The first such moment that is still to come, or else the last that has passed."""
    zone: tzinfo | None = ZoneInfo(clock.zone) if clock and clock.zone else now.tzinfo
    today = now.astimezone(zone).date()
    is_later = bool(when.closing or (when.repeat and not when.repeat.interval)) or (
        day is not None and day > today
    )
    offsets = _offsets(clock, when.part, waking=waking, is_later=is_later)
    days = [day] if day else [today - DAY, today, today + DAY]
    if day == today and when.part and now.hour < NIGHT_ENDS:  # "tonight" is the night that is under way
        days = [today - DAY, today]
    moments = [datetime.combine(each, time(), zone) + offset for each in days for offset in offsets]
    # Given its own zone, `astimezone` changes nothing, so a time that daylight saving skips stays as said.
    moments = sorted(moment.astimezone(now.tzinfo) for moment in moments)
    return next((moment for moment in moments if moment > now), moments[-1])


def _repeating(when: When, start: datetime, now: datetime) -> Appointment:
    if when.repeat is None:
        return Appointment(start)
    first = when.repeat.first_from(start)
    if first <= now and not when.repeat.interval:
        on_clock = first.replace(tzinfo=None)
        times = when.repeat.times(on_clock, now.replace(tzinfo=None))
        first = next(moment for moment in (each.replace(tzinfo=now.tzinfo) for each in times) if moment > now)
    return Appointment(first, with_its_end(when, first, now))


def with_its_end(when: When, first: datetime, now: datetime) -> Repeat | None:
    """The phrase's repeat, with the count or the last moment that the phrase gives it."""
    if when.repeat is None:
        return None
    until = None
    if when.until:
        until = end_of(when.until, max(first, now))
    elif when.period and when.side != "from":  # "every day next week"
        until = datetime.combine(when.period.last, END_OF_DAY)
    elif when.closing and when.repeat.interval:  # "every hour from 9 to 5"
        until = end_of(When(clocks=(when.closing,)), max(first, now))
    elif when.length and not when.instant and when.length.is_whole_days and not when.repeat.interval:
        until = datetime.combine(when.length.after_day(first.date()) - DAY, END_OF_DAY)
    elif when.length and not when.instant:
        began = first if when.clocks else now
        until = when.length.after(began).replace(second=0, microsecond=0) + timedelta(
            minutes=bool(now.second)
        )
    return replace(when.repeat, count=when.count, until=until and until.replace(tzinfo=None))


def end_of(when: When, now: datetime) -> datetime:
    """The moment that "until" names. With no time of day, that is the end of its day."""
    moment = appointments(when, now)[0].at
    if when.clocks or when.part or when.instant:
        return moment.replace(second=0, microsecond=0)
    return datetime.combine(moment.date(), END_OF_DAY, moment.tzinfo)


def iso_time(at: datetime) -> str:
    """A time that daylight saving skips gets the offset from before the change, and so falls after it."""
    if not datetime_exists(at):
        at = at.replace(tzinfo=timezone((at - DAY).utcoffset() or timedelta()))
    return at.isoformat(timespec="seconds")
