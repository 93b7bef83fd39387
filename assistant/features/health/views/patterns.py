"""The cards of the Patterns tab: what goes together, and what came of the advice."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QProgressBar, QWidget

from assistant.base.clock import short_date
from assistant.features.health.connections import CAVEAT, LEAST_DAYS, LOOKS_BACK, Connection
from assistant.features.health.outcomes import AdviceTally, ScoredAdvice, tallies
from assistant.features.health.plan import Metric
from assistant.features.health.units import hours_text
from assistant.ui.live import card
from assistant.ui.theme import color
from assistant.ui.widgets.controls import Icon
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row

ADVICE_LISTED = 8
BAR_WIDTH = 176
BAR_HEIGHT = 24
BAR_MARGIN = 6
ABOUT_CONNECTIONS = (
    f"Over the last {LOOKS_BACK} days. A pair needs {LEAST_DAYS} days with both. "
    "Mood comes from the journal, and focus from the timeline, for as long as that is kept."
)
ABOUT_OUTCOMES = (
    f"Of the last {LOOKS_BACK} days, and only advice that you saw. "
    "It is scored once the next day's data is in."
)


class _OutcomeLook(NamedTuple):
    """How a piece of advice is marked in the list."""

    icon: str
    tint: str
    prefix: str


_LOOK_IF_FOLLOWED = {
    True: _OutcomeLook("check", "accent", "Followed: "),
    False: _OutcomeLook("close", "muted", "Missed: "),
    None: _OutcomeLook("clock", "outline", ""),
}


class IntervalBar(QWidget):
    """Draws a correlation and its interval on a scale from -1 to 1, with a mark at zero."""

    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self._connection = connection
        self.setFixedSize(BAR_WIDTH, BAR_HEIGHT)
        self.setAccessibleName(f"{connection.title}: {connection.figures}")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(color("border"), 2))
            painter.drawLine(_on_scale(-1), _on_scale(1))
            painter.setPen(QPen(color("outline"), 1))
            painter.drawLine(_on_scale(0, y=3), _on_scale(0, y=BAR_HEIGHT - 3))
            if self._connection.interval:
                low, high = self._connection.interval
                tint = color("accent" if self._connection.is_clear else "outline")
                painter.setPen(QPen(tint, 4, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
                painter.drawLine(_on_scale(low), _on_scale(high))
                painter.setBrush(tint)
                painter.drawEllipse(_on_scale(self._connection.strength), 3, 3)


def _on_scale(correlation: float, y: float = BAR_HEIGHT / 2) -> QPointF:
    middle = BAR_WIDTH / 2
    return QPointF(middle + correlation * (middle - BAR_MARGIN), y)


def connections_card(connections: Sequence[Connection]) -> QWidget:
    top = column(label("What goes together", "heading"), label(ABOUT_CONNECTIONS, "small"), gap=4)
    rows = [_connection_row(connection) for connection in connections]
    if any(connection.interval for connection in connections):
        rows.append(label(f"{CAVEAT} The ranges allow for the number of pairs tried.", "small"))
    return card(top, *rows)


def _connection_row(connection: Connection) -> QWidget:
    finding = label(connection.finding, "strong" if connection.is_clear else "muted")
    words = column(finding, label(connection.figures, "small"), gap=0)
    line = row(words, gap=16, grow=words)
    if connection.interval:
        line.addWidget(IntervalBar(connection))
    return frame(line)


def outcomes_card(history: Sequence[ScoredAdvice]) -> QWidget:
    top = column(label("Advice, and what came of it", "heading"), label(ABOUT_OUTCOMES, "small"), gap=4)
    rows = [_tally_row(tally) for tally in tallies(history)]
    if rows:
        rows.append(frame(kind="rule"))
    newest_seen = [scored for scored in reversed(history) if scored.advice.shown_at]
    rows += [_advice_row(scored) for scored in newest_seen[:ADVICE_LISTED]]
    if not rows:
        rows.append(label("There has been none yet.", "muted"))
    return card(top, *rows, STRETCH)


def _tally_row(tally: AdviceTally) -> QWidget:
    bar = QProgressBar(maximum=tally.scored, value=tally.followed, textVisible=False)
    bar.setFixedWidth(BAR_WIDTH)
    bar.setAccessibleName(f"{tally.title} followed")
    words = column(label(f"{tally.title}: followed {tally.followed} of {tally.scored}", "strong"), gap=0)
    if tally.result:
        words.addWidget(label(tally.result, "small"))
    return frame(row(words, bar, gap=16, grow=words))


def _advice_row(scored: ScoredAdvice) -> QWidget:
    look = _LOOK_IF_FOLLOWED[scored.outcome.followed if scored.outcome else None]
    day = label(short_date(scored.advice.date), "muted", wrap=False)
    day.setMinimumWidth(88)
    text = label(scored.advice.text)
    state = label(look.prefix + _actual_text(scored), "small", wrap=False)
    return frame(row(Icon(look.icon, look.tint), day, text, state, grow=text))


def _actual_text(scored: ScoredAdvice) -> str:
    advice, outcome = scored
    if outcome is None or outcome.actual is None:
        return "not scored"
    if advice.target["metric"] == Metric.STRAIN:
        return f"strain {outcome.actual:.1f}"
    return hours_text(outcome.actual)
