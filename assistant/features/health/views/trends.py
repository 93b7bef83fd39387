"""A grid of cards, with a chart for each thing that was measured."""

from datetime import date
from functools import partial
from statistics import fmean

from PySide6.QtWidgets import QGridLayout, QWidget

from assistant.base.trend import DailyValues, Trend
from assistant.features.health.days import Days
from assistant.features.health.plan import zone_of
from assistant.features.health.units import Units, hours_text
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row
from assistant.ui.widgets.trend_chart import TrendChart

COLUMNS = 2


def trend_cards(days: Days, first: date, last: date, units: Units) -> QWidget:
    """The charts of the days from `first` to `last`."""
    measured = [trend for trend in _trends(days, first, last, units) if trend.series[0]]
    if not measured:
        return label("Nothing was measured in this time.", "muted")
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(16)
    for index, trend in enumerate(measured):
        grid_row, grid_column = divmod(index, COLUMNS)
        grid.addWidget(_trend_card(trend), grid_row, grid_column)
        grid.setColumnStretch(grid_column, 1)
    return frame(grid)


def _trends(days: Days, first: date, last: date, units: Units) -> list[Trend]:
    trend = partial(Trend, first=first, last=last)
    shown_per_kg = units.weight(1)

    def series(figure: str, factor: float = 1) -> DailyValues:
        return {day.date: getattr(day, figure) * factor for day in days.values() if day.has(figure)}

    def sleep_text(hours: float) -> str:
        return hours_text(hours * 60)

    def weight_text(shown: float) -> str:
        return units.weight_text(shown / shown_per_kg)

    return [
        trend("Recovery", [series("recovery")], "{:.0f}%".format, bars_up_to=100, tint_of=zone_of),
        trend("Sleep", [series("sleep_minutes", 1 / 60)], sleep_text, bars_up_to=10),
        trend("HRV", [series("hrv_ms")], "{:.0f} ms".format),
        trend("Resting heart rate", [series("resting_heart_rate")], "{:.0f} bpm".format),
        trend("Strain", [series("strain")], "{:.1f}".format, bars_up_to=20),
        trend("Weight", [series("weight_kg", shown_per_kg)], weight_text),
        trend("Blood pressure", [series("systolic"), series("diastolic")], "{:.0f}".format),
        trend("Pulse", [series("pulse")], "{:.0f} bpm".format),
    ]


def _trend_card(trend: Trend) -> QWidget:
    top = row(label(trend.name, "strong", wrap=False), STRETCH, label(_mean_text(trend), "small", wrap=False))
    return frame(column(top, TrendChart(trend), margins=(16, 12, 16, 12)), "card")


def _mean_text(trend: Trend) -> str:
    text = "/".join(trend.in_words(fmean(values.values())) for values in trend.series if values)
    if len(trend.series) > 1:  # only blood pressure has two
        text += " mmHg"
    if len(trend.series[0]) > 1:
        text += " on average"
    return text
