"""Which of sleep, recovery, mood and focus go together. It reads no clock and no database."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from statistics import NormalDist, StatisticsError, correlation, fmean

Series = Mapping[date, float]
PAIRS = (
    ("sleep", "mood"),
    ("sleep", "focus"),
    ("recovery", "mood"),
    ("recovery", "focus"),
    ("mood", "focus"),
)
LOOKS_BACK, LEAST_DAYS = 90, 20
FALSE_ALARMS = 0.04  # for all pairs together; under 5%, since the interval is an approximation
RANK_VARIANCE = 1.06  # of Fisher's z, where it is taken of ranks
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
    first: str
    second: str
    days: int
    strength: float = 0  # from -1 to 1
    interval: tuple[float, float] | None = None  # None where it was not tried

    @property
    def is_clear(self) -> bool:
        return self.interval is not None and not self.interval[0] <= 0 <= self.interval[1]

    @property
    def title(self) -> str:
        return f"{self.first.capitalize()} and {self.second}"

    @property
    def finding(self) -> str:
        if self.interval is None:
            return (
                f"{self.title}: "
                f"{'not enough days yet' if self.days < LEAST_DAYS else 'one of them never varied'}"
            )
        if not self.is_clear:
            return f"{self.title}: no clear link"
        return (
            f"{_MORE[self.first].capitalize()} went with "
            f"{(_MORE if self.strength > 0 else _LESS)[self.second]}"
        )

    @property
    def sentence(self) -> str:
        return f"{self.finding} ({self.figures})."

    @property
    def figures(self) -> str:
        if self.interval is None:
            return f"{self.days} of {LEAST_DAYS} days" if self.days < LEAST_DAYS else f"{self.days} days"
        return (
            f"{self.days} days; correlation {self.strength:.2f}, likely "
            f"{self.interval[0]:.2f} to {self.interval[1]:.2f}"
        )


def _ranks(values: Sequence[float]) -> list[float]:
    rank, seen = {}, 0
    for value, same in groupby(sorted(values)):
        count = len(list(same))
        rank[value], seen = seen + (count + 1) / 2, seen + count
    return [rank[each] for each in values]


def _unusual(series: Series, days: Sequence[date]) -> dict[date, float]:
    """Ranks, less what is usual on a weekday or at a weekend: weekends alone would link sleep and focus."""
    ranks = dict(zip(days, _ranks([series[each] for each in days]), strict=True))
    kinds = {each.weekday() >= 5 for each in days}
    usual = {kind: fmean(it for day, it in ranks.items() if (day.weekday() >= 5) == kind) for kind in kinds}
    return {day: rank - usual[day.weekday() >= 5] for day, rank in ranks.items()}


def _carry_over(series: Series, lag: int) -> float:
    later = timedelta(days=lag)
    pairs = sum(value * series.get(day + later, 0) for day, value in series.items())
    return max(pairs / sum(each * each for each in series.values()), 0)


def _measured(first: Series, second: Series, days: Sequence[date]) -> tuple[float, float] | None:
    """The correlation, and the standard error of its z."""
    one, other = _unusual(first, days), _unusual(second, days)
    try:
        strength = correlation(list(one.values()), list(other.values()))
    except StatisticsError:
        return None
    # Good and bad days come in runs, so there are fewer independent ones (Bartlett's formula).
    independent = len(days) / (
        1 + 2 * sum(_carry_over(one, lag) * _carry_over(other, lag) for lag in range(1, 8))
    )
    return strength, math.sqrt(RANK_VARIANCE / max(independent - 4, 1))


def connections(series: Mapping[str, Series]) -> list[Connection]:
    """The clear ones first. The intervals are widened for the number of pairs tried (Bonferroni)."""
    shared = {pair: sorted(series[pair[0]].keys() & series[pair[1]].keys()) for pair in PAIRS}
    tried = {
        pair: measured
        for pair, days in shared.items()
        if len(days) >= LEAST_DAYS and (measured := _measured(series[pair[0]], series[pair[1]], days))
    }
    reach, found = NormalDist().inv_cdf(1 - FALSE_ALARMS / max(len(tried), 1) / 2), []
    for pair, days in shared.items():
        strength, error = tried.get(pair, (0, 0))
        z = math.atanh(max(min(strength, 0.9999), -0.9999))
        interval = (math.tanh(z - reach * error), math.tanh(z + reach * error)) if pair in tried else None
        found.append(Connection(*pair, len(days), strength, interval))
    return sorted(found, key=lambda it: (not it.is_clear, it.interval is None))
