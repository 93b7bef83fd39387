"""Each figure that a question can ask for: where a day has it, and how it is written."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import NamedTuple

from assistant.base.text import count_text
from assistant.features.health.days import Exercise, HealthDay
from assistant.features.health.records import KG_PER_LB
from assistant.features.health.units import METERS_PER_MILE, Units, hours_text

KILOJOULES_A_KILOCALORIE = 4.184
# The units in which a question may give an amount, each as so many of the stored unit.
_AS_STORED = {"own": 1}
_IN_MINUTES = {"hours": 60, "minutes": 1}
_IN_KG = {"kg": 1, "lb": KG_PER_LB}
_IN_METERS = {"km": 1000, "miles": METERS_PER_MILE}
InWords = Callable[[float, Units], str]


class Measure(NamedTuple):
    """One figure a day. Those of workouts add up, and can be asked for one sport."""

    title: str
    in_words: InWords
    of_day: Callable[[HealthDay], float | None] | None = None
    of_workout: Callable[[Exercise], float | None] | None = None
    better: int = 0  # 1 where more is better, -1 where less is, and 0 where nobody could say
    adds_up: bool = False  # over days
    is_of_the_night: bool = False
    is_steady: bool = False  # from day to day, so that two single days tell how it has changed
    on_chart: Callable[[float, Units], float] = lambda value, _: value  # in the unit of its words
    said_in: Mapping[str, float] = {}


def _number(template: str) -> InWords:
    return lambda value, _: template.format(value)


def _hours(minutes: float, _: Units) -> str:
    return hours_text(minutes)


def _daily(title: str, figure: str, template: str, better: int = 0) -> Measure:
    return Measure(title, _number(template), attrgetter(figure), better=better, said_in=_AS_STORED)


def _of_sleep(title: str, figure: str, better: int = 1, *, is_of_the_night: bool = True) -> Measure:
    return Measure(
        title,
        _hours,
        attrgetter(figure),
        better=better,
        adds_up=True,
        is_of_the_night=is_of_the_night,
        on_chart=lambda minutes, _: minutes / 60,
        said_in=_IN_MINUTES,
    )


def _mass(title: str, figure: str) -> Measure:
    return Measure(
        title,
        lambda kg, units: units.weight_text(kg),
        attrgetter(figure),
        on_chart=lambda kg, units: units.weight(kg),
        said_in=_IN_KG,
        is_steady=True,
    )


def _zone(number: int) -> Measure:
    return Measure(
        f"time in zone {number}", _hours, of_workout=lambda workout: workout.zone_minutes[number - 1]
    )


def _kilocalories(day: HealthDay) -> float | None:
    return None if day.kilojoule is None else day.kilojoule / KILOJOULES_A_KILOCALORIE


def _workouts(count: float, _: Units) -> str:
    return count_text(int(count), "workout") if count == int(count) else f"{count:.1f} workouts"


MEASURES = {
    "sleep": _of_sleep("sleep", "sleep_minutes"),
    "deep_sleep": _of_sleep("deep sleep", "deep_sleep_minutes"),
    "rem_sleep": _of_sleep("REM sleep", "rem_sleep_minutes"),
    "light_sleep": _of_sleep("light sleep", "light_sleep_minutes", better=0),
    "awake": _of_sleep("time awake in bed", "awake_minutes", better=-1),
    "in_bed": _of_sleep("time in bed", "in_bed_minutes", better=0),
    "naps": _of_sleep("napping", "nap_minutes", better=0, is_of_the_night=False),
    "sleep_need": _of_sleep("need of sleep", "sleep_need_minutes", better=0),
    "sleep_debt": _of_sleep("sleep debt", "sleep_debt_minutes", better=-1, is_of_the_night=False),
    "sleep_performance": _daily("sleep performance", "sleep_performance", "{:.0f}%", 1),
    "sleep_efficiency": _daily("sleep efficiency", "sleep_efficiency", "{:.0f}%", 1),
    "sleep_consistency": _daily("sleep consistency", "sleep_consistency", "{:.0f}%", 1),
    "respiratory_rate": _daily("respiratory rate", "respiratory_rate", "{:.1f} breaths a minute"),
    "recovery": _daily("recovery", "recovery", "{:.0f}%", 1),
    "hrv": _daily("HRV", "hrv_ms", "{:.0f} ms", 1),
    "resting_heart_rate": _daily("resting heart rate", "resting_heart_rate", "{:.0f} bpm", -1),
    "spo2": _daily("blood oxygen", "spo2", "{:.1f}%", 1),
    "skin_temperature": Measure(
        "skin temperature",
        lambda celsius, units: units.temperature_text(celsius),
        attrgetter("skin_celsius"),
        on_chart=lambda celsius, units: units.temperature(celsius),
    ),
    "strain": _daily("strain", "strain", "{:.1f}"),
    "calories": Measure(
        "energy burned", _number("{:,.0f} kcal"), _kilocalories, adds_up=True, said_in=_AS_STORED
    ),
    "heart_rate": _daily("heart rate over the day", "average_heart_rate", "{:.0f} bpm"),
    "max_heart_rate": _daily("peak heart rate", "max_heart_rate", "{:.0f} bpm"),
    "workouts": Measure("training", _workouts, of_workout=lambda _: 1),
    "workout_time": Measure(
        "training time", _hours, of_workout=attrgetter("minutes"), better=1, said_in=_IN_MINUTES
    ),
    "distance": Measure(
        "distance",
        lambda meters, units: units.distance_text(meters),
        of_workout=attrgetter("meters"),
        better=1,
        on_chart=lambda meters, units: units.distance(meters),
        said_in=_IN_METERS,
    ),
    "climb": Measure("climb", _number("{:,.0f} m"), of_workout=attrgetter("climb_meters"), better=1),
    **{f"zone_{number}": _zone(number) for number in range(1, 6)},
    "weight": _mass("weight", "weight_kg"),
    "body_fat": _daily("body fat", "fat_percent", "{:.1f}%")._replace(is_steady=True),
    "fat_mass": _mass("fat mass", "fat_kg"),
    "muscle_mass": _mass("muscle mass", "muscle_kg"),
    "bone_mass": _mass("bone mass", "bone_kg"),
    "hydration": _mass("body water", "water_kg"),
    "blood_pressure": _daily("systolic pressure", "systolic", "{:.0f} mmHg"),
    "pulse": _daily("pulse", "pulse", "{:.0f} bpm"),
}
