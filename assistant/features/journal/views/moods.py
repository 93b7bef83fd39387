"""The scale of moods: its words, the row in which an entry's is corrected, and the chart of recent days."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from assistant.base.clock import date_text, day_and_month
from assistant.features.journal.entries import Moods
from assistant.features.journal.views.month import WIDTH, prepare
from assistant.ui.theme import color
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.flow import Flow
from assistant.ui.widgets.layout import frame

SCALE = {"Very heavy": -1.0, "Heavy": -0.5, "Even": 0.0, "Bright": 0.5, "Very bright": 1.0}
CHART_DAYS = 28
# In pixels.
CHART_HEIGHT = 88
SCALE_WIDTH = 44
LABEL_HEIGHT = 16
LEAST_BAR_HEIGHT = 3


def mood_text(mood: float) -> str:
    """The nearest word of the scale for a mood from -1 to 1."""
    return min(SCALE, key=lambda word: abs(SCALE[word] - mood))


def mood_picker(chosen: float | None, pick: Callable[[float | None], object]) -> QWidget:
    """A button for each word of the scale, and where one is `chosen`, another that takes it back."""
    buttons = Flow()
    for word, mood in SCALE.items():
        button = Button(word, partial(pick, mood), "quiet")
        button.setCheckable(True)
        button.setChecked(mood == chosen)
        buttons.addWidget(button)
    if chosen is not None:
        buttons.addWidget(Button("As my words suggest", partial(pick, None), "link"))
    return frame(buttons)


class MoodChart(QWidget):
    """A bar for each day: up for bright, down for heavy. A day that leans neither way has none."""

    picked = Signal(date)

    def __init__(self) -> None:
        super().__init__()
        self._moods: Moods = {}  # of every day of the chart, in their order
        self._written: set[date] = set()
        self.setAccessibleName("Mood over time")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedSize(WIDTH, CHART_HEIGHT + LABEL_HEIGHT + 4)

    def display(self, last: date, moods: Moods) -> None:
        """Shows the days up to `last`."""
        days = [last - timedelta(days=back) for back in reversed(range(CHART_DAYS))]
        self._moods = {day: moods.get(day) for day in days}
        self._written = set(moods)
        told = [
            f"{date_text(day)}: {mood_text(mood).lower()}"
            for day, mood in self._moods.items()
            if mood is not None
        ]
        self.setAccessibleDescription("; ".join(told))
        self.update()

    def _day_width(self) -> float:
        return (self.width() - SCALE_WIDTH) / CHART_DAYS

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = int((event.position().x() - SCALE_WIDTH) // self._day_width())
        if 0 <= index < len(self._moods):
            self.picked.emit(list(self._moods)[index])

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            prepare(painter, font_pixels=11)
            self._paint_scale(painter)
            self._paint_bars(painter)
            if self._moods:
                self._paint_date(painter, min(self._moods), Qt.AlignmentFlag.AlignLeft)
                self._paint_date(painter, max(self._moods), Qt.AlignmentFlag.AlignRight)

    def _paint_scale(self, painter: QPainter) -> None:
        painter.setPen(color("muted"))
        for word in ("Bright", "Even", "Heavy"):
            y = (1 - SCALE[word]) * CHART_HEIGHT / 2
            painter.fillRect(QRectF(SCALE_WIDTH, y, self.width(), 1), color("border"))
            place = QRectF(0, y - LABEL_HEIGHT / 2, SCALE_WIDTH, LABEL_HEIGHT)
            painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, word)

    def _paint_bars(self, painter: QPainter) -> None:
        middle = CHART_HEIGHT / 2
        width = self._day_width()
        painter.setPen(Qt.PenStyle.NoPen)
        for index, (day, mood) in enumerate(self._moods.items()):
            if mood is None:
                if day in self._written:  # a dot, for a day whose words show no mood
                    painter.setBrush(color("muted"))
                    painter.drawEllipse(QPointF(SCALE_WIDTH + (index + 0.5) * width, middle), 1.5, 1.5)
                continue
            height = max(abs(mood) * middle, LEAST_BAR_HEIGHT)
            top = middle - height if mood > 0 else middle
            painter.setBrush(color("accent_fill" if mood > 0 else "muted"))
            painter.drawRoundedRect(QRectF(SCALE_WIDTH + index * width + 1, top, width - 2, height), 2, 2)

    def _paint_date(self, painter: QPainter, day: date, side: Qt.AlignmentFlag) -> None:
        painter.setPen(color("muted"))
        place = QRectF(SCALE_WIDTH, CHART_HEIGHT + 4, self.width() - SCALE_WIDTH, LABEL_HEIGHT)
        painter.drawText(place, side, day_and_month(day))
