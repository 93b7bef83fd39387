"""The grammar's functions for a day, and for a week, a month or a year."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, timedelta

from dateutil.easter import easter
from dateutil.relativedelta import relativedelta

from assistant.base.clock import dates_put_day_first, region
from assistant.core.language.times import lengths
from assistant.core.language.times.repeat import LAST, WORK_WEEK
from assistant.core.language.times.values import Days, Length, Present

WEEK = timedelta(days=7)
SATURDAY = 5
TRIES = 9  # enough years to reach a 29 February


def from_today(present: Present, count: int) -> date:
    return present.today + timedelta(days=count)


def _nearest(present: Present, make: Callable[[int], date], way: int = 0) -> date:
    """The nearest day that `make` gives, in the way that the speaker looks, or in the given one.

    `make` gets a count of years or months from now, and may raise ValueError. With a `way`, today is passed.
    """
    is_strict = bool(way)
    way = way or (-1 if present.looks_back else 1)
    for day in _possible(make, range(0, TRIES * way, way)):
        distance = (day - present.today).days * way
        if distance > 0 or (distance == 0 and not is_strict):
            return day
    raise ValueError


def _possible(make: Callable[[int], date], steps: range) -> Iterator[date]:
    for step in steps:
        with suppress(ValueError):
            yield make(step)


def on_date(present: Present, month: int, day_number: int, year: int = 0, way: int = 0) -> date:
    if year:
        return date(year, month, day_number)
    return _nearest(present, lambda years: date(present.today.year + years, month, day_number), way)


def with_number(present: Present, day_number: int) -> date:
    """As in "the 15th"."""
    return _nearest(present, lambda months: month_from_now(present, months).first.replace(day=day_number))


def in_digits(
    present: Present, first: str, second: str, third: str = "", dotted: int = 0
) -> list[date] | None:
    """With no region, "4/5" is two readings. So is "4.5.2030" in one that puts the month first."""
    if len(first) == 4:
        return [date(int(first), int(second), int(third))] if third else None
    if len(first) > 2 or len(second) > 2 or len(third) not in (0, 2, 4):
        return None
    year = int(third or 0) + (2000 if len(third) == 2 else 0)
    orders = [(int(second), int(first)), (int(first), int(second))]
    if not dates_put_day_first():
        orders.reverse()
    days = list(_possible(lambda at: on_date(present, *orders[at], year), range(2)))
    if not days and third:
        raise ValueError
    is_settled = dates_put_day_first() if dotted else bool(region())
    return days[:1] if is_settled else days


def unless_a_share(present: Present, first: str, second: str) -> list[date] | None:
    """With no "on" before it, 11/25 is a day, but 1/2, 3/4 and 24/7 are not."""
    is_a_share = second in ("2", "3", "4", "8") and int(first) < int(second)
    return None if is_a_share or (first, second) == ("24", "7") else in_digits(present, first, second)


def packed(digits: str) -> date | None:
    """As in 20300131."""
    with suppress(ValueError):
        if len(digits) == 8 and digits.startswith(("19", "20")):
            return date.fromisoformat(digits)
    return None


def with_weekday(weekday: int, day: date) -> list[date]:
    """A date that does not fall on the weekday that was said is two readings."""
    off_by = (weekday - day.weekday() + 3) % 7 - 3
    return [day, day + timedelta(days=off_by)]


def numbered_with_weekday(present: Present, weekday: int, day: date) -> list[date]:
    """As in "Friday the 13th", which may also be that of a later month."""
    later = _possible(lambda months: month_from_now(present, months).first.replace(day=day.day), range(12))
    fitting = [each for each in later if each >= day and each.weekday() == weekday]
    return with_weekday(weekday, day) + ([] if present.looks_back else fitting[:1])


def said_twice(day: date, again: date) -> list[date]:
    """As in "tomorrow (5 March)". Where the two differ, they are two readings."""
    return [day, again]


def weekday_named(present: Present, weekday: int) -> list[date]:
    """Today's own weekday may be today, or a week away."""
    way = -1 if present.looks_back else 1
    distance = (weekday - present.today.weekday()) * way % 7
    day = from_today(present, distance * way)
    return [day] if distance else [day + WEEK * way, day]


def this_weekday(present: Present, weekday: int) -> date:
    return weekday_named(present, weekday)[-1]


def weekday_beyond(present: Present, weekday: int, way: int, day: date | None = None) -> date:
    """The first such weekday after or before a day, or today."""
    day = day or present.today
    return day + timedelta(days=way * ((weekday - day.weekday()) * way % 7 or 7))


def weekday_weeks_on(present: Present, weekday: int, count: int) -> date:
    return weekday_in(weekday, week_from_now(present, count))


def weekday_in(weekday: int, week: Days) -> date:
    return week.first + timedelta(days=(weekday - week.first.weekday()) % 7)


def in_weekend(weekday: int, week: Days) -> date | None:
    return weekday_in(weekday, week) if weekday >= SATURDAY else None


def weekday_around(present: Present, weekday: int, length: Length) -> list[date] | None:
    """As in "Monday in two weeks". In "Monday in two months", it may also be the first one after then."""
    if not length.is_whole_days:
        return None
    then = length.after_day(present.today)
    day = weekday_in(weekday, week_of(then))
    return [day, day + WEEK] if day < then and length.unit != "week" else [day]


def moved(day: date, way: int, length: Length | None = None) -> date | None:
    length = length or Length("day", days=1)
    return length.times(way).after_day(day) if length.is_whole_days else None


def steps_from_today(present: Present, count: int, unit: str) -> date | None:
    """As in "this day next week"."""
    return moved(present.today, count, lengths.of(unit))


def working_days_on(present: Present, count: int, day: date | None = None) -> date | None:
    if count > 366:
        return None
    start = day or present.today
    ahead = (start + timedelta(days=days) for days in range(1, count * 2 + 4))
    return [start, *(each for each in ahead if each.weekday() in WORK_WEEK)][count]


def of_month(period: Days, day_number: int) -> date:
    return period.last if day_number == LAST else period.first.replace(day=day_number)


def nth_in(period: Days, nth: int, weekdays: frozenset[int]) -> date:
    """An `nth` below zero counts from the end."""
    days = (period.first + timedelta(days=count) for count in range((period.last - period.first).days + 1))
    fitting = [day for day in days if day.weekday() in weekdays]
    if abs(nth) > len(fitting):
        raise ValueError
    return fitting[nth if nth < 0 else nth - 1]


def counted_back(period: Days, count: int, weekdays: frozenset[int]) -> date:
    """As in "the second to last Friday of March"."""
    return nth_in(period, -count, weekdays)


def nth_of_named_month(present: Present, nth: int, weekdays: frozenset[int], month: int) -> date:
    def in_year(years: int) -> date:
        return nth_in(_months(present.today.year + years, month), nth, weekdays)

    return _nearest(present, in_year)


def nth_of_any_month(present: Present, nth: int, weekdays: frozenset[int]) -> date:
    return _nearest(present, lambda months: nth_in(month_from_now(present, months), nth, weekdays))


def nth_of_any_year(present: Present, nth: int, weekdays: frozenset[int]) -> date:
    return _nearest(present, lambda years: nth_in(year_from_now(present, years), nth, weekdays))


def first_of(period: Days) -> date:
    return period.first


def last_of(period: Days) -> list[date]:
    """The end of a week is its Friday to some, and its Sunday to others."""
    is_week = period.last - period.first == WEEK - timedelta(days=1)
    return [weekday_in(4, period), period.last] if is_week else [period.last]


def on_holiday(present: Present, holiday: Callable[[int], date], year: int = 0, way: int = 0) -> date:
    return (
        holiday(year) if year else _nearest(present, lambda years: holiday(present.today.year + years), way)
    )


def on_holiday_in(holiday: Callable[[int], date], year_span: Days) -> date:
    return holiday(year_span.first.year)


def each_year_on(month: int, day_number: int) -> Callable[[int], date]:
    return lambda year: date(year, month, day_number)


def from_easter(count: int) -> Callable[[int], date]:
    return lambda year: easter(year) + timedelta(days=count)


def from_thanksgiving(count: int) -> Callable[[int], date]:
    """The American one, on November's fourth Thursday."""
    return lambda year: nth_in(_months(year, 11), 4, frozenset({3})) + timedelta(days=count)


def weekdays_on(present: Present, count: int, weekdays: frozenset[int]) -> date | None:
    """As in "two Fridays from now"."""
    if len(weekdays) != 1:
        return None
    return weekday_beyond(present, min(weekdays), 1) + WEEK * (count - 1)


def week_of(day: date) -> Days:
    monday = day - timedelta(days=day.weekday())
    return Days(monday, monday + timedelta(days=6))


def week_from_now(present: Present, count: int) -> Days:
    return week_of(present.today + WEEK * count)


def numbered_week(present: Present, count: int) -> Days | None:
    """By ISO 8601, as calendars print it."""
    if not 1 <= count <= 53:
        return None
    return week_of(
        _nearest(present, lambda years: date.fromisocalendar(present.today.year + years, count, 1))
    )


def week_of_month(nth: int, period: Days) -> Days:
    first = period.last - timedelta(days=6) if nth == LAST else period.first + WEEK * (nth - 1)
    return Days(first, first + timedelta(days=6))


def weekend_from_now(present: Present, count: int) -> Days:
    saturday = weekday_weeks_on(present, SATURDAY, count)
    if count == 0 and present.looks_back and saturday > present.today:
        saturday -= WEEK
    return Days(saturday, saturday + timedelta(days=1), is_weekend=True)


def _months(year: int, month: int, count: int = 1) -> Days:
    first = date(year, month, 1)
    return Days(first, first + relativedelta(months=count, days=-1))


def month_from_now(present: Present, count: int) -> Days:
    day = present.today + relativedelta(months=count)
    return _months(day.year, day.month)


def months_named(present: Present, month: int, count: int = 1, year: int = 0, way: int = 0) -> Days:
    """A month, or the `count` months of a season. With a `way`, it is not the one that is under way."""
    if year:
        return _months(year, month, count)
    today = present.today
    around = [_months(today.year + years, month, count) for years in range(-2, 2)]
    if way < 0:
        return [days for days in around if days.last < today][-1]
    if way > 0:
        return next(days for days in around if days.first > today)
    if present.looks_back:
        return [days for days in around if days.first <= today][-1]
    return next(days for days in around if days.last >= today)


def quarter_from_now(present: Present, count: int) -> Days:
    day = present.today + relativedelta(months=3 * count)
    return _months(day.year, day.month - (day.month - 1) % 3, 3)


def numbered_quarter(present: Present, number: str, year: int = 0) -> Days | None:
    """As in "Q3"."""
    return months_named(present, int(number) * 3 - 2, 3, year) if 1 <= int(number) <= 4 else None


def months_in(month: int, year_span: Days, count: int = 1) -> Days:
    return _months(year_span.first.year, month, count)


def year_named(year: int) -> Days:
    return _months(year, 1, 12)


def year_from_now(present: Present, count: int) -> Days:
    return year_named(present.today.year + count)


def between(first: date, last: date) -> Days | None:
    """In "Friday to Monday", the Monday is the one after that Friday."""
    if timedelta() < first - last < WEEK:
        last += WEEK
    return Days(first, last) if first < last else None


def date_in_year(month: int, day_number: int, year_span: Days) -> date:
    return date(year_span.first.year, month, day_number)
