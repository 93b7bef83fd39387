"""Puts days and plans into words, for the tools and the command line."""

from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

from assistant.base.clock import clock_text, date_text, short_date
from assistant.base.text import count_text, one_line
from assistant.features.health.days import Exercise, HealthDay, values_of
from assistant.features.health.plan import HealthPlan, zone_of
from assistant.features.health.units import Units, hours_text

DAYS_LISTED = 31


def plan_lines(plan: HealthPlan) -> list[str]:
    actions = [f"• {advice.text}. {advice.why}" for advice in plan.actions]
    return [plan.headline, *plan.notes, *actions, *plan.goal_lines]


def day_text(day: HealthDay, topic: str, units: Units) -> str:
    """One day's figures on a topic, or on "all". It is empty where the day has none."""
    texts = {
        "recovery": _if_known(day.recovery, lambda score: f"recovery {score:.0f}% ({zone_of(score)})"),
        "hrv": _if_known(day.hrv_ms, "HRV {:.0f} ms".format),
        "resting_heart_rate": _if_known(day.resting_heart_rate, "resting heart rate {:.0f} bpm".format),
        "sleep": _sleep_text(day),
        "strain": _strain_text(day),
        "workouts": ", ".join(workout_text(workout, units) for workout in day.exercise),
        "weight": _if_known(day.weight_kg, units.weight_text),
        "blood_pressure": _heart_text(day),
    }
    if topic == "all":
        return _joined("; ", texts.values())
    if topic == "recovery":
        return _joined("; ", [texts["recovery"], texts["hrv"]])
    return texts[topic]


def period_text(days: Sequence[HealthDay], topic: str, units: Units) -> tuple[str, str]:
    """A summary, and a line for each of the last days. Both are empty where no day has the topic."""
    known = [day for day in days if day_text(day, topic, units)]
    if not known:
        return "", ""
    if len(known) == 1:
        (day,) = known
        return f"{date_text(day.date, with_year=False)}: {day_text(day, topic, units)}.", ""
    lines = [f"{short_date(day.date)}: {day_text(day, topic, units)}" for day in known[-DAYS_LISTED:]]
    if len(known) > DAYS_LISTED:
        lines.insert(0, f"The last {DAYS_LISTED} of {len(known):,} days:")
    summary = _summary(known, topic, units) or f"{count_text(len(known), 'day')} with a part of it."
    return summary, "\n".join(lines)


def _if_known(value: float | None, in_words: Callable[[float], str]) -> str:
    return "" if value is None else in_words(value)


def _joined(separator: str, texts: Iterable[str]) -> str:
    return separator.join(text for text in texts if text)


def _sleep_text(day: HealthDay) -> str:
    parts = []
    if day.sleep_minutes is not None:
        parts.append(f"slept {hours_text(day.sleep_minutes)}")
        if day.woke:
            parts.append(f"woke at {clock_text(day.woke)}")
    if day.nap_minutes is not None:
        parts.append(f"napped {hours_text(day.nap_minutes)}")
    return ", ".join(parts)


def _strain_text(day: HealthDay) -> str:
    if day.strain is None:
        return ""
    text = f"strain {day.strain:.1f}"
    return text if day.is_over else f"{text} so far"


def workout_text(workout: Exercise, units: Units) -> str:
    extent = hours_text(workout.minutes)
    if workout.meters:
        extent += f", {units.distance_text(workout.meters)}"
    return f"{one_line(workout.name, 40)} ({extent})"


def _heart_text(day: HealthDay) -> str:
    parts = []
    if day.systolic is not None:
        parts.append(_pressure_text(day.systolic, day.diastolic))
    if day.pulse is not None:
        parts.append(f"pulse {day.pulse:.0f}")
    return ", ".join(parts)


def _pressure_text(systolic: float, diastolic: float | None) -> str:
    lower = f"{diastolic:.0f}" if diastolic else "?"
    return f"{systolic:.0f}/{lower} mmHg"


def _summary(days: list[HealthDay], topic: str, units: Units) -> str:
    texts = {
        "recovery": _mean_text(days, "recovery", "Recovery was {:.0f}%".format),
        "hrv": _mean_text(days, "hrv_ms", "HRV was {:.0f} ms".format),
        "resting_heart_rate": _mean_text(
            days, "resting_heart_rate", "Resting heart rate was {:.0f} bpm".format
        ),
        "sleep": _mean_text(days, "sleep_minutes", _nightly_sleep_text, "night"),
        "strain": _mean_text(days, "strain", "Strain was {:.1f}".format),
        "workouts": _workouts_summary(days),
        "weight": _weight_summary(days, units),
        "blood_pressure": _pressure_summary(days),
    }
    return _joined(" ", texts.values()) if topic == "all" else texts[topic]


def _mean_text(
    days: list[HealthDay], figure: str, in_words: Callable[[float], str], noun: str = "day"
) -> str:
    values = values_of(days, figure)
    if not values:
        return ""
    return f"{in_words(fmean(values))} on average, over {count_text(len(values), noun)}."


def _nightly_sleep_text(minutes: float) -> str:
    return f"You slept {hours_text(minutes)} a night"


def _workouts_summary(days: list[HealthDay]) -> str:
    lengths = []
    for day in days:
        lengths += [workout.minutes for workout in day.exercise]
    if not lengths:
        return ""
    return f"{count_text(len(lengths), 'workout')}, {hours_text(sum(lengths))} in all."


def _weight_summary(days: list[HealthDay], units: Units) -> str:
    weights = [units.weight_text(weight) for weight in values_of(days, "weight_kg")]
    if not weights:
        return ""
    if len(weights) == 1:
        return f"You weighed {weights[0]}."
    return f"Your weight went from {weights[0]} to {weights[-1]}."


def _pressure_summary(days: list[HealthDay]) -> str:
    diastolics = values_of(days, "diastolic")
    diastolic = fmean(diastolics) if diastolics else None

    def in_words(systolic: float) -> str:
        return f"Blood pressure was {_pressure_text(systolic, diastolic)}"

    return _mean_text(days, "systolic", in_words)
