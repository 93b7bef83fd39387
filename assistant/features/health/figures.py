"""One measure over some days as one figure, in a sentence. No model ever works such a figure out."""

from collections.abc import Callable
from datetime import date
from statistics import fmean
from typing import NamedTuple

from assistant.base.clock import date_text, period_name
from assistant.base.text import count_text
from assistant.base.trend import Trend
from assistant.core.files.sheets import folded
from assistant.core.language.stems import stem
from assistant.features.health.days import DAY, Days, Exercise, HealthDay, Sport, sport_of
from assistant.features.health.measures import Measure
from assistant.features.health.units import Units

USUAL_DAYS = 30  # before a period, for the user's own baseline
FEWEST_FOR_A_BASELINE = 5  # of those days
CHARTED_UP_TO_A_DAY = 14
DAYS_OF_THE_WEEK = {
    "weekdays": range(5),
    "weekends": (5, 6),
    "mondays": (0,),
    "tuesdays": (1,),
    "wednesdays": (2,),
    "thursdays": (3,),
    "fridays": (4,),
    "saturdays": (5,),
    "sundays": (6,),
}
Values = dict[date, float]
Combine = Callable[[list[float]], float]


def values_in(days: Days, measure: Measure, sport: str = "", combine: Combine = sum) -> Values:
    """In order. A day that lacks the measure is missing. `combine` makes one figure of a day's workouts."""
    values = {day.date: _value_of(day, measure, sport, combine) for day in days.values()}
    return {day: value for day, value in values.items() if value is not None}


def _value_of(day: HealthDay, measure: Measure, sport: str, combine: Combine) -> float | None:
    if measure.of_day:
        return measure.of_day(day)
    assert measure.of_workout
    known = [value for value in map(measure.of_workout, workouts_of(day, sport)) if value is not None]
    return combine(known) if known else None


def workouts_of(day: HealthDay, sport: str) -> list[Exercise]:
    return [workout for workout in day.workouts if _is_of_sport(workout, sport)] if sport else day.exercise


def _is_of_sport(workout: Exercise, sport: str) -> bool:
    """Running and walking are known in each of WHOOP's languages."""
    if sport_of(sport) in (Sport.RUN, Sport.WALK):
        return workout.sport is sport_of(sport)
    return stem(folded(sport)) in folded(workout.name)


def between(values: Values, first: date, last: date) -> Values:
    return {day: value for day, value in values.items() if first <= day <= last}


def only_on(weekdays: str, values: Values) -> Values:
    """Those of the days that `weekdays` names, such as "weekends". All of them, where it names none."""
    numbers = DAYS_OF_THE_WEEK.get(weekdays, range(7))
    return {day: value for day, value in values.items() if day.weekday() in numbers}


def usual_before(values: Values, day: date) -> list[float]:
    """Empty where there are too few to call anything usual."""
    earlier = list(between(values, day - USUAL_DAYS * DAY, day - DAY).values())
    return earlier if len(earlier) >= FEWEST_FOR_A_BASELINE else []


class Figures(NamedTuple):
    """Puts one measure's values into words. Some of them lie from `first` to `last`."""

    measure: Measure
    title: str
    values: Values  # also those before the period
    first: date
    last: date
    units: Units
    today: date

    @property
    def of_period(self) -> Values:
        return between(self.values, self.first, self.last)

    def sentence(self, aggregate: str) -> str:
        match aggregate:
            case "latest":
                return self._beside_the_usual(max(self.of_period))
            case "total" if self._has_a_total:
                return self._total()
            case "change" if self.measure.is_steady:
                return self._change()
            case "trend" | "change":
                return self._trend()
            case "best" | "worst" | "highest" | "lowest":
                return self._extreme(aggregate)
        return self._mean()

    def days_beyond(self, below: float | None, above: float | None) -> str:
        """On how many days the figure lay beyond a bound, which is in its stored unit."""
        values = self.of_period.values()
        beyond = list(values)
        sides = []
        if above is not None:
            beyond = [value for value in beyond if value > above]
            sides.append(f"over {self._words(above)}")
        if below is not None:
            beyond = [value for value in beyond if value < below]
            sides.append(f"under {self._words(below)}")
        days = count_text(len(values), "night" if self.measure.is_of_the_night else "day")
        bounds = " and ".join(sides)
        return f"Your {self.title} was {bounds} on {len(beyond)} of the {days} on record {self._period}."

    def against(self, first: date, last: date, aggregate: str) -> str:
        """The period beside another one."""
        other = self._replace(first=first, last=last)
        own_sentence = self._of_one_day(self.first) if self.first == self.last else self.sentence(aggregate)
        if not other.of_period:
            return f"{own_sentence} None is on record {other._period}."
        combine = sum if aggregate == "total" and self._has_a_total else fmean
        theirs = combine(other.of_period.values())
        way = self._beside(combine(self.of_period.values()), theirs)
        return f"{own_sentence} That is {way} the {self._words(theirs)} {other._period}."

    def chart(self) -> Trend | None:
        """One day stands beside the two weeks that led up to it."""
        first = self.first if self.first < self.last else self.last - (CHARTED_UP_TO_A_DAY - 1) * DAY
        shown = between(self.values, first, self.last)
        if len(shown) < 2:
            return None
        scaled = {day: self.measure.on_chart(value, self.units) for day, value in shown.items()}
        words = {scaled[day]: self._words(value) for day, value in shown.items()}
        bars_up_to = 1 if self.measure.of_workout else None
        return Trend(
            self.title, [scaled], lambda value: words.get(value, f"{value:.1f}"), first, self.last, bars_up_to
        )

    @property
    def _has_a_total(self) -> bool:
        return self.measure.adds_up or self.measure.of_workout is not None

    def _words(self, value: float) -> str:
        return self.measure.in_words(value, self.units)

    def _on(self, day: date) -> str:
        return "today" if day == self.today else f"on {date_text(day, with_year=day.year != self.today.year)}"

    @property
    def _period(self) -> str:
        if self.first == self.last:
            return self._on(self.first)
        name = period_name(self.first, self.last, self.today)
        return f"from {name}" if " to " in name else f"in {name}"

    def _of_one_day(self, day: date) -> str:
        when = "last night" if day == self.today and self.measure.is_of_the_night else self._on(day)
        return f"Your {self.title} was {self._words(self.values[day])} {when}."

    def _beside_the_usual(self, day: date) -> str:
        text = self._of_one_day(day)
        usual = usual_before(self.values, day)
        return f"{text} Your usual is {self._words(fmean(usual))}." if usual and self.measure.of_day else text

    def _mean(self) -> str:
        values = self.of_period
        mean = self._words(fmean(values.values()))
        return (
            f"Your {self.title} was {mean} on average {self._period}, over {count_text(len(values), 'day')}."
        )

    def _total(self) -> str:
        values = self.of_period
        total = self._words(sum(values.values()))
        days = f", on {count_text(len(values), 'day')}" if self.first < self.last else ""
        return f"Your {self.title} came to {total} {self._period}{days}."

    def _extreme(self, aggregate: str) -> str:
        """Where nobody could say what is better, the answer gives both ends."""
        ways = {"best": self.measure.better, "worst": -self.measure.better, "highest": 1, "lowest": -1}
        if not ways[aggregate]:
            return f"{self._extreme('highest')} {self._extreme('lowest')}"
        values = self.of_period
        extreme = self._words(max(values.values(), key=lambda value: value * ways[aggregate]))
        *earlier, day = [each for each, value in values.items() if self._words(value) == extreme]
        ties = f", and on {count_text(len(earlier), 'earlier day')}" if earlier else ""
        return f"Your {aggregate} {self.title} {self._period} was {extreme}, {self._on(day)}{ties}."

    def _change(self) -> str:
        values = self.of_period
        first, last = min(values), max(values)
        if first == last:
            return f"{self._of_one_day(last)} It is the only one on record {self._period}."
        ends = f"from {self._words(values[first])} {self._on(first)}"
        ends += f" to {self._words(values[last])} {self._on(last)}"
        if self._words(values[first]) == self._words(values[last]):
            return f"Your {self.title} has not changed, {ends}."
        by = self._words(abs(values[last] - values[first]))
        return f"Your {self.title} {'fell' if values[last] < values[first] else 'rose'} by {by}, {ends}."

    def _trend(self) -> str:
        if self.measure.of_workout:
            return self._trend_of_totals()
        usual = usual_before(self.values, self.first)
        if not usual:
            return f"{self._mean()} There are too few days before that to compare it with."
        way = self._beside(fmean(self.of_period.values()), fmean(usual))
        return (
            f"{self._mean()} That is {way} the {self._words(fmean(usual))} of the {USUAL_DAYS} days before."
        )

    def _trend_of_totals(self) -> str:
        length = self.last - self.first + DAY
        before = sum(between(self.values, self.first - length, self.first - DAY).values())
        way = self._beside(sum(self.of_period.values()), before)
        days = count_text(length.days, "day")
        return f"{self._total()} That is {way} the {self._words(before)} of the {days} before."

    def _beside(self, value: float, other: float) -> str:
        if self._words(value) == self._words(other):
            return "level with"
        return "above" if value > other else "below"
