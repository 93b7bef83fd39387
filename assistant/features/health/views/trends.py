"""A grid of cards, with a chart for each thing that was measured."""

from collections.abc import Callable
from datetime import date
from functools import partial
from statistics import fmean

from PySide6.QtWidgets import QGridLayout, QWidget

from assistant.base.trend import DailyValues, Trend, TrendPart
from assistant.features.health.baseline import BASELINE_DAYS, usual_of
from assistant.features.health.days import Days, HealthDay, days_up_to, values_of
from assistant.features.health.plan import zone_of
from assistant.features.health.units import Units, hours_text
from assistant.features.health.views.shares import SLEEP_STAGES, ZONE_TINTS, legend
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row
from assistant.ui.widgets.trend_chart import TrendChart

COLUMNS = 2


def trend_cards(
    days: Days, first: date, last: date, units: Units, open_day: Callable[[date], object]
) -> QWidget:
    """The charts of the days from `first` to `last`. `days` also holds the weeks that tell what is usual."""
    measured = [trend for trend in _trends(days, first, last, units) if trend.series[0]]
    if not measured:
        return label("Nothing was measured in this time.", "muted")
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(16)
    for index, trend in enumerate(measured):
        grid_row, grid_column = divmod(index, COLUMNS)
        grid.addWidget(_trend_card(trend, open_day), grid_row, grid_column)
        grid.setColumnStretch(grid_column, 1)
    return frame(grid)


def _trends(days: Days, first: date, last: date, units: Units) -> list[Trend]:
    trend = partial(Trend, first=first, last=last)
    shown = [day for day in days.values() if day.date >= first]
    recent = days_up_to(days, last, BASELINE_DAYS)
    shown_per_kg = units.weight(1)

    def series(figure: str, in_shown_unit: Callable[[float], float] = float) -> DailyValues:
        return {day.date: in_shown_unit(getattr(day, figure)) for day in shown if day.has(figure)}

    def against_usual(
        name: str, figure: str, template: str, in_shown_unit: Callable[[float], float] = float
    ) -> Trend:
        usual = usual_of([in_shown_unit(value) for value in values_of(recent, figure)])
        band = (usual.low, usual.high) if usual else None
        return trend(name, [series(figure, in_shown_unit)], template.format, usual=band)

    def sleep_text(hours: float) -> str:
        return hours_text(hours * 60)

    def weight_text(weight: float) -> str:
        return units.weight_text(weight / shown_per_kg)

    stages = [TrendPart(name, tint, series(figure, _in_hours)) for name, figure, tint in SLEEP_STAGES]
    stages = [stage for stage in stages if stage.values]
    workouts = {day.date: sum(workout.minutes for workout in day.exercise) for day in shown if day.exercise}
    degrees = "{:.1f} °F" if units.is_imperial else "{:.1f} °C"
    return [
        trend("Recovery", [series("recovery")], "{:.0f}%".format, bars_up_to=100, tint_of=zone_of),
        trend("Sleep", [series("sleep_minutes", _in_hours)], sleep_text, bars_up_to=10, parts=stages),
        against_usual("HRV", "hrv_ms", "{:.0f} ms"),
        against_usual("Resting heart rate", "resting_heart_rate", "{:.0f} bpm"),
        trend("Strain", [series("strain")], "{:.1f}".format, bars_up_to=20),
        trend("Workouts", [workouts], hours_text, bars_up_to=60, parts=_zones_of(shown)),
        against_usual("Blood oxygen (SpO2)", "spo2", "{:.1f}%"),
        against_usual("Skin temperature", "skin_celsius", degrees, units.temperature),
        trend("Weight", [series("weight_kg", units.weight)], weight_text),
        trend("Blood pressure", [series("systolic"), series("diastolic")], "{:.0f}".format),
        trend("Pulse", [series("pulse")], "{:.0f} bpm".format),
    ]


def _in_hours(minutes: float) -> float:
    return minutes / 60


def _zones_of(days: list[HealthDay]) -> list[TrendPart]:
    """Each day's minutes in each heart-rate zone. There are none where no workout has zones."""
    zones = []
    for index, tint in enumerate(ZONE_TINTS):
        minutes = {
            day.date: sum(workout.zone_minutes[index] or 0 for workout in day.exercise)
            for day in days
            if day.exercise
        }
        zones.append(TrendPart(f"Zone {index + 1}", tint, minutes))
    return zones if any(any(zone.values.values()) for zone in zones) else []


def _trend_card(trend: Trend, open_day: Callable[[date], object]) -> QWidget:
    top = row(label(trend.name, "strong", wrap=False), STRETCH, label(_mean_text(trend), "small", wrap=False))
    chart = TrendChart(trend)
    chart.offer_days(open_day)
    keys = [(part.name, part.tint) for part in trend.parts]
    if trend.usual:
        low, high = trend.usual
        keys.append((f"Usually {trend.in_words(low)} to {trend.in_words(high)}", "accent_soft"))
    return frame(column(top, chart, legend(keys), STRETCH, gap=4, margins=(16, 12, 16, 12)), "card")


def _mean_text(trend: Trend) -> str:
    text = "/".join(trend.in_words(fmean(values.values())) for values in trend.series if values)
    if len(trend.series) > 1:  # only blood pressure has two
        text += " mmHg"
    if len(trend.series[0]) > 1:
        text += " on average"
    return text
