"""Answers a question about measurements from the stored days."""

from datetime import date
from typing import NamedTuple

from assistant.base.clock import now
from assistant.base.errors import InvalidInput
from assistant.core.tools.tool import Done
from assistant.features.health.coach import Coach
from assistant.features.health.day_queries import ANY_FIGURE
from assistant.features.health.days import DAY, EARLIEST, LATEST
from assistant.features.health.plan import staleness
from assistant.features.health.wording import day_text, period_text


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


async def measurements_answer(coach: Coach, topic: str, start: date | None, end: date | None) -> Done:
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
    if last < first:
        raise InvalidInput("The end must not come before the start.")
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
