"""A day's figures, as the rules and the views see them. A night belongs to the day of waking."""

import re
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from enum import Enum
from functools import cache

from assistant.base.wordings import any_of
from assistant.core.files.sheets import folded

DAY = timedelta(days=1)
SATURDAY = 5  # as `date.weekday` counts
# Bounds for "every day", far enough from the calendar's own to add to and subtract from.
EARLIEST = date(1900, 1, 9)
LATEST = date(2200, 1, 1)


class Sport(Enum):
    """The kinds of activity that the rules tell apart."""

    WALK = "walk"
    RUN = "run"
    REST = "rest"  # WHOOP logs a sauna or a meditation as an activity too
    OTHER = "other"


@cache
def sport_of(name: str) -> Sport:
    """The kind of an activity, by its name in any of WHOOP's languages."""
    for sport in (Sport.WALK, Sport.RUN, Sport.REST):
        if re.search(any_of("health_sports", sport.value), folded(name)):
            return sport
    return Sport.OTHER


@dataclass(frozen=True)
class Exercise:
    """One activity of a day."""

    name: str
    minutes: float
    strain: float | None = None
    hard_minutes: float | None = None  # in heart-rate zones 4 and 5
    meters: float | None = None
    climb_meters: float | None = None
    zone_minutes: tuple[float | None, ...] = (None,) * 5

    @property
    def sport(self) -> Sport:
        return sport_of(self.name)


@dataclass
class HealthDay:
    """All that was measured on one day. A figure that is not known is None."""

    date: date
    recovery: float | None = None
    hrv_ms: float | None = None
    resting_heart_rate: float | None = None
    sleep_minutes: float | None = None
    nap_minutes: float | None = None
    in_bed_minutes: float | None = None
    deep_sleep_minutes: float | None = None
    rem_sleep_minutes: float | None = None
    light_sleep_minutes: float | None = None
    awake_minutes: float | None = None
    sleep_need_minutes: float | None = None
    sleep_debt_minutes: float | None = None
    sleep_performance: float | None = None  # this and the next two are in percent
    sleep_efficiency: float | None = None
    sleep_consistency: float | None = None
    respiratory_rate: float | None = None
    spo2: float | None = None
    skin_celsius: float | None = None
    woke: datetime | None = None  # on that day's clock
    strain: float | None = None
    kilojoule: float | None = None
    average_heart_rate: float | None = None
    max_heart_rate: float | None = None
    is_over: bool = False  # its cycle has ended, so its strain and its workouts are final
    weight_kg: float | None = None  # the first of the day
    fat_percent: float | None = None
    fat_kg: float | None = None
    muscle_kg: float | None = None
    bone_kg: float | None = None
    water_kg: float | None = None
    pulse: float | None = None
    systolic: float | None = None
    diastolic: float | None = None
    workouts: list[Exercise] = field(default_factory=list)

    @property
    def exercise(self) -> list[Exercise]:
        """The workouts that are no kind of rest."""
        return [workout for workout in self.workouts if workout.sport is not Sport.REST]

    @property
    def training(self) -> list[Exercise]:
        """The exercise beyond walks."""
        return [workout for workout in self.workouts if workout.sport in (Sport.RUN, Sport.OTHER)]

    def has(self, figure: str) -> bool:
        """Whether the attribute of this name holds anything. A zero counts."""
        return getattr(self, figure) not in (None, [])


Days = dict[date, HealthDay]  # in order; a day with no data is missing


def is_weekend(day: date) -> bool:
    return day.weekday() >= SATURDAY


def days_up_to(days: Days, last: date, count: int) -> list[HealthDay]:
    """Those of the `count` days up to `last` that have data, the oldest first."""
    dates = (last - back * DAY for back in reversed(range(count)))
    return [days[day] for day in dates if day in days]


def values_of(days: list[HealthDay], figure: str) -> list[float]:
    """The known values of the attribute of this name."""
    return [getattr(day, figure) for day in days if day.has(figure)]
