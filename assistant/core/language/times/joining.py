"""The grammar's functions that make a `When` of its parts, and one `When` of two."""

from datetime import date, timedelta
from itertools import product
from typing import Any

from msgspec.structs import asdict, replace

from assistant.base.clock import on_the_clock_of
from assistant.core.language.times import clocks, days, lengths, repeats
from assistant.core.language.times.repeat import MOST_TIMES, WORK_WEEK, Repeat
from assistant.core.language.times.values import Clock, Days, Length, PartOfDay, Present, When

MOST_IN_A_SERIES = 10
# Of each of these groups, a time can have only one.
_EXCLUSIVE = (
    ("days", "period", "instant", "since"),
    ("clocks", "instant", "since"),
    ("part", "instant", "since"),
    ("count", "until"),
)


def of(day: date | None = None, clock: Clock | None = None, loose: int = 0, **fields: Any) -> When:
    if day:
        fields["days"] = (day,)
    if clock:
        fields["clocks"] = (clock,)
    return When(is_loose=bool(loose), **fields)


def merged(time: When, piece: When) -> When | None:
    """Both as one, unless they say different things of the same matter."""
    if time.repeat and piece.repeat and (weekly := _one_weekly(time.repeat, piece.repeat)):
        time = replace(time, repeat=weekly)
        piece = replace(piece, repeat=weekly)
    fields = asdict(time)
    for name, value in asdict(piece).items():
        if value and fields[name] and value != fields[name]:
            return None
        fields[name] = fields[name] or value
    if any(sum(bool(fields[name]) for name in group) > 1 for group in _EXCLUSIVE):
        return None
    if fields["instant"] and fields["repeat"] and not fields["repeat"].interval:
        return None
    is_weekly = fields["repeat"] and fields["repeat"].weekdays
    if is_weekly and fields["days"] and fields["side"] != "from":  # it names its days itself
        return None
    return When(**fields)


def _one_weekly(one: Repeat, other: Repeat) -> Repeat | None:
    """As in "a weekly reminder on Mondays"."""
    plain, with_days = sorted((one, other), key=lambda repeat: bool(repeat.weekdays))
    is_on_weekdays = with_days.weekdays and with_days.unit == "week" and with_days.every == 1
    return repeats.on_weekdays(plain, with_days.weekdays) if is_on_weekdays else None


def with_part(piece: When, part: PartOfDay) -> When | None:
    return merged(piece, When(part=part)) if piece.days or piece.repeat or piece.clocks else None


def with_hour(time: When, clock: Clock) -> When | None:
    """A bare hour is a clock beside a day or a part of it, as in "tomorrow 8" and "7 in the morning"."""
    if time.clocks or not (time.days or time.part or time.repeat):
        return None
    return merged(time, When(clocks=(clock,), is_loose=True))


def after_hour(clock: Clock, time: When) -> When | None:
    """In "every two weekends", the number is no hour."""
    return None if time.repeat else with_hour(time, clock)


def with_ending(time: When, ending: When) -> When | None:
    """Only a repeat has an end, and it lasts longer than one step: "daily for 10 minutes" has none."""
    if time.repeat is None or time.length or time.count or time.until:
        return None
    step = lengths.of(time.repeat.unit, time.repeat.every)
    if ending.length and ending.length.in_seconds < step.in_seconds:
        return None
    return merged(time, ending)


def so_often(count: int) -> When | None:
    return When(count=count) if 0 < count <= MOST_TIMES else None


def until_start(period: Days) -> When:
    """A repeat "until June" ends as June begins."""
    return When(until=When(days=(period.first - timedelta(days=1),)))


def until_end(period: Days) -> When:
    return When(until=When(days=(period.last,)))


def until_tonight(present: Present) -> When:
    return When(until=When(days=(present.today,)))


def until(time: When) -> When | None:
    return None if time.repeat or time.period or time.side else When(until=time)


def on_side(piece: When, side: str) -> When | None:
    return None if piece.side or piece.repeat or piece.instant else replace(piece, side=side)


def starting(piece: When) -> When:
    return on_side(piece, "from") or piece


def shifted(length: Length, way: int, time: When | None = None) -> When | None:
    """As in "10 minutes before 3 pm"."""
    if time and not (time.clocks and not time.shift and not time.side):
        return None
    return replace(time or When(), shift=length.times(way))


def from_now(present: Present, length: Length, way: int) -> When:
    signed = length.times(way)
    if not length.is_whole_days:
        return When(instant=signed.after(present.now.astimezone(on_the_clock_of(present.now))), length=signed)
    day = signed.after_day(present.today)
    if present.looks_back and length.unit != "day":  # "two months ago" is all of that month
        whole = {"week": days.week_of(day), "year": days.year_named(day.year)}
        return When(period=whole.get(length.unit) or days.months_named(present, day.month, year=day.year))
    return When(days=(day,), length=signed)


def up_to_now(present: Present, length: Length | None = None, unit: str = "", amount: int = 1) -> When:
    length = length or lengths.of(unit, amount)
    return When(since=length.times(-1).after(present.now.astimezone(on_the_clock_of(present.now))))


def from_today_on(present: Present, length: Length) -> When | None:
    """As in "the next three days"."""
    return When(period=Days(present.today, length.after_day(present.today))) if length.is_whole_days else None


def within(present: Present, length: Length) -> When | None:
    """As in "in the next 15 minutes"."""
    return None if length.is_whole_days else from_now(present, length, 1)


def day_part(present: Present, part: PartOfDay, count: int) -> When:
    return When(days=(days.from_today(present, count),), part=part)


def tonight_at(present: Present, part: PartOfDay, clock: Clock) -> When:
    return of(present.today, clock, part=part)


def on_weekday_at(present: Present, weekday: int, clock: Clock) -> list[When]:
    return [of(day, clock) for day in days.weekday_named(present, weekday)]


def in_week(weekday: int, part: PartOfDay, week: Days) -> When:
    return of(days.weekday_in(weekday, week), part=part)


def at_this_time(present: Present, day: date) -> When:
    return of(day, Clock(present.now.hour, present.now.minute))


def at_this_time_in(present: Present, count: int, unit: str) -> When | None:
    """As in "the same time next week"."""
    day = days.steps_from_today(present, count, unit)
    return at_this_time(present, day) if day else None


def at_its_edge(
    present: Present, part: PartOfDay, way: int, day: date | None = None, is_any_day: int = 0
) -> When:
    on_days = () if is_any_day else (day or present.today,)
    return When(days=on_days, part=clocks.towards_its_end(part, way))


def on_day_beside(part: PartOfDay, day: date, way: int) -> When:
    """As in "the night before Christmas"."""
    return of(day + timedelta(days=way), part=part)


def in_the_coming_hour(present: Present, minutes: int) -> When | None:
    """As in "at half past"."""
    if minutes >= 60:
        return None
    hour = present.now.hour + (minutes <= present.now.minute)
    return of(clock=Clock(hour % 24, minutes))


def at_day_end(present: Present, day: date | None = None) -> list[When]:
    """To some the day ends with work, and to others at midnight."""
    day = day or present.today
    return [of(day, Clock(17)), of(day, Clock(23, 59))]


def daily(part: PartOfDay, weekdays: frozenset[int] = frozenset()) -> When:
    return When(repeat=Repeat("week", 1, weekdays) if weekdays else Repeat("day"), part=part)


def on_weeknights() -> When:
    return daily(PartOfDay(20, 18, 29), WORK_WEEK)


def each_month_on(
    present: Present, day_numbers: tuple[int, ...], repeat: Repeat | None = None
) -> When | None:
    repeat = repeat or Repeat("month")
    if repeat.unit != "month" or repeat.nth:
        return None
    return When(days=tuple(days.with_number(present, number) for number in day_numbers), repeat=repeat)


def each_year_on(day: date) -> When:
    return When(days=(day,), repeat=Repeat("year"))


def series(last: Any, earlier: tuple[Any, ...] = ()) -> tuple[Any, ...] | None:
    return (*earlier, last) if len(earlier) < MOST_IN_A_SERIES else None


def on_numbered_days(present: Present, day_numbers: tuple[int, ...], month: int = 0) -> When:
    if month:
        return When(days=tuple(days.on_date(present, month, number) for number in day_numbers))
    return When(days=tuple(days.with_number(present, number) for number in day_numbers))


def on_days(earlier: tuple[date, ...], last: date) -> When:
    return When(days=tuple(sorted({*earlier, last})))


def on_weekdays(present: Present, weekdays: frozenset[int], more: frozenset[int] = frozenset()) -> list[When]:
    choices = [days.weekday_named(present, weekday) for weekday in weekdays | more]
    return [When(days=tuple(sorted(chosen))) for chosen in product(*choices)]


def once_or_weekly(present: Present, weekdays: frozenset[int]) -> list[When]:
    """With no "and", as in "Mon Wed Fri", weekdays are more often a habit."""
    once = on_weekdays(present, weekdays)
    return once if present.looks_back else [When(repeat=repeats.weekly(weekdays)), *once]


def on_numbered_day_at(present: Present, day_number: int, clock: Clock) -> When:
    return of(days.with_number(present, day_number), clock)


def at_both_parts(part: PartOfDay, other: PartOfDay) -> When:
    return When(clocks=(Clock(part.hour), Clock(other.hour)))


def each_day(piece: When) -> When:
    return replace(piece, repeat=Repeat("day"))


def at_clocks(earlier: tuple[Clock, ...], last: Clock) -> When:
    """In "6 and 6:30 am", the "am" holds for both; in "11 and 2 pm", it does not."""
    if earlier == (last,) and last.is_open:  # "at 8 and 8"
        return When(clocks=(clocks.in_half(last, 0), clocks.in_half(last, 12)))
    return When(clocks=(*(_in_half_of(clock, last) for clock in earlier), last))


def between(clock: Clock, closing: Clock) -> When:
    return When(clocks=(_in_half_of(clock, closing),), closing=closing)


def _in_half_of(clock: Clock, later: Clock) -> Clock:
    clock = replace(clock, zone=clock.zone or later.zone)
    if not clock.is_open or later.is_open:
        return clock
    hour = clock.hour % 12 + (12 if later.hour >= 12 else 0)
    is_before = (hour, clock.minute) < (later.hour, later.minute)
    return replace(clock, hour=hour if is_before else (hour + 12) % 24, is_open=False)
