"""Draws a day as rows of bars: one for each application, then focus stretches and breaks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from html import escape

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from assistant.base.clock import clock_text, length_text, local_time
from assistant.base.text import one_line
from assistant.features.timeline.spans import Span, total_length
from assistant.features.timeline.summary import TimelineSummary
from assistant.ui.theme import color

APPS_SHOWN = 7
HOUR = timedelta(hours=1)
LEAST_HOURS = 4

# In pixels.
ROW_HEIGHT = 28
BAR_HEIGHT = 14
AXIS_HEIGHT = 24
NAMES_WIDTH = 136
TOTALS_WIDTH = 88
GAP = 12
LEAST_BAR_WIDTH = 1.5
LEAST_LABEL_WIDTH = 72


@dataclass(frozen=True)
class _BarRow:
    """One row of the chart, with a bar for each of its spans."""

    name: str
    spans: Sequence[Span]
    tint: str = "accent_fill"
    is_app: bool = True

    @property
    def total(self) -> str:
        return length_text(total_length(self.spans)) if self.spans else "none"


def _rows_of(summary: TimelineSummary) -> list[_BarRow]:
    apps = [app for app, _ in summary.apps[:APPS_SHOWN]]
    rows = []
    for app in apps:
        rows.append(_BarRow(app, [span for span in summary.spans if span.app == app]))
    if others := [span for span in summary.spans if span.app not in apps]:
        rows.append(_BarRow("Others", others))
    rows.append(_BarRow("Focus stretches", summary.stretches, "muted", is_app=False))
    rows.append(_BarRow("Breaks", summary.breaks, "outline", is_app=False))
    return rows


def _tooltip(span: Span) -> str:
    times = f"{clock_text(local_time(span.start))} to {clock_text(local_time(span.end))}"
    text = escape(f"{times}, {length_text(span.length)}")
    if name := one_line(span.title or span.app, 80):
        text = f"{escape(name)}<br>{text}"
    return f"<qt>{text}</qt>"


class DayChart(QWidget):
    """Shows when each application was in front. A bar's tooltip gives its title and its times."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[_BarRow] = []
        self.setAccessibleName("The day as a chart")

    def display(self, summary: TimelineSummary) -> None:
        """Shows a day that has at least one span."""
        self._rows = _rows_of(summary)
        self._start = local_time(summary.spans[0].start).replace(minute=0, second=0, microsecond=0)
        self._hours = max(math.ceil((summary.spans[-1].end - self._start) / HOUR), LEAST_HOURS)
        self.setFixedHeight(AXIS_HEIGHT + ROW_HEIGHT * len(self._rows) + GAP)
        self.setAccessibleDescription("; ".join(f"{row.name}: {row.total}" for row in self._rows))
        self.update()

    def _plot_width(self) -> int:
        return self.width() - NAMES_WIDTH - TOTALS_WIDTH

    def _x(self, moment: datetime) -> float:
        share = (moment - self._start) / HOUR / self._hours
        return NAMES_WIDTH + share * self._plot_width()

    def _top(self, index: int) -> int:
        top = AXIS_HEIGHT + index * ROW_HEIGHT
        return top if self._rows[index].is_app else top + GAP

    def _bar(self, index: int, span: Span) -> QRectF:
        left = self._x(span.start)
        top = self._top(index) + (ROW_HEIGHT - BAR_HEIGHT) / 2
        width = max(self._x(span.end) - left, LEAST_BAR_WIDTH)
        return QRectF(left, top, width, BAR_HEIGHT)

    def _bars(self, index: int) -> list[QRectF]:
        """An application's bars merge where they touch. Stretches and breaks are kept apart."""
        row = self._rows[index]
        bars: list[QRectF] = []
        for span in row.spans:
            bar = self._bar(index, span)
            if not bars or bar.left() - bars[-1].right() >= 1:
                bars.append(bar)
            elif row.is_app:
                bars[-1] = bars[-1].united(bar)
            else:
                bars.append(bar.adjusted(2, 0, 0, 0))
        return bars

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._rows:
            return
        with QPainter(self) as painter:
            font = self.font()
            font.setPixelSize(12)
            painter.setFont(font)
            self._draw_hours(painter)
            font.setPixelSize(13)
            painter.setFont(font)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index in range(len(self._rows)):
                self._draw_name_and_total(painter, index)
                self._draw_bars(painter, index)

    def _draw_hours(self, painter: QPainter) -> None:
        hours_a_label = math.ceil(LEAST_LABEL_WIDTH * self._hours / max(self._plot_width(), 1))
        for hour in range(self._hours + 1):
            moment = self._start + hour * HOUR
            x = round(self._x(moment))
            painter.setPen(color("border"))
            painter.drawLine(x, AXIS_HEIGHT, x, self.height())
            if hour % hours_a_label == 0:
                painter.setPen(color("muted"))
                text = clock_text(local_time(moment)).replace(":00 ", " ")
                painter.drawText(QRectF(x - 40, 0, 80, AXIS_HEIGHT - 4), Qt.AlignmentFlag.AlignCenter, text)

    def _draw_name_and_total(self, painter: QPainter, index: int) -> None:
        row = self._rows[index]
        middle = Qt.AlignmentFlag.AlignVCenter
        place = QRectF(0, self._top(index), self.width(), ROW_HEIGHT)
        name = painter.fontMetrics().elidedText(row.name, Qt.TextElideMode.ElideRight, NAMES_WIDTH - GAP)
        painter.setPen(color("text" if row.is_app else "muted"))
        painter.drawText(place, middle, name)
        painter.setPen(color("muted"))
        painter.drawText(place, middle | Qt.AlignmentFlag.AlignRight, row.total)

    def _draw_bars(self, painter: QPainter, index: int) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(color(self._rows[index].tint))
        for bar in self._bars(index):
            radius = min(3, bar.width() / 2)
            painter.drawRoundedRect(bar, radius, radius)

    def _span_at(self, point: QPointF) -> Span | None:
        for index, row in enumerate(self._rows):
            for span in row.spans:
                near_bar = self._bar(index, span).adjusted(-1, -6, 1, 6)
                if near_bar.contains(point):
                    return span
        return None

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            span = self._span_at(QPointF(event.pos()))
            if span:
                QToolTip.showText(event.globalPos(), _tooltip(span), self)
                return True
        return super().event(event)
