"""Days and plans as text, for the tools and the command line."""

from collections.abc import Callable, Sequence
from datetime import date
from statistics import fmean

from assistant.base.clock import clock_text, date_text
from assistant.base.text import count_text, one_line
from assistant.features.health.days import Exercise, HealthDay, values_of
from assistant.features.health.plan import HealthPlan, zone_of
from assistant.features.health.units import Units, hours_text

DAYS_LISTED = 31
# The value that each topic needs, and what to call it.
TOPICS = {
    "all": ("", "health data"),
    "sleep": ("sleep_minutes", "sleep"),
    "recovery": ("recovery", "recovery"),
    "hrv": ("hrv_ms", "HRV"),
    "resting_heart_rate": ("resting_heart_rate", "resting heart rate"),
    "strain": ("strain", "strain"),
    "workouts": ("exercise", "workout"),
    "weight": ("weight_kg", "weigh-in"),
    "blood_pressure": ("systolic", "blood pressure"),
}


def short_date(day: date, *, with_year: bool = False) -> str:
    weekday, number, month, year = date_text(day).split()
    return f"{weekday[:3]} {number} {month[:3]}{f' {year}' * with_year}"


def pressure_text(systolic: float, diastolic: float | None) -> str:
    return f"{systolic:.0f}/{f'{diastolic:.0f}' if diastolic else '?'} mmHg"


def _exercise(workout: Exercise, units: Units) -> str:
    distance = f", {units.distance_text(workout.meters)}" if workout.meters else ""
    return f"{one_line(workout.name, 40)} ({hours_text(workout.minutes)}{distance})"


def _parts(day: HealthDay, units: Units) -> dict[str, str]:
    def part(value: float | None, words: Callable[[float], str]) -> str:
        return "" if value is None else words(value)

    woke = f", woke at {clock_text(day.woke)}" if day.woke else ""
    nap = part(day.nap_minutes, lambda it: f"napped {hours_text(it)}")
    return {
        "recovery": part(day.recovery, lambda it: f"recovery {it:.0f}% ({zone_of(it)})"),
        "hrv": part(day.hrv_ms, lambda it: f"HRV {it:.0f} ms"),
        "resting_heart_rate": part(day.resting_heart_rate, lambda it: f"resting heart rate {it:.0f} bpm"),
        "sleep": ", ".join(
            filter(None, (part(day.sleep_minutes, lambda it: f"slept {hours_text(it)}{woke}"), nap))
        ),
        "strain": part(day.strain, lambda it: f"strain {it:.1f}{'' if day.is_over else ' so far'}"),
        "workouts": ", ".join(_exercise(each, units) for each in day.exercise),
        "weight": part(day.weight_kg, units.weight_text),
        "blood_pressure": ", ".join(
            filter(
                None,
                (
                    part(day.systolic, lambda it: pressure_text(it, day.diastolic)),
                    part(day.pulse, lambda it: f"pulse {it:.0f}"),
                ),
            )
        ),
    }


def day_text(day: HealthDay, topic: str, units: Units) -> str:
    parts = _parts(day, units)
    chosen = parts.values() if topic == "all" else [parts[topic], *[parts["hrv"]] * (topic == "recovery")]
    return "; ".join(filter(None, chosen))


def _summaries(days: list[HealthDay], units: Units) -> dict[str, str]:
    def mean(name: str, words: Callable[[float], str], noun: str = "day") -> str:
        values = values_of(days, name)
        return f"{words(fmean(values))} on average, over {count_text(len(values), noun)}." if values else ""

    weights, workouts = values_of(days, "weight_kg"), [it for each in days for it in each.exercise]
    pressures = values_of(days, "diastolic")
    return {
        "recovery": mean("recovery", lambda it: f"Recovery was {it:.0f}%"),
        "hrv": mean("hrv_ms", lambda it: f"HRV was {it:.0f} ms"),
        "resting_heart_rate": mean("resting_heart_rate", lambda it: f"Resting heart rate was {it:.0f} bpm"),
        "sleep": mean("sleep_minutes", lambda it: f"You slept {hours_text(it)} a night", "night"),
        "strain": mean("strain", lambda it: f"Strain was {it:.1f}"),
        "workouts": (
            f"{count_text(len(workouts), 'workout')}, "
            f"{hours_text(sum(it.minutes for it in workouts))} in all."
        )
        * bool(workouts),
        "weight": (
            f"Your weight went from {units.weight_text(weights[0])} to {units.weight_text(weights[-1])}."
        )
        if len(weights) > 1
        else "".join(f"You weighed {units.weight_text(each)}." for each in weights),
        "blood_pressure": mean(
            "systolic",
            lambda it: f"Blood pressure was {pressure_text(it, fmean(pressures) if pressures else None)}",
        ),
    }


def period_text(days: Sequence[HealthDay], topic: str, units: Units) -> tuple[str, str]:
    """A summary, and a line for each of the last days. Both are empty where no day has the topic."""
    known = [(each, text) for each in days if (text := day_text(each, topic, units))]
    if len(known) < 2:
        return "".join(f"{date_text(day.date, with_year=False)}: {text}." for day, text in known), ""
    summaries = _summaries([each for each, _ in known], units)
    lines = [f"{short_date(day.date)}: {text}" for day, text in known[-DAYS_LISTED:]]
    earlier = [f"The last {DAYS_LISTED} of {len(known):,} days:"] * (len(known) > DAYS_LISTED)
    summary = " ".join(filter(None, summaries.values() if topic == "all" else [summaries[topic]]))
    return summary or f"{count_text(len(known), 'day')} with a part of it.", "\n".join([*earlier, *lines])


def plan_lines(plan: HealthPlan) -> list[str]:
    return [plan.headline, *plan.notes, *(f"• {each.text}. {each.why}" for each in plan.actions)]
