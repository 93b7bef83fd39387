"""What goes together, and what came of the advice."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QProgressBar, QWidget

from assistant.features.health.connections import CAVEAT, LEAST_DAYS, LOOKS_BACK, Connection
from assistant.features.health.outcomes import Scored, tallies
from assistant.features.health.plan import Metric
from assistant.features.health.units import hours_text
from assistant.features.health.wording import short_date
from assistant.ui.live import card
from assistant.ui.theme import color
from assistant.ui.widgets.controls import Icon
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row

RECENT = 8
SCALE = 176
NEEDS = (
    f"Over the last {LOOKS_BACK} days. A pair needs {LEAST_DAYS} days with "
    "both. Mood comes from the journal, and "
    "focus from the timeline, for as long as that is kept."
)


class IntervalBar(QWidget):
    """From -1 to 1, with a mark at zero."""

    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self._connection = connection
        self.setFixedSize(SCALE, 24)
        self.setAccessibleName(f"{connection.title}: {connection.figures}")

    def paintEvent(self, event: QPaintEvent) -> None:
        def at(value: float, y: float = 12) -> QPointF:
            return QPointF(SCALE / 2 + value * (SCALE / 2 - 6), y)

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(color("border"), 2))
            painter.drawLine(at(-1), at(1))
            painter.setPen(QPen(color("outline"), 1))
            painter.drawLine(at(0, 3), at(0, 21))
            if interval := self._connection.interval:
                tint = color("accent" if self._connection.is_clear else "outline")
                painter.setPen(QPen(tint, 4, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
                painter.drawLine(at(interval[0]), at(interval[1]))
                painter.setBrush(tint)
                painter.drawEllipse(at(self._connection.strength), 3, 3)


def connections_card(found: Sequence[Connection]) -> QWidget:
    def line(each: Connection) -> QWidget:
        words = column(
            label(each.finding, "strong" if each.is_clear else "muted"), label(each.figures, "small"), gap=0
        )
        return frame(row(words, *([IntervalBar(each)] if each.interval else []), gap=16, grow=words))

    top = column(label("What goes together", "heading"), label(NEEDS, "small"), gap=4)
    caveat = [label(f"{CAVEAT} The ranges allow for the number of pairs tried.", "small")] * any(
        it.interval for it in found
    )
    return card(top, *map(line, found), *caveat)


def _actual(scored: Scored) -> str:
    advice, outcome = scored
    if outcome is None or outcome.actual is None:
        return "not scored"
    return (
        f"strain {outcome.actual:.1f}"
        if advice.target["metric"] == Metric.STRAIN
        else hours_text(outcome.actual)
    )


def outcomes_card(history: Sequence[Scored]) -> QWidget:
    about = (
        f"Of the last {LOOKS_BACK} days, and only advice that you saw. It is "
        "scored once the next day's data is in."
    )
    parts: list[QWidget] = []
    for each in tallies(history):
        bar = QProgressBar(maximum=each.scored, value=each.followed, textVisible=False)
        bar.setFixedWidth(SCALE)
        bar.setAccessibleName(f"{each.title} followed")
        lines = [label(f"{each.title}: followed {each.followed} of {each.scored}", "strong")]
        words = column(*lines, *([label(each.result, "small")] if each.result else []), gap=0)
        parts.append(frame(row(words, bar, gap=16, grow=words)))
    seen = [each for each in history if each[0].shown_at][::-1][:RECENT]
    parts += [frame(kind="rule")] * bool(parts)
    for advice, outcome in seen:
        followed = outcome.followed if outcome else None
        mark = Icon(
            *{True: ("check", "accent"), False: ("close", "muted"), None: ("clock", "outline")}[followed]
        )
        day, text = label(short_date(advice.date), "muted", wrap=False), label(advice.text)
        day.setMinimumWidth(88)
        state = {True: "Followed: ", False: "Missed: ", None: ""}[followed] + _actual((advice, outcome))
        parts.append(frame(row(mark, day, text, label(state, "small", wrap=False), grow=text)))
    top = column(label("Advice, and what came of it", "heading"), label(about, "small"), gap=4)
    return card(top, *(parts or [label("There has been none yet.", "muted")]), STRETCH)
