"""A month's calendar, and the mood of recent days as a chart."""

from calendar import Calendar
from datetime import date, timedelta

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from assistant.base.clock import WEEKDAYS, date_text, now
from assistant.features.journal.entries import Moods
from assistant.features.journal.wording import mood_text
from assistant.ui.theme import color, scaled

CELL = 32
WIDTH = 7 * CELL
LARGEST_TEXT = 15  # pixels, for which a cell has room
CHART_DAYS = 28
CHART_HEIGHT = 88
LEAST_BAR_HEIGHT = 3
_DAYS_BY_KEY = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -7, Qt.Key.Key_Down: 7}
_CENTRED = Qt.AlignmentFlag.AlignCenter


def _prepare(painter: QPainter, font_pixels: int) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    font = painter.font()
    font.setPixelSize(min(scaled(font_pixels), LARGEST_TEXT))
    painter.setFont(font)


class Month(QWidget):
    """A calendar in which to pick a day. A dot marks a day with entries."""

    picked = Signal(date)

    def __init__(self) -> None:
        super().__init__()
        self._chosen = now().astimezone().date()
        self._days_with_entries: set[date] = set()
        self.setAccessibleName("Calendar")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedSize(WIDTH, 7 * CELL)  # the weekdays' names, and up to six weeks

    def display(self, chosen: date, moods: Moods) -> None:
        """Shows the month of the chosen day."""
        self._chosen = chosen
        self._days_with_entries = set(moods)
        self.setAccessibleDescription(date_text(chosen))
        self.update()

    def _cells(self) -> dict[date, QRectF]:
        cells = {}
        for index, day in enumerate(Calendar().itermonthdates(self._chosen.year, self._chosen.month)):
            week, weekday = divmod(index, 7)
            cells[day] = QRectF(weekday * CELL, (week + 1) * CELL, CELL, CELL)
        return cells

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _prepare(painter, font_pixels=12)
            painter.setPen(color("muted"))
            for weekday, name in enumerate(WEEKDAYS):
                painter.drawText(QRectF(weekday * CELL, 0, CELL, CELL), _CENTRED, name[:2])
            for day, cell in self._cells().items():
                self._paint_day(painter, day, cell)

    def _paint_day(self, painter: QPainter, day: date, cell: QRectF) -> None:
        is_chosen = day == self._chosen
        if is_chosen or day == now().astimezone().date():
            painter.setPen(color("text") if is_chosen and self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(color("accent_fill" if is_chosen else "accent_soft"))
            painter.drawRoundedRect(cell.adjusted(1, 1, -1, -1), 8, 8)
        if day in self._days_with_entries:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(color("on_accent" if is_chosen else "accent"))
            painter.drawEllipse(QPointF(cell.center().x(), cell.bottom() - 6), 2, 2)
        painter.setPen(color(self._number_color(day)))
        painter.drawText(cell.adjusted(0, 0, 0, -3), _CENTRED, str(day.day))

    def _number_color(self, day: date) -> str:
        if day == self._chosen:
            return "on_accent"
        return "text" if day.month == self._chosen.month else "outline"

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for day, cell in self._cells().items():
            if cell.contains(event.position()):
                self.picked.emit(day)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if days := _DAYS_BY_KEY.get(Qt.Key(event.key())):
            self.picked.emit(self._chosen + timedelta(days=days))
        else:
            super().keyPressEvent(event)


class MoodChart(QWidget):
    """A bar for each day: up for bright, down for heavy. A day with no emotion found has none."""

    def __init__(self) -> None:
        super().__init__()
        self._moods: Moods = {}  # of every day of the chart, in their order
        self.setAccessibleName("Mood over time")
        self.setFixedSize(WIDTH, CHART_HEIGHT + 20)

    def display(self, last: date, moods: Moods) -> None:
        """Shows the days up to `last`."""
        days = [last - timedelta(days=back) for back in reversed(range(CHART_DAYS))]
        self._moods = {day: moods.get(day) for day in days}
        told = [
            f"{date_text(day)}: {mood_text(mood)}" for day, mood in self._moods.items() if mood is not None
        ]
        self.setAccessibleDescription("; ".join(told))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _prepare(painter, font_pixels=11)
            self._paint_bars(painter)
            if self._moods:
                self._paint_date(painter, min(self._moods), Qt.AlignmentFlag.AlignLeft)
                self._paint_date(painter, max(self._moods), Qt.AlignmentFlag.AlignRight)

    def _paint_bars(self, painter: QPainter) -> None:
        middle = CHART_HEIGHT / 2
        day_width = self.width() / CHART_DAYS
        painter.fillRect(QRectF(0, middle, self.width(), 1), color("border"))
        painter.setPen(Qt.PenStyle.NoPen)
        for index, mood in enumerate(self._moods.values()):
            if mood is None:
                continue
            height = max(abs(mood) * middle, LEAST_BAR_HEIGHT)
            top = middle - height if mood > 0 else middle
            painter.setBrush(color("accent_fill" if mood > 0 else "muted"))
            painter.drawRoundedRect(QRectF(index * day_width + 1, top, day_width - 2, height), 2, 2)

    def _paint_date(self, painter: QPainter, day: date, side: Qt.AlignmentFlag) -> None:
        _weekday, _, text = date_text(day, with_year=False).partition(" ")
        painter.setPen(color("muted"))
        painter.drawText(QRectF(0, CHART_HEIGHT + 4, self.width(), 16), side, text)
