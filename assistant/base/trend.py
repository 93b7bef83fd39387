"""Numbers over days, as a chart shows them."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date

from msgspec import Struct

DailyValues = Mapping[date, float]


class Trend(Struct, frozen=True):
    """What one chart shows."""

    name: str
    series: Sequence[DailyValues]  # the first is not empty; blood pressure has a second
    in_words: Callable[[float], str]
    first: date
    last: date
    bars_up_to: float | None = None  # the least top of bars, which begin at zero; None draws lines
    tint_of: Callable[[float], str] | None = None  # where a bar's colour depends on its value
    parts: Sequence["TrendPart"] = ()  # into which each bar is divided, from the bottom up
    usual: tuple[float, float] | None = None  # the range that is shaded behind the values


class TrendPart(Struct, frozen=True):
    """One share of a trend's bars, such as deep sleep of all sleep."""

    name: str
    tint: str
    values: DailyValues
