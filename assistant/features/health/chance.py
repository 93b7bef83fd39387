"""How far a figure over some days may be off by chance."""

from collections.abc import Mapping
from datetime import date, timedelta
from statistics import NormalDist

Series = Mapping[date, float]
FALSE_ALARMS = 0.04  # for all that is tried together; under 5%, since the intervals are approximations
LAGS = range(1, 8)  # the days over which one day may carry over to another


def standard_errors_for(tried: int) -> float:
    """How far an interval reaches, where so many things are tried (Bonferroni)."""
    return NormalDist().inv_cdf(1 - FALSE_ALARMS / max(tried, 1) / 2)


def days_per_independent_day(one: Series, other: Series) -> float:
    """Good and bad days come in runs (Bartlett's formula). Both series must vary around zero."""
    return 1 + 2 * sum(_autocorrelation(one, lag) * _autocorrelation(other, lag) for lag in LAGS)


def _autocorrelation(series: Series, lag: int) -> float:
    """How much a day is like the one `lag` days later. A negative likeness counts as none."""
    later = timedelta(days=lag)
    products = sum(value * series.get(day + later, 0) for day, value in series.items())
    squares = sum(value * value for value in series.values())
    return max(products / squares, 0)
