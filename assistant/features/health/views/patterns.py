"""The cards of the Patterns tab: what goes together, and what came of the advice."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLayout, QProgressBar, QWidget

from assistant.base.clock import short_date
from assistant.features.health.connections import CAVEAT, LOOKS_BACK, Connection
from assistant.features.health.habits import Habit
from assistant.features.health.outcomes import AdviceTally, ScoredAdvice, tallies
from assistant.features.health.patterns import TOO_FEW_DAYS, Patterns
from assistant.features.health.plan import Metric
from assistant.features.health.units import hours_text
from assistant.ui.live import card
from assistant.ui.theme import color
from assistant.ui.widgets.controls import Icon, empty_state
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row

ADVICE_LISTED = 8
BAR_WIDTH = 176
BAR_HEIGHT = 24
BAR_MARGIN = 6
WIDEST_DIFFERENCE = 40  # points of recovery, at each end of a habit's bar
ABOUT_HABITS = "Over all your data. A question of WHOOP's journal counts as a habit where you answered yes."
ABOUT_CONNECTIONS = (
    f"Over the last {LOOKS_BACK} days. Mood comes from the journal, and focus from the timeline."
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
    """Draws a value and its interval on a scale from -1 to 1, with a mark at zero."""

    def __init__(self, value: float, interval: Sequence[float], *, is_clear: bool) -> None:
        super().__init__()
        self._value = value
        self._interval = interval
        self._tint = "accent" if is_clear else "outline"
        self.setFixedSize(BAR_WIDTH, BAR_HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(color("border"), 2))
            painter.drawLine(_on_scale(-1), _on_scale(1))
            painter.setPen(QPen(color("outline"), 1))
            painter.drawLine(_on_scale(0, y=3), _on_scale(0, y=BAR_HEIGHT - 3))
            low, high = self._interval
            painter.setPen(QPen(color(self._tint), 4, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
            painter.drawLine(_on_scale(low), _on_scale(high))
            painter.setBrush(color(self._tint))
            painter.drawEllipse(_on_scale(self._value), 3, 3)


def _on_scale(value: float, y: float = BAR_HEIGHT / 2) -> QPointF:
    middle = BAR_WIDTH / 2
    return QPointF(middle + max(min(value, 1), -1) * (middle - BAR_MARGIN), y)


def pattern_cards(patterns: Patterns, history: Sequence[ScoredAdvice]) -> list[QWidget]:
    """Only those that have something to say."""
    cards = []
    if patterns.habits:
        top = _heading("What your recovery goes with", ABOUT_HABITS)
        cards.append(card(top, *map(_habit_row, patterns.habits)))
    if tried := patterns.tried_connections:
        cards.append(card(_heading("Mood and focus", ABOUT_CONNECTIONS), *map(_connection_row, tried)))
    if cards:
        cards.append(label(f"{CAVEAT} The ranges allow for the number of things tried.", "small"))
    else:
        cards.append(empty_state("heart", "No patterns yet", label(TOO_FEW_DAYS, "muted")))
    if any(scored.advice.shown_at and scored.outcome for scored in history):
        cards.append(_outcomes_card(history))
    return cards


def _heading(title: str, about: str) -> QLayout:
    return column(label(title, "heading"), label(about, "small"), gap=4)


def _habit_row(habit: Habit) -> QWidget:
    interval = [end / WIDEST_DIFFERENCE for end in habit.interval]
    bar = IntervalBar(habit.difference / WIDEST_DIFFERENCE, interval, is_clear=habit.is_clear)
    return _finding_row(f"{habit.title}: {habit.finding}", habit.figures, bar, is_clear=habit.is_clear)


def _connection_row(connection: Connection) -> QWidget:
    assert connection.interval
    bar = IntervalBar(connection.strength, connection.interval, is_clear=connection.is_clear)
    return _finding_row(connection.finding, connection.figures, bar, is_clear=connection.is_clear)


def _finding_row(finding: str, figures: str, bar: IntervalBar, *, is_clear: bool) -> QWidget:
    bar.setAccessibleName(f"{finding}: {figures}")
    words = column(label(finding, "strong" if is_clear else "muted"), label(figures, "small"), gap=0)
    return frame(row(words, bar, gap=16, grow=words))


def _outcomes_card(history: Sequence[ScoredAdvice]) -> QWidget:
    top = _heading("Advice, and what came of it", ABOUT_OUTCOMES)
    rows = [_tally_row(tally) for tally in tallies(history)]
    if rows:
        rows.append(frame(kind="rule"))
    newest_seen = [scored for scored in reversed(history) if scored.advice.shown_at and scored.outcome]
    rows += [_advice_row(scored) for scored in newest_seen[:ADVICE_LISTED]]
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
