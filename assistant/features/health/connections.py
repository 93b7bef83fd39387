"""Finds which of sleep, recovery, mood and focus go together. It reads no clock and no database."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from statistics import StatisticsError, correlation, fmean
from typing import NamedTuple

from assistant.features.health.chance import Series, days_per_independent_day, standard_errors_for
from assistant.features.health.days import is_weekend

PAIRS = (
    ("sleep", "mood"),
    ("sleep", "focus"),
    ("recovery", "mood"),
    ("recovery", "focus"),
    ("mood", "focus"),
)
LOOKS_BACK = 90  # days
LEAST_DAYS = 20  # with both values of a pair
RANK_VARIANCE = 1.06  # of Fisher's z, where it is taken of ranks
DEGREES_LOST = 4  # three to Fisher's z, and one to the weekends
STRONGEST = 0.9999  # a correlation of 1 has no finite z
CAVEAT = "That two things go together does not show that one causes the other."
_MORE = {
    "sleep": "longer sleep",
    "recovery": "higher recovery",
    "mood": "a brighter mood",
    "focus": "more focus time",
}
_LESS = {"mood": "a lower mood", "focus": "less focus time"}


@dataclass(frozen=True)
class Connection:
    """How strongly two series went together, and how sure that is."""

    first: str
    second: str
    days: int
    strength: float = 0  # from -1 to 1
    interval: tuple[float, float] | None = None  # None where it was not tried

    @property
    def is_clear(self) -> bool:
        """Whether the whole interval lies on one side of zero."""
        if self.interval is None:
            return False
        low, high = self.interval
        return low > 0 or high < 0

    @property
    def title(self) -> str:
        return f"{self.first.capitalize()} and {self.second}"

    @property
    def finding(self) -> str:
        """What was found, in words with no figures."""
        if not self.is_clear:
            return f"{self.title}: no clear link"
        effects = _MORE if self.strength > 0 else _LESS
        return f"{_MORE[self.first].capitalize()} went with {effects[self.second]}"

    @property
    def figures(self) -> str:
        """The numbers behind the finding."""
        assert self.interval
        low, high = self.interval
        return f"{self.days} days; correlation {self.strength:.2f}, likely {low:.2f} to {high:.2f}"

    @property
    def sentence(self) -> str:
        return f"{self.finding} ({self.figures})."


class _Correlation(NamedTuple):
    """A correlation of ranks, with the standard error of its Fisher's z."""

    strength: float
    error: float

    def interval(self, standard_errors: float) -> tuple[float, float]:
        z = math.atanh(max(min(self.strength, STRONGEST), -STRONGEST))
        reach = standard_errors * self.error
        return math.tanh(z - reach), math.tanh(z + reach)


def connections(series: Mapping[str, Series], others_tried: int = 0) -> list[Connection]:
    """A connection for each pair: the clear ones first, and those that could not be tried last."""
    shared_days = {}
    tried = {}
    for first, second in PAIRS:
        days = sorted(series[first].keys() & series[second].keys())
        shared_days[first, second] = len(days)
        if measured := _correlate(series[first], series[second], days):
            tried[first, second] = measured

    standard_errors = standard_errors_for(len(tried) + others_tried)
    result = []
    for pair, count in shared_days.items():
        if measured := tried.get(pair):
            result.append(Connection(*pair, count, measured.strength, measured.interval(standard_errors)))
        else:
            result.append(Connection(*pair, count))
    return sorted(result, key=lambda connection: (not connection.is_clear, connection.interval is None))


def _correlate(first: Series, second: Series, days: Sequence[date]) -> _Correlation | None:
    """None where the days are too few, or one of the series never varies."""
    if len(days) < LEAST_DAYS:
        return None
    one = _ranks_beyond_the_usual(first, days)
    other = _ranks_beyond_the_usual(second, days)
    try:
        strength = correlation(list(one.values()), list(other.values()))
    except StatisticsError:
        return None
    independent_days = len(days) / days_per_independent_day(one, other)
    return _Correlation(strength, math.sqrt(RANK_VARIANCE / max(independent_days - DEGREES_LOST, 1)))


def _ranks_beyond_the_usual(series: Series, days: Sequence[date]) -> dict[date, float]:
    """Ranks, less what is usual on a weekday or at a weekend: weekends alone would link sleep and focus."""
    ranks = dict(zip(days, _ranks([series[day] for day in days]), strict=True))
    by_kind_of_day: dict[bool, list[float]] = {}
    for day, rank in ranks.items():
        by_kind_of_day.setdefault(is_weekend(day), []).append(rank)
    usual = {kind: fmean(values) for kind, values in by_kind_of_day.items()}
    return {day: rank - usual[is_weekend(day)] for day, rank in ranks.items()}


def _ranks(values: Sequence[float]) -> list[float]:
    """Each value's place among them all, from 1. Equal values share the mean of their places."""
    rank_of = {}
    smaller = 0
    for value, equals in groupby(sorted(values)):
        count = len(list(equals))
        rank_of[value] = smaller + (count + 1) / 2
        smaller += count
    return [rank_of[value] for value in values]
