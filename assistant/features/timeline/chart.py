"""A day as rows of bars: one for each application, then focus stretches and breaks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from html import escape

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from assistant.base.clock import clock_text
from assistant.base.text import one_line
from assistant.features.timeline.spans import Span
from assistant.features.timeline.summary import Summary, length_text
from assistant.ui.theme import color

APPS_SHOWN = 7
ROW, BAR, AXIS, NAMES, TOTALS, GAP = 28, 14, 24, 136, 88, 12
HOUR = timedelta(hours=1)
LEAST_HOURS, LEAST_LABEL_WIDTH = 4, 72


@dataclass(frozen=True)
class _Row:
    name: str
    spans: Sequence[Span]
    tint: str
    is_app: bool = True

    @property
    def total(self) -> str:
        return length_text(sum((span.length for span in self.spans), timedelta())) if self.spans else "none"


def _rows_of(summary: Summary) -> list[_Row]:
    apps = [app for app, _ in summary.apps[:APPS_SHOWN]]
    rows = [_Row(app, [span for span in summary.spans if span.app == app], "accent_fill") for app in apps]
    if others := [span for span in summary.spans if span.app not in apps]:
        rows.append(_Row("Others", others, "accent_fill"))
    return [
        *rows,
        _Row("Focus stretches", summary.stretches, "muted", False),
        _Row("Breaks", summary.breaks, "outline", False),
    ]


class DayChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._rows: list[_Row] = []
        self.setAccessibleName("The day as a chart")

    def display(self, summary: Summary) -> None:
        self._rows = _rows_of(summary)
        self._start = summary.spans[0].start.astimezone().replace(minute=0, second=0, microsecond=0)
        self._hours = max(math.ceil((summary.spans[-1].end - self._start) / HOUR), LEAST_HOURS)
        self.setFixedHeight(AXIS + ROW * len(self._rows) + GAP)
        self.setAccessibleDescription("; ".join(f"{each.name}: {each.total}" for each in self._rows))
        self.update()

    def _x(self, moment: datetime) -> float:
        return NAMES + (moment - self._start) / HOUR / self._hours * (self.width() - NAMES - TOTALS)

    def _top(self, index: int) -> int:
        return AXIS + index * ROW + (0 if self._rows[index].is_app else GAP)

    def _bar(self, index: int, span: Span) -> QRectF:
        left = self._x(span.start)
        return QRectF(left, self._top(index) + (ROW - BAR) / 2, max(self._x(span.end) - left, 1.5), BAR)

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
                self._draw_row(painter, index)

    def _draw_hours(self, painter: QPainter) -> None:
        step = math.ceil(LEAST_LABEL_WIDTH * self._hours / max(self.width() - NAMES - TOTALS, 1))
        for hour in range(self._hours + 1):
            x = round(self._x(moment := self._start + hour * HOUR))
            painter.setPen(color("border"))
            painter.drawLine(x, AXIS, x, self.height())
            if hour % step == 0:
                painter.setPen(color("muted"))
                text = clock_text(moment.astimezone()).replace(":00 ", " ")
                painter.drawText(QRectF(x - 40, 0, 80, AXIS - 4), Qt.AlignmentFlag.AlignCenter, text)

    def _draw_row(self, painter: QPainter, index: int) -> None:
        row, middle = self._rows[index], Qt.AlignmentFlag.AlignVCenter
        place = QRectF(0, self._top(index), self.width(), ROW)
        painter.setPen(color("text" if row.is_app else "muted"))
        name = painter.fontMetrics().elidedText(row.name, Qt.TextElideMode.ElideRight, NAMES - GAP)
        painter.drawText(place, middle, name)
        painter.setPen(color("muted"))
        painter.drawText(place, middle | Qt.AlignmentFlag.AlignRight, row.total)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(color(row.tint))
        bars: list[QRectF] = []
        for bar in (self._bar(index, span) for span in row.spans):
            touches = bool(bars) and bar.left() - bars[-1].right() < 1
            if touches and row.is_app:
                bars[-1] = bars[-1].united(bar)
            else:
                bars.append(bar.adjusted(2 * touches, 0, 0, 0))
        for bar in bars:
            radius = min(3, bar.width() / 2)
            painter.drawRoundedRect(bar, radius, radius)

    def _span_at(self, point: QPointF) -> Span | None:
        spans = ((index, span) for index, row in enumerate(self._rows) for span in row.spans)
        return next(
            (span for index, span in spans if self._bar(index, span).adjusted(-1, -6, 1, 6).contains(point)),
            None,
        )

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (span := self._span_at(QPointF(event.pos()))):
            times = " to ".join(clock_text(each.astimezone()) for each in (span.start, span.end))
            lines = filter(
                None, (one_line(span.title or span.app, 80), f"{times}, {length_text(span.length)}")
            )
            QToolTip.showText(event.globalPos(), f"<qt>{'<br>'.join(map(escape, lines))}</qt>", self)
            return True
        return super().event(event)
