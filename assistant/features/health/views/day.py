"""One day in detail: its night, its recovery and its workouts, each beside what is usual."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from statistics import median

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from assistant.base.clock import clock_text
from assistant.base.text import capitalised
from assistant.features.health.baseline import BASELINE_DAYS, Usual, usual_of
from assistant.features.health.days import DAY, Days, Exercise, HealthDay, days_up_to
from assistant.features.health.measures import MEASURES, Measure
from assistant.features.health.units import Units, hours_text
from assistant.features.health.views.shares import SLEEP_STAGES, ZONE_TINTS, SharesBar, legend
from assistant.ui.live import card
from assistant.ui.widgets.layout import STRETCH, Item, column, frame, label, row

OF_THE_NIGHT = ("sleep", "deep_sleep", "rem_sleep", "light_sleep", "awake", "naps")
OF_THE_BODY = ("recovery", "hrv", "resting_heart_rate", "spo2", "skin_temperature", "respiratory_rate")
OF_THE_DAY = ("strain", "calories", "weight", "body_fat", "blood_pressure", "pulse")
LEAST_WORKOUTS_ALIKE = 3


class DayDetails:
    """Builds the cards of one day. `days` also holds the weeks before it."""

    def __init__(self, days: Days, day: date, units: Units) -> None:
        self._day = days.get(day) or HealthDay(day)
        self._before = days_up_to(days, day - DAY, BASELINE_DAYS)
        self._units = units

    def cards(self) -> list[QWidget]:
        cards = [
            *self._card("The night", OF_THE_NIGHT, *self._stages()),
            *self._card("Recovery", OF_THE_BODY),
            *map(self._workout_card, self._day.workouts),
            *self._card("The day", OF_THE_DAY),
        ]
        return cards or [label("Nothing was measured on this day.", "muted")]

    def _card(self, title: str, keys: Sequence[str], *above: Item) -> Iterator[QWidget]:
        """There is none where none of these measures is known."""
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        rows = [cells for key in keys if (cells := self._cells(MEASURES[key]))]
        for row_number, cells in enumerate(rows):
            for column_number, cell in enumerate(cells):
                grid.addWidget(cell, row_number, column_number, Qt.AlignmentFlag.AlignLeft)
        for column_number, share in enumerate((3, 3, 5, 2)):
            grid.setColumnStretch(column_number, share)
        if rows:
            yield card(label(title, "heading"), *above, grid)

    def _cells(self, measure: Measure) -> list[QWidget]:
        assert measure.of_day
        value = measure.of_day(self._day)
        if value is None:
            return []
        earlier = [known for day in self._before if (known := measure.of_day(day)) is not None]
        usual = usual_of(earlier)

        def in_words(amount: float) -> str:
            return measure.in_words(amount, self._units)

        cells: list[QWidget] = [
            label(capitalised(measure.title), wrap=False),
            label(in_words(value), "strong", wrap=False),
        ]
        return cells + _beside_usual(value, usual, in_words) if usual else cells

    def _stages(self) -> list[Item]:
        day = self._day
        stages = [(name, tint, getattr(day, figure)) for name, figure, tint in SLEEP_STAGES]
        stages.append(("Awake", "outline", day.awake_minutes))
        if not day.deep_sleep_minutes:
            return []
        key = legend((name, tint) for name, tint, _ in stages)
        if day.woke:
            key.addWidget(label(f"Woke at {clock_text(day.woke)}", "small", wrap=False))
        return [SharesBar("Sleep stages", [(tint, minutes or 0) for _, tint, minutes in stages]), key]

    def _workout_card(self, workout: Exercise) -> QWidget:
        figures = [hours_text(workout.minutes)]
        if workout.meters:
            figures.append(self._units.distance_text(workout.meters))
        if workout.strain is not None:
            figures.append(f"strain {workout.strain:.1f}")
        title = label(workout.name, "heading", wrap=False)
        parts: list[Item] = [row(title, STRETCH, label(" · ".join(figures), "strong", wrap=False))]
        zones = [(tint, minutes or 0) for tint, minutes in zip(ZONE_TINTS, workout.zone_minutes, strict=True)]
        if any(minutes for _, minutes in zones):
            key = legend(
                (f"Zone {number}: {hours_text(minutes)}", tint)
                for number, (tint, minutes) in enumerate(zones, 1)
                if round(minutes)
            )
            parts += [SharesBar("Heart-rate zones", zones), key]
        if usual := self._usual_workout(workout.name):
            parts.append(label(usual, "muted"))
        return frame(column(*parts, gap=12, margins=16), "card")

    def _usual_workout(self, name: str) -> str:
        alike = [workout for day in self._before for workout in day.workouts if workout.name == name]
        if len(alike) < LEAST_WORKOUTS_ALIKE:
            return ""
        figures = [hours_text(median(workout.minutes for workout in alike))]
        if strains := [workout.strain for workout in alike if workout.strain is not None]:
            figures.append(f"strain {median(strains):.1f}")
        if hard := [workout.hard_minutes for workout in alike if workout.hard_minutes is not None]:
            figures.append(f"{hours_text(median(hard))} in zones 4 and 5")
        return f"Your usual: {', '.join(figures)}."


def _beside_usual(value: float, usual: Usual, in_words: Callable[[float], str]) -> list[QWidget]:
    """The usual range, and a badge for a value that reads as outside it."""
    ends = dict.fromkeys([in_words(usual.low), in_words(usual.high)])
    cells: list[QWidget] = [label(f"usually {' to '.join(ends)}", "muted", wrap=False)]
    if not usual.low <= value <= usual.high and in_words(value) not in ends:
        cells.append(label("higher" if value > usual.high else "lower", "badge", wrap=False))
    return cells
