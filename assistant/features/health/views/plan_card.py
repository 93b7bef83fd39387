"""Shows how recovered the user is today, and what to do about it."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPen, QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from assistant.base.events import Changed
from assistant.features.health.events import HEALTH_TOPIC
from assistant.features.health.service import Health
from assistant.features.memory.events import MEMORIES_TOPIC
from assistant.ui.bridge import RepeatedRequest
from assistant.ui.shell import Shell
from assistant.ui.theme import color
from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.layout import STRETCH, Item, clear, column, frame, label, row

if TYPE_CHECKING:
    from assistant.features.health.coach import HealthStanding

ICONS = {"training": "bolt", "hrv": "pulse", "sleep": "moon"}  # by the kind of advice
RING_SIZE = 96
RING_STROKE = 9
ANY_HEIGHT = 10_000
# Qt counts angles in sixteenths of a degree, anticlockwise from the right.
TOP_OF_THE_RING = 90 * 16
ONCE_CLOCKWISE = -360 * 16


class RecoveryRing(QWidget):
    """Draws the recovery as a share of a ring, with its figure in the middle."""

    def __init__(self, recovery: float | None, tint: str) -> None:
        super().__init__()
        self._share = (recovery or 0) / 100
        self._tint = tint
        self._text = "–" if recovery is None else f"{recovery:.0f}%"
        self.setFixedSize(RING_SIZE, RING_SIZE)
        self.setAccessibleName("Recovery")
        self.setAccessibleDescription("Not known" if recovery is None else self._text)

    def paintEvent(self, event: QPaintEvent) -> None:
        inset = RING_STROKE / 2 + 1
        circle = QRectF(self.rect()).adjusted(inset, inset, -inset, -inset)
        font = self.font()
        font.setPixelSize(22)
        font.setWeight(QFont.Weight.DemiBold)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            _draw_arc(painter, circle, "hover", share=1)
            _draw_arc(painter, circle, self._tint, self._share)
            painter.setPen(color("text" if self._share else "muted"))
            painter.setFont(font)
            painter.drawText(circle, Qt.AlignmentFlag.AlignCenter, self._text)


def _draw_arc(painter: QPainter, circle: QRectF, tint: str, share: float) -> None:
    painter.setPen(QPen(color(tint), RING_STROKE, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
    painter.drawArc(circle, TOP_OF_THE_RING, round(share * ONCE_CLOCKWISE))


def plan_card(standing: "HealthStanding", figures: dict[str, str], *beside_title: QWidget) -> QWidget:
    """The ring beside the plan's headline, notes and advice. `figures` are texts by their captions."""
    plan = standing.plan
    has_ring = standing.today.recovery is not None and plan.zone
    headline = f"Recovery is {plan.zone}" if has_ring else plan.headline  # the ring has its figure
    lines: list[Item] = [row(label(headline, "heading", wrap=False), STRETCH, *beside_title)]
    if figures:
        lines.append(_figures_row(figures))
    for note in plan.notes:
        lines.append(_beside_icon(Icon("info", "muted"), label(note, "muted")))
    for advice in plan.actions:
        icon = Icon(ICONS[advice.kind], "accent")
        is_in_the_ring = has_ring and advice.kind == "training"
        why = [] if is_in_the_ring else [label(advice.why, "small")]
        lines.append(_beside_icon(icon, label(advice.text, "strong"), *why))
    for line in plan.goal_lines:
        lines.append(_beside_icon(Icon("pin", "accent"), label(line)))
    words = column(*lines, STRETCH, gap=12)
    ring = column(RecoveryRing(standing.today.recovery, plan.zone or "hover"), STRETCH)
    return frame(row(ring, words, gap=24, margins=(0, 8, 0, 8), grow=words))


def _figures_row(figures: dict[str, str]) -> QLayout:
    captioned = [
        column(label(text, "heading", wrap=False), label(caption, "small", wrap=False), gap=0)
        for caption, text in figures.items()
    ]
    return row(*captioned, STRETCH, gap=32)


def _beside_icon(icon: QWidget, *texts: QWidget) -> QWidget:
    words = column(*texts, gap=2)
    return frame(row(column(2, icon, STRETCH, gap=0), words, gap=12, grow=words))


class TodayPlanCard(QWidget):
    """The plan on the Today page. On a day with no advice it has no height."""

    def __init__(self, shell: Shell, health: Health) -> None:
        super().__init__()
        self._shell = shell
        self._health = health
        self._reading = RepeatedRequest(shell.bridge)
        self._content = column()
        self.setLayout(self._content)
        self.setMaximumHeight(0)  # not hidden, or it would get no `showEvent`
        shell.bridge.announced.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _on_event(self, event: object) -> None:
        if self.isVisible() and event in (Changed(HEALTH_TOPIC), Changed(MEMORIES_TOPIC)):
            self._load()

    def _load(self) -> None:
        self._reading.run(self._read(), self._show)

    async def _read(self) -> "HealthStanding | None":
        if not await self._health.has_data():
            return None
        return await self._health.coach.standing()

    def _show(self, standing: "HealthStanding | None") -> None:
        clear(self._content)
        if standing is None or not standing.plan.has_advice:
            self.setMaximumHeight(0)
            return
        open_health = Button("Open Health", partial(self._shell.open_page, "health"), "link")
        self._content.addWidget(plan_card(standing, {}, open_health))
        self.setMaximumHeight(ANY_HEIGHT)
        self._shell.bridge.run(self._health.coach.mark_shown(standing.plan))
