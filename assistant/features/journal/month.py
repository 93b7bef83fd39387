"""A month's calendar, and the mood of recent days as a chart."""

from calendar import Calendar
from collections.abc import Mapping
from datetime import date, timedelta

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from assistant.base.clock import WEEKDAYS, date_text, now
from assistant.features.journal.wording import mood_text
from assistant.ui.theme import color

CELL, CHART_DAYS, CHART_HEIGHT = 32, 28, 88
Moods = Mapping[date, float | None]  # of the days that have entries
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -7, Qt.Key.Key_Down: 7}


def _small(painter: QPainter, pixels: int) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    font = painter.font()
    font.setPixelSize(pixels)
    painter.setFont(font)


class Month(QWidget):
    """A dot marks a day with entries."""

    picked = Signal(date)

    def __init__(self) -> None:
        super().__init__()
        self._day, self._moods = now().astimezone().date(), dict[date, float | None]()
        self.setAccessibleName("Calendar")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedSize(7 * CELL, 7 * CELL)

    def display(self, day: date, moods: Moods) -> None:
        self._day, self._moods = day, dict(moods)
        self.setAccessibleDescription(date_text(day))
        self.update()

    def _cells(self) -> dict[date, QRectF]:
        days = Calendar().itermonthdates(self._day.year, self._day.month)
        return {day: QRectF(at % 7 * CELL, (at // 7 + 1) * CELL, CELL, CELL) for at, day in enumerate(days)}

    def paintEvent(self, event: QPaintEvent) -> None:
        centre, today = Qt.AlignmentFlag.AlignCenter, now().astimezone().date()
        with QPainter(self) as painter:
            _small(painter, 12)
            painter.setPen(color("muted"))
            for at, name in enumerate(WEEKDAYS):
                painter.drawText(QRectF(at * CELL, 0, CELL, CELL), centre, name[:2])
            for day, cell in self._cells().items():
                is_chosen = day == self._day
                painter.setPen(color("text") if is_chosen and self.hasFocus() else Qt.PenStyle.NoPen)
                if is_chosen or day == today:
                    painter.setBrush(color("accent_fill" if is_chosen else "accent_soft"))
                    painter.drawRoundedRect(cell.adjusted(1, 1, -1, -1), 8, 8)
                if day in self._moods:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(color("on_accent" if is_chosen else "accent"))
                    painter.drawEllipse(QPointF(cell.center().x(), cell.bottom() - 6), 2, 2)
                painter.setPen(
                    color("on_accent" if is_chosen else "text" if day.month == self._day.month else "outline")
                )
                painter.drawText(cell.adjusted(0, 0, 0, -3), centre, str(day.day))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for day in (day for day, cell in self._cells().items() if cell.contains(event.position())):
            self.picked.emit(day)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self.picked.emit(self._day + timedelta(days=step))
        else:
            super().keyPressEvent(event)


class MoodChart(QWidget):
    """A bar for each day: up for bright, down for heavy. A day with no emotion found has none."""

    def __init__(self) -> None:
        super().__init__()
        self._days: dict[date, float | None] = {}
        self.setAccessibleName("Mood over time")
        self.setFixedSize(7 * CELL, CHART_HEIGHT + 20)

    def display(self, last: date, moods: Moods) -> None:
        days = (last - timedelta(days=back) for back in reversed(range(CHART_DAYS)))
        self._days = {day: moods.get(day) for day in days}
        told = (
            f"{date_text(day)}: {mood_text(mood)}" for day, mood in self._days.items() if mood is not None
        )
        self.setAccessibleDescription("; ".join(told))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        middle, step = CHART_HEIGHT / 2, self.width() / CHART_DAYS
        with QPainter(self) as painter:
            _small(painter, 11)
            painter.fillRect(QRectF(0, middle, self.width(), 1), color("border"))
            painter.setPen(Qt.PenStyle.NoPen)
            for at, mood in enumerate(self._days.values()):
                if mood is not None:
                    height = max(abs(mood) * middle, 3)
                    painter.setBrush(color("accent_fill" if mood > 0 else "muted"))
                    painter.drawRoundedRect(
                        QRectF(at * step + 1, middle - height * (mood > 0), step - 2, height), 2, 2
                    )
            painter.setPen(color("muted"))
            ends = (Qt.AlignmentFlag.AlignLeft, min), (Qt.AlignmentFlag.AlignRight, max)
            for side, pick in ends if self._days else ():
                text = date_text(pick(self._days), with_year=False).partition(" ")[2]
                painter.drawText(QRectF(0, CHART_HEIGHT + 4, self.width(), 16), side, text)
