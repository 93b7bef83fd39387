"""How recovered the user is today, and what to do about it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPen, QShowEvent
from PySide6.QtWidgets import QWidget

from assistant.base.events import Changed
from assistant.features.health.events import HEALTH_TOPIC
from assistant.features.health.service import Health
from assistant.features.memory.events import MEMORIES_TOPIC
from assistant.ui.shell import Shell
from assistant.ui.theme import color
from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row

if TYPE_CHECKING:
    from assistant.features.health.coach import HealthStanding

ICONS = {"training": "bolt", "hrv": "pulse", "sleep": "moon"}
RING, STROKE = 96, 9


class Ring(QWidget):
    def __init__(self, recovery: float | None, tint: str) -> None:
        super().__init__()
        self._share, self._tint = (recovery or 0) / 100, tint
        self._text = "–" if recovery is None else f"{recovery:.0f}%"
        self.setFixedSize(RING, RING)
        self.setAccessibleName("Recovery")
        self.setAccessibleDescription("Not known" if recovery is None else self._text)

    def paintEvent(self, event: QPaintEvent) -> None:
        circle, font = (
            QRectF(self.rect()).adjusted(STROKE / 2 + 1, STROKE / 2 + 1, -STROKE / 2 - 1, -STROKE / 2 - 1),
            self.font(),
        )
        font.setPixelSize(22)
        font.setWeight(QFont.Weight.DemiBold)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for tint, share in (("hover", 1), (self._tint, self._share)):
                painter.setPen(QPen(color(tint), STROKE, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
                painter.drawArc(circle, 90 * 16, round(-share * 360 * 16))
            painter.setPen(color("text" if self._share else "muted"))
            painter.setFont(font)
            painter.drawText(circle, Qt.AlignmentFlag.AlignCenter, self._text)


def _line(icon: str, tint: str, text: str, why: str = "") -> QWidget:
    words = column(label(text, "strong" if why else "muted"), *([label(why, "small")] if why else []), gap=2)
    return frame(row(column(2, Icon(icon, tint), STRETCH, gap=0), words, gap=12, grow=words))


def plan_card(standing: "HealthStanding", figures: dict[str, str], *beside_title: QWidget) -> QWidget:
    plan = standing.plan
    top = row(label(plan.headline, "heading", wrap=False), STRETCH, *beside_title)
    shown = (
        column(label(it, "heading", wrap=False), label(name, "small", wrap=False), gap=0)
        for name, it in figures.items()
    )
    words = column(
        top,
        *([row(*shown, STRETCH, gap=32)] if figures else []),
        *(_line("info", "muted", each) for each in plan.notes),
        *(_line(ICONS[each.kind], "accent", each.text, each.why) for each in plan.actions),
        STRETCH,
        gap=12,
    )
    ring = column(Ring(standing.today.recovery, plan.zone or "hover"), STRETCH)
    return frame(row(ring, words, gap=24, margins=16, grow=words), "card")


class TodayPlanCard(QWidget):
    """On the Today page, and only on a day with a plan."""

    def __init__(self, shell: Shell, health: Health) -> None:
        super().__init__()
        self._shell, self._health, self._content = shell, health, column()
        self.setLayout(self._content)
        self.setMaximumHeight(0)
        shell.bridge.announced.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._shell.bridge.run(self._read(), self._show)

    def _on_event(self, event: object) -> None:
        if self.isVisible() and event in (Changed(HEALTH_TOPIC), Changed(MEMORIES_TOPIC)):
            self._shell.bridge.run(self._read(), self._show)

    async def _read(self) -> "HealthStanding | None":
        return await self._health.coach.standing() if await self._health.has_data() else None

    def _show(self, standing: "HealthStanding | None") -> None:
        clear(self._content)
        self.setMaximumHeight(0)
        if standing and standing.plan.has_advice:
            self._content.addWidget(
                plan_card(
                    standing, {}, Button("Open Health", lambda: self._shell.open_page("health"), "link")
                )
            )
            self.setMaximumHeight(10_000)
            self._shell.bridge.run(self._health.coach.mark_shown(standing.plan))
