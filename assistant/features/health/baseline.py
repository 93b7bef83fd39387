"""What is usual for the user, to set a day or a week against."""

from collections.abc import Sequence
from datetime import date
from statistics import fmean, median, quantiles
from typing import NamedTuple

from assistant.features.health.days import DAY, Days, days_up_to, values_of
from assistant.features.health.units import hours_text

BASELINE_DAYS = 60
LEAST_VALUES = 7
LEAST_DAYS_OF_A_WEEK = 3
# A week that is nearer to the usual than this is called the same.
SAME_SLEEP_MINUTES = 10
SAME_RECOVERY = 3


class Usual(NamedTuple):
    """The median of some values, and the range that holds eight in ten of them."""

    low: float
    middle: float
    high: float


def usual_of(values: Sequence[float]) -> Usual | None:
    """None where there are too few values to tell."""
    if len(values) < LEAST_VALUES:
        return None
    tenths = quantiles(values, n=10, method="inclusive")
    return Usual(tenths[0], median(values), tenths[-1])


def usual_before(days: Days, day: date, figure: str) -> Usual | None:
    """What the attribute named `figure` usually was in the weeks before this day."""
    return usual_of(values_of(days_up_to(days, day - DAY, BASELINE_DAYS), figure))


def week_lines(days: Days, monday: date) -> list[str]:
    """A line each for the week's sleep and recovery, where enough of its days have them."""
    week = days_up_to(days, monday + 6 * DAY, 7)
    before = days_up_to(days, monday - DAY, BASELINE_DAYS)
    lines = []
    nights = values_of(week, "sleep_minutes")
    if len(nights) >= LEAST_DAYS_OF_A_WEEK:
        beside = _sleep_beside(fmean(nights), values_of(before, "sleep_minutes"))
        lines.append(f"You slept {hours_text(fmean(nights))} a night{beside}.")
    recoveries = values_of(week, "recovery")
    if len(recoveries) >= LEAST_DAYS_OF_A_WEEK:
        beside = _recovery_beside(fmean(recoveries), values_of(before, "recovery"))
        lines.append(f"Recovery averaged {fmean(recoveries):.0f}%{beside}.")
    return lines


def _sleep_beside(minutes: float, earlier: Sequence[float]) -> str:
    if len(earlier) < LEAST_VALUES:
        return ""
    difference = minutes - fmean(earlier)
    if abs(difference) < SAME_SLEEP_MINUTES:
        return ", as usual"
    return f", {hours_text(abs(difference))} {'more' if difference > 0 else 'less'} than usual"


def _recovery_beside(recovery: float, earlier: Sequence[float]) -> str:
    if len(earlier) < LEAST_VALUES:
        return ""
    if abs(recovery - fmean(earlier)) < SAME_RECOVERY:
        return ", as usual"
    return f", against your usual {fmean(earlier):.0f}%"
