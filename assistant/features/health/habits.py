"""Sets the recovery after days with a habit against that after days without. It reads no database."""

import math
from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta
from statistics import fmean, median, pstdev
from typing import NamedTuple

from assistant.base.clock import clock_text
from assistant.base.text import one_line
from assistant.features.health.chance import Series, days_per_independent_day
from assistant.features.health.days import DAY, Days, HealthDay
from assistant.features.health.units import hours_text

LEAST_DAYS_EACH_WAY = 8
LONGEST_QUESTION = 120  # characters
HOUR = timedelta(hours=1)
ANY_MIDNIGHT = datetime(2000, 1, 2, tzinfo=UTC)


class Morning(NamedTuple):
    """A recovery, and whether the habit came before it."""

    had_it: bool
    recovery: float


Mornings = Mapping[date, Morning]


class Side(NamedTuple):
    """The mornings with a habit, or those without."""

    days: int
    recovery: float  # their mean


class Habit(NamedTuple):
    """What a habit went with."""

    name: str  # WHOOP's question, or "sleep", "bedtime" or "strain"
    title: str
    with_it: Side
    without: Side
    error: float  # the standard error of the difference
    correlation_a_point: float  # of the difference
    standard_errors: float = 0  # how far its interval reaches

    @property
    def days(self) -> int:
        return self.with_it.days + self.without.days

    @property
    def difference(self) -> float:
        return self.with_it.recovery - self.without.recovery

    @property
    def interval(self) -> tuple[float, float]:
        reach = self.standard_errors * self.error
        return self.difference - reach, self.difference + reach

    @property
    def is_clear(self) -> bool:
        return abs(self.difference) > self.standard_errors * self.error

    def as_correlation(self, points: float) -> float:
        return max(min(points * self.correlation_a_point, 1), -1)

    @property
    def finding(self) -> str:
        if not self.is_clear:
            return "no clear difference"
        points = abs(round(self.with_it.recovery) - round(self.without.recovery))
        return f"recovery was {points} points {'higher' if self.difference > 0 else 'lower'}"

    @property
    def figures(self) -> str:
        low, high = (f"{round(end):+}".replace("-", "\u2212") for end in self.interval)
        with_it = f"{self.with_it.recovery:.0f}% on {self.with_it.days:,} days with it"
        without = f"{self.without.recovery:.0f}% on {self.without.days:,} without"
        return f"{with_it}, {without}; likely {low} to {high}"

    @property
    def sentence(self) -> str:
        return f"{self.title}: {self.finding} ({self.figures})."


def habits_in(answers: Mapping[str, Mornings], days: Days) -> list[Habit]:
    """Those that have enough days each way, the surest difference first."""
    found = [
        _compared(question, f"“{one_line(question, LONGEST_QUESTION)}”", mornings)
        for question, mornings in answers.items()
    ]
    sleep = {day.date: day.sleep_minutes for day in days.values() if day.sleep_minutes}
    bedtime = {day.date: hours for day in days.values() if (hours := _bedtime_of(day)) is not None}
    strain = {day.date + DAY: day.strain for day in days.values() if day.strain is not None}
    for name, series in {"sleep": sleep, "bedtime": bedtime, "strain": strain}.items():
        if series:
            usual = median(series.values())
            found.append(_compared(name, _title_of(name, usual), _above(usual, series, days)))
    return sorted(filter(None, found), key=lambda habit: -abs(habit.difference) / habit.error)


def _bedtime_of(day: HealthDay) -> float | None:
    """In hours from the midnight before waking, so 23:00 is -1."""
    if day.woke is None or not day.in_bed_minutes:
        return None
    midnight = datetime.combine(day.date, time(), day.woke.tzinfo)
    return (day.woke - timedelta(minutes=day.in_bed_minutes) - midnight) / HOUR


def _title_of(name: str, usual: float) -> str:
    if name == "sleep":
        return f"Sleeping over {hours_text(usual)}"
    if name == "bedtime":
        return f"Going to bed after {clock_text(ANY_MIDNIGHT + usual * HOUR)}"
    return f"A strain over {usual:.1f} the day before"


def _above(usual: float, series: Series, days: Days) -> Mornings:
    recoveries = {day.date: day.recovery for day in days.values() if day.recovery is not None}
    return {day: Morning(series[day] > usual, recoveries[day]) for day in series if day in recoveries}


def _compared(name: str, title: str, mornings: Mornings) -> Habit | None:
    with_it = [each.recovery for each in mornings.values() if each.had_it]
    without = [each.recovery for each in mornings.values() if not each.had_it]
    if min(len(with_it), len(without)) < LEAST_DAYS_EACH_WAY:
        return None
    spread = pstdev([*with_it, *without])
    if not spread:
        return None
    share = len(with_it) / len(mornings)
    mean = fmean([*with_it, *without])
    runs = days_per_independent_day(
        {day: each.had_it - share for day, each in mornings.items()},
        {day: each.recovery - mean for day, each in mornings.items()},
    )
    # The spread is that of all days together, since a few can look alike by chance.
    error = spread * math.sqrt(runs * (1 / len(with_it) + 1 / len(without)))
    sides = Side(len(with_it), fmean(with_it)), Side(len(without), fmean(without))
    return Habit(name, title, *sides, error, math.sqrt(share * (1 - share)) / spread)
