"""Answers a question about measurements from the stored days."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from assistant.base.clock import date_text, now
from assistant.base.errors import InvalidInput
from assistant.core.tools.tool import Done
from assistant.features.health.coach import Coach
from assistant.features.health.day_queries import ANY_FIGURE
from assistant.features.health.days import DAY, EARLIEST, LATEST, Days
from assistant.features.health.figures import (
    USUAL_DAYS,
    Combine,
    Figures,
    Values,
    only_on,
    values_in,
    workouts_of,
)
from assistant.features.health.last_night import what_stood_out
from assistant.features.health.measures import MEASURES
from assistant.features.health.plan import staleness
from assistant.features.health.wording import day_text, period_text, workout_text

_EXTREMES = ("best", "worst", "highest", "lowest")
_OF_ALL_TIME = (*_EXTREMES, "total")
_DAYS_UNLESS_NAMED = {"mean": 30, "trend": 7, "change": 30}


class _Subject(NamedTuple):
    """What the answers on one topic go by."""

    figure: str  # the attribute of a day that the topic needs
    noun: str
    is_daily: bool = True  # so data that ends before yesterday is worth a word


_SUBJECTS = {
    "all": _Subject(ANY_FIGURE, "health data"),
    "sleep": _Subject("sleep_minutes", "sleep"),
    "recovery": _Subject("recovery", "recovery"),
    "hrv": _Subject("hrv_ms", "HRV"),
    "resting_heart_rate": _Subject("resting_heart_rate", "resting heart rate"),
    "strain": _Subject("strain", "strain"),
    "workouts": _Subject("exercise", "workout", is_daily=False),
    "weight": _Subject("weight_kg", "weigh-in", is_daily=False),
    "blood_pressure": _Subject("systolic", "blood pressure", is_daily=False),
}


class HealthQuery(NamedTuple):
    """A measure, a period and an aggregate. With no aggregate, it asks for a summary."""

    topic: str
    start: date | None
    end: date | None
    aggregate: str = ""
    sport: str = ""
    weekdays: str = ""  # only those days count, such as "weekends"
    below: float | None = None  # with either of these, the days beyond it are counted
    above: float | None = None
    other: tuple[date, date] | None = None  # a period to set it against

    @property
    def is_a_count(self) -> bool:
        return self.below is not None or self.above is not None

    @property
    def is_narrowed(self) -> bool:
        return bool(self.sport or self.weekdays or self.is_a_count or self.other)


async def answer_to(query: HealthQuery, coach: Coach) -> Done:
    """A sentence, and a chart where there are several days."""
    if query.start and query.end and query.end < query.start:
        raise InvalidInput("The end must not come before the start.")
    if query.topic == "all":
        return await _summary(coach, query.topic, query.start, query.end)
    if query.topic == "blood_pressure" and query.aggregate == "latest" and not (query.start or query.end):
        query = query._replace(aggregate="")  # only the summary has both of its figures
    figure = await _figure(coach, query)
    if query.aggregate or query.is_narrowed or query.topic not in _SUBJECTS:
        return figure
    summary = await _summary(coach, query.topic, query.start, query.end)
    return replace(summary, chart=figure.chart)


async def _figure(coach: Coach, query: HealthQuery) -> Done:
    today = now().astimezone().date()
    measure = MEASURES[query.topic]
    title = f"{_title_of(query)} on {query.weekdays}" if query.weekdays else _title_of(query)
    days = await _days_for(query, coach, today)
    values = only_on(query.weekdays, values_in(days, measure, query.sport, _combining(query)))
    if not values:
        return Done(f"No {title} is on record.", found_nothing=True)
    first, last = _period_of(query, values, today)
    units = await coach.units()
    figures = Figures(measure, title, values, first, last, units, today)

    def of_one_day(day: date) -> str:
        if query.topic != "workouts":
            return figures._replace(first=day, last=day).sentence("latest")
        workouts = ", ".join(workout_text(each, units) for each in workouts_of(days[day], query.sport))
        return f"{date_text(day, with_year=day.year != today.year)}: {workouts}."

    if not figures.of_period:
        return Done(f"No {title} is on record for that time. {of_one_day(max(values))}", found_nothing=True)
    if query.aggregate == "why":
        stood_out = what_stood_out(days, max(figures.of_period), units)
        return Done(f"{figures.sentence('latest')}\n{stood_out}".strip(), chart=figures.chart())
    aggregate = query.aggregate or ("total" if measure.of_workout else "mean")
    if query.is_a_count:
        return Done(figures.days_beyond(query.below, query.above), chart=figures.chart())
    if query.other:
        both = figures._replace(first=min(first, query.other[0]), last=max(last, query.other[1]))
        return Done(figures.against(*query.other, aggregate), chart=both.chart())
    is_one_value = first == last and aggregate not in ("trend", "change")
    if is_one_value or aggregate == "latest":
        return Done(of_one_day(max(figures.of_period)), chart=figures.chart())
    return Done(figures.sentence(aggregate), chart=figures.chart())


def _combining(query: HealthQuery) -> Combine:
    """A day's workouts add up, but the longest run is one run."""
    if query.is_a_count:
        return min if query.above is None else max
    if query.aggregate not in _EXTREMES or query.topic == "workouts":
        return sum
    return min if query.aggregate in ("worst", "lowest") else max


def _title_of(query: HealthQuery) -> str:
    measure = MEASURES[query.topic]
    if not (query.sport and measure.of_workout):
        return measure.title
    return (
        query.sport
        if query.topic == "workouts"
        else f"{query.sport} {measure.title.removeprefix('training ')}"
    )


async def _days_for(query: HealthQuery, coach: Coach, today: date) -> Days:
    """All of them, only where those around the period will not do: years of them take a second to read."""
    first = _within_bounds(query.start or query.end or today)
    if query.start or query.end or query.aggregate not in _OF_ALL_TIME:
        last = _within_bounds(query.end or today)
        if query.other:
            return await coach.days(_within_bounds(min(first, query.other[0])), max(last, query.other[1]))
        days = await coach.days(first - max(last - first + DAY, 3 * USUAL_DAYS * DAY), last)
        values = values_in(days, MEASURES[query.topic], query.sport)
        if values and max(values) >= first - USUAL_DAYS * DAY:
            return days
    return await coach.days(EARLIEST, today)


def _period_of(query: HealthQuery, values: Values, today: date) -> tuple[date, date]:
    """The one that was named, or else that which the aggregate suggests."""
    if first := query.start or query.end:
        return _within_bounds(first), max(min(query.end or today, today), _within_bounds(first))
    latest = max(values)
    if query.aggregate in _OF_ALL_TIME:
        return min(values), latest
    length = _DAYS_UNLESS_NAMED.get(query.aggregate, USUAL_DAYS if query.weekdays or query.is_a_count else 1)
    return latest - (length - 1) * DAY, latest


async def _summary(coach: Coach, topic: str, start: date | None, end: date | None) -> Done:
    """Sums up the period. With no period, or no data in it, it tells of the latest day that has the topic."""
    today = now().astimezone().date()
    first = start or end
    if first and (answer := await _period_answer(coach, topic, first, end or today, today)):
        return answer
    subject = _SUBJECTS[topic]
    latest = await coach.latest(subject.figure)
    if latest is None:
        return Done(f"No {subject.noun} is on record.")
    age = "from today" if latest.date == today else staleness(latest.date, today)
    text = f"The latest is {age}: {day_text(latest, topic, await coach.units())}."
    if first:
        text = f"No {subject.noun} is on record for that time. {text}"
    return Done(text)


async def _period_answer(coach: Coach, topic: str, first: date, last: date, today: date) -> Done | None:
    units = await coach.units()
    days = await coach.days(_within_bounds(first), _within_bounds(last))
    summary, details = period_text(list(days.values()), topic, units)
    if not summary:
        return None
    last_known = max(day.date for day in days.values() if day_text(day, topic, units))
    if _SUBJECTS[topic].is_daily and last >= today and last_known < today - DAY:
        summary += f" The latest is {staleness(last_known, today)}."
    return Done(summary, details)


def _within_bounds(day: date) -> date:
    return min(max(day, EARLIEST), LATEST)
