"""A month's calendar."""

from calendar import Calendar
from datetime import date, timedelta

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from assistant.base.clock import WEEKDAYS, date_text, now
from assistant.features.journal.entries import Moods
from assistant.ui.theme import color, scaled

CELL = 32
WIDTH = 7 * CELL
LARGEST_TEXT = 15  # pixels, for which a cell has room
_DAYS_BY_KEY = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -7, Qt.Key.Key_Down: 7}
_CENTRED = Qt.AlignmentFlag.AlignCenter


def prepare(painter: QPainter, font_pixels: int) -> None:
    """Sets a painter up for small text and round shapes."""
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
            prepare(painter, font_pixels=12)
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
