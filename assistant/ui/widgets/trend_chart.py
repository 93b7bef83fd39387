"""Draws one value over days, as bars or as a line. A day with no value stays empty."""

import math
from collections.abc import Callable
from datetime import date, timedelta
from itertools import groupby
from statistics import fmean

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QToolTip, QWidget

from assistant.base.clock import day_and_month, short_date
from assistant.base.trend import DailyValues, Trend
from assistant.ui.theme import color

# In pixels.
HEIGHT = 128
LEFT = 36
TOP = 8
BOTTOM = 20
LABEL_HEIGHT = 16
THINNEST_BAR = 1.5
WIDEST_BAR = 20
DOT_RADIUS = 2.5

# The width is parted into slots, each of a day or of whole weeks.
MOST_SLOTS = 120
LONGEST_BRIDGED = 10  # slots; a line is not drawn across a longer gap
MOST_DOTS = 45  # with more values, only the end of each line gets a dot
BAR_SHARE = 0.7  # of its slot

SlotValues = dict[int, float]  # by the number of their slot, from the left


def _round_ticks(low: float, high: float) -> list[float]:
    """About four round numbers that take in both ends."""
    rough_step = max(high - low, 1) / 3
    magnitude = 10.0 ** math.floor(math.log10(rough_step))
    step = next(factor * magnitude for factor in (1, 2, 5, 10) if factor * magnitude >= rough_step)
    first = math.floor(low / step)
    last = max(math.ceil(high / step), first + 1)
    return [count * step for count in range(first, last + 1)]


def _bar_ticks(least_top: float, highest: float) -> list[float]:
    even_top = math.ceil(highest / 2) * 2
    top = max(least_top, even_top)
    return [0, top / 2, top]


class TrendChart(QWidget):
    """Draws a trend from one day to another. Over a long time, each point is the mean of some weeks."""

    day_picked = Signal(date)

    def __init__(self, trend: Trend) -> None:
        super().__init__()
        self._trend = trend
        self._first = trend.first
        self._last = trend.last
        days = (trend.last - trend.first).days + 1
        self._days_a_slot = 1 if days <= MOST_SLOTS else 7 * math.ceil(days / 7 / MOST_SLOTS)
        self._slots = math.ceil(days / self._days_a_slot)
        self._series = [self._by_slot(values) for values in trend.series]
        self._parts = [(part.tint, self._by_slot(part.values)) for part in trend.parts]

        lowest = min(min(values.values()) for values in self._series if values)
        highest = max(max(values.values()) for values in self._series if values)
        if trend.bars_up_to:
            self._ticks = _bar_ticks(trend.bars_up_to, highest)
        else:
            usual_low, usual_high = trend.usual or (lowest, highest)
            self._ticks = _round_ticks(min(lowest, usual_low), max(highest, usual_high))
        self.setFixedHeight(HEIGHT)
        self.setAccessibleName(f"{trend.name} over time")
        self.setAccessibleDescription(f"From {trend.in_words(lowest)} to {trend.in_words(highest)}")

    def offer_days(self, open_day: Callable[[date], object]) -> None:
        """Lets a click open the day of the nearest value, and Enter that of the last one."""
        self.day_picked.connect(open_day)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        slot = self._slot_near(event.position().x())
        self.day_picked.emit(max(day for day in self._trend.series[0] if self._slot_of(day) == slot))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.day_picked.emit(max(self._trend.series[0]))
        else:
            super().keyPressEvent(event)

    def _slot_near(self, x: float) -> int:
        return min(self._series[0], key=lambda filled: abs(self._x(filled) - x))

    def text_at(self, x: float) -> str:
        """The tooltip of the value that is nearest to this place."""
        slot = self._slot_near(x)
        last_day = self._last - timedelta(days=(self._slots - 1 - slot) * self._days_a_slot)
        when = short_date(last_day, with_year=True)
        if self._days_a_slot > 1:
            when = f"Mean of {self._days_a_slot} days to {when}"
        figures = [self._trend.in_words(values[slot]) for values in self._series if slot in values]
        return f"{when}: {' over '.join(figures)}"

    def _by_slot(self, values: DailyValues) -> SlotValues:
        return {slot: fmean(values[day] for day in days) for slot, days in groupby(values, self._slot_of)}

    def _slot_of(self, day: date) -> int:
        slots_back = (self._last - day).days // self._days_a_slot
        return self._slots - 1 - slots_back

    def _slot_width(self) -> float:
        return (self.width() - LEFT) / self._slots

    def _x(self, slot: int) -> float:
        return LEFT + (slot + 0.5) * self._slot_width()

    def _y(self, value: float) -> float:
        share = (value - self._ticks[0]) / (self._ticks[-1] - self._ticks[0])
        return TOP + (1 - share) * (HEIGHT - TOP - BOTTOM)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            font = self.font()
            font.setPixelSize(11)
            painter.setFont(font)
            self._draw_usual(painter)
            self._draw_ticks(painter)
            self._draw_dates(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, values in enumerate(self._series):
                if self._trend.bars_up_to:
                    self._draw_bars(painter, values)
                else:
                    self._draw_line(painter, values, "accent" if index == 0 else "muted")

    def _draw_usual(self, painter: QPainter) -> None:
        if self.hasFocus():
            painter.fillRect(self.rect(), color("surface"))
        if self._trend.usual:
            low, high = self._trend.usual
            band = QRectF(QPointF(LEFT, max(self._y(high), TOP)), QPointF(self.width(), self._y(low)))
            painter.fillRect(band, color("accent_soft"))

    def _draw_ticks(self, painter: QPainter) -> None:
        alignment = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        for tick in self._ticks:
            y = round(self._y(tick))
            painter.setPen(color("border"))
            painter.drawLine(LEFT, y, self.width(), y)
            painter.setPen(color("muted"))
            painter.drawText(QRectF(0, y - LABEL_HEIGHT / 2, LEFT - 6, LABEL_HEIGHT), alignment, f"{tick:g}")

    def _draw_dates(self, painter: QPainter) -> None:
        place = QRectF(LEFT, HEIGHT - LABEL_HEIGHT, self.width() - LEFT, LABEL_HEIGHT)
        with_year = self._days_a_slot > 1
        painter.setPen(color("muted"))
        painter.drawText(place, Qt.AlignmentFlag.AlignLeft, day_and_month(self._first, with_year=with_year))
        painter.drawText(place, Qt.AlignmentFlag.AlignRight, day_and_month(self._last, with_year=with_year))

    def _draw_bars(self, painter: QPainter, values: SlotValues) -> None:
        width = min(max(self._slot_width() * BAR_SHARE, THINNEST_BAR), WIDEST_BAR)
        radius = min(2, width / 3)
        base = self._y(0)
        tint_of = self._trend.tint_of
        painter.setPen(Qt.PenStyle.NoPen)
        for slot, value in values.items():
            height = max(base - self._y(value), THINNEST_BAR)
            painter.setBrush(color(tint_of(value) if tint_of else "accent_fill"))
            bar = QRectF(self._x(slot) - width / 2, base - height, width, height)
            if self._parts:
                self._draw_parts(painter, bar, slot)
            else:
                painter.drawRoundedRect(bar, radius, radius)

    def _draw_parts(self, painter: QPainter, bar: QRectF, slot: int) -> None:
        """What the parts leave of the bar stays grey."""
        painter.fillRect(bar, color("outline"))
        bottom = bar.bottom()
        for tint, values in self._parts:
            height = min(self._y(0) - self._y(values.get(slot, 0)), bottom - bar.top())
            painter.fillRect(QRectF(bar.left(), bottom - height, bar.width(), height), color(tint))
            bottom -= height

    def _draw_line(self, painter: QPainter, values: SlotValues, tint: str) -> None:
        painter.setBrush(color(tint))
        for points in self._unbroken_runs(values):
            painter.setPen(QPen(color(tint), 1.5))
            painter.drawPolyline(QPolygonF(points))
            painter.setPen(Qt.PenStyle.NoPen)
            dotted = points if len(values) <= MOST_DOTS else points[-1:]
            for point in dotted:
                painter.drawEllipse(point, DOT_RADIUS, DOT_RADIUS)

    def _unbroken_runs(self, values: SlotValues) -> list[list[QPointF]]:
        runs: list[list[QPointF]] = []
        previous = None
        for slot, value in values.items():
            if previous is None or slot - previous > LONGEST_BRIDGED:
                runs.append([])
            runs[-1].append(QPointF(self._x(slot), self._y(value)))
            previous = slot
        return runs

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), self.text_at(event.pos().x()), self)
            return True
        return super().event(event)
