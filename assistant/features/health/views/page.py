"""The Health page: today and the trends, patterns, and lab reports."""

from collections.abc import Callable, Coroutine
from datetime import timedelta
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from assistant.base.events import Changed
from assistant.features.health.coach import HealthStanding
from assistant.features.health.days import EVER
from assistant.features.health.events import HEALTH_TOPIC
from assistant.features.health.plan import LOOKS_BACK, staleness
from assistant.features.health.service import Health
from assistant.features.health.settings import SETTINGS_PAGE, UNITS
from assistant.features.health.units import Units, hours_text
from assistant.features.health.views.plan_card import plan_card
from assistant.features.health.views.trends import trend_cards
from assistant.features.memory.events import MEMORIES_TOPIC
from assistant.store.settings import SettingChanged
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Notice, empty_state
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row, scrolling, shortcut
from assistant.ui.widgets.tabs import Tabs

SPANS = {"30 days": 30, "90 days": 90, "A year": 365, "All": 0}
INVITATION = (
    "Drop an export of WHOOP or Withings on this window, or connect your "
    "account. You get a plan each morning, and "
    "see how sleep, mood and focus go together. It all stays on this machine."
)
Build = Callable[[], list[QWidget]]  # runs on Qt's thread, with what was read in the core


def _figures(standing: HealthStanding, units: Units) -> dict[str, str]:
    day = standing.today
    figures: tuple[tuple[str, float | None, Callable[[float], str]], ...] = (
        ("Sleep", day.sleep_minutes, hours_text),
        ("HRV", day.hrv_ms, "{:.0f} ms".format),
        ("Resting heart rate", day.resting_heart_rate, "{:.0f} bpm".format),
        ("Strain" if day.is_over else "Strain so far", day.strain, "{:.1f}".format),
        ("Weight", day.weight_kg, units.weight_text),
    )
    return {name: words(value) for name, value, words in figures if value is not None}


class HealthPage(QWidget):
    def __init__(self, shell: Shell, health: Health) -> None:
        super().__init__()
        self._shell, self._bridge, self._health = shell, shell.bridge, health
        self._readers: dict[str, Callable[[], Coroutine[Any, Any, Build]]] = {
            "Overview": self._overview,
            "Patterns": self._patterns,
            "Lab reports": self._labs,
        }
        self._tabs, self._spans = Tabs(self._readers, self._load), Tabs(SPANS, self._load, small=True)
        self._notice, self._above, self._below, self._asked = Notice(), column(gap=16), column(gap=16), 0
        self._problems = Notice()  # of the accounts
        self._trends_note = label(kind="small", wrap=False)
        self._trends = frame(
            row(label("Trends", "heading", wrap=False), self._trends_note, STRETCH, self._spans)
        )
        self._trends.hide()
        actions = (
            Button("Accounts", self._accounts, "link", "plug"),
            Button("Import…", self._import, "link", "download", "Ctrl+I"),
        )
        top = row(label("Health", "title", wrap=False), 16, self._tabs, STRETCH, *actions)
        parts = (top, self._notice, self._problems, self._above, self._trends, self._below, STRETCH)
        self.setLayout(row(scrolling(column(*parts, gap=16, margins=(32, 24, 32, 24)))))
        self.setMinimumWidth(720)
        self.setFocusProxy(self._tabs)
        self._reloading = QTimer(self, singleShot=True, interval=200)
        self._reloading.timeout.connect(self._load)
        shortcut("Ctrl+I", self, self._import)
        self._tabs.turn_with_keys(self)
        self._bridge.announced.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _on_event(self, event: object) -> None:
        if self.isVisible() and event in (
            Changed(HEALTH_TOPIC),
            Changed(MEMORIES_TOPIC),
            SettingChanged(UNITS),
        ):
            self._reloading.start()

    def _import(self) -> None:
        self._shell.importing.choose()

    def _accounts(self) -> None:
        self._shell.open_settings(SETTINGS_PAGE)

    def _load(self) -> None:
        self._asked += 1
        self._bridge.run(
            self._readers[self._tabs.chosen](), partial(self._show, self._asked), self._notice.fail
        )
        self._bridge.run(self._health.account_problems(), self._show_problems)

    def _show(self, asked: int, build: Build) -> None:
        """The first part stands above the choice of the span, which only the overview has."""
        if asked != self._asked:
            return
        self._notice.dismiss()
        first, *rest = build()
        for place, parts in ((self._above, [first]), (self._below, rest)):
            clear(place)
            for each in parts:
                place.addWidget(each)
        self._trends.setVisible(bool(rest) and self._tabs.chosen == "Overview")

    def _show_problems(self, problems: list[str]) -> None:
        self._problems.fail("\n".join(problems), Button("Open accounts", self._accounts))

    def _invitation(self) -> list[QWidget]:
        steps = (
            Button("Import an export…", self._import, "primary"),
            Button("Connect an account", self._accounts),
        )
        return [empty_state("heart", "Know your body", label(INVITATION, "muted"), *steps)]

    async def _overview(self) -> Build:
        coach = self._health.coach
        if (standing := await coach.standing()).latest is None:
            return self._invitation
        today, span, units = standing.plan.date, SPANS[self._spans.chosen], await coach.units()
        is_old = (today - standing.latest.date).days > 7  # then the charts end where the data does
        last = standing.latest.date if is_old else max(today, standing.latest.date)
        first = last - timedelta(days=span - 1) if span else EVER[0]
        days, note = await coach.days(first, last), f"The latest data is {staleness(last, today)}." * is_old
        first = first if span else min(*days, last - timedelta(days=29))

        def build() -> list[QWidget]:
            self._trends_note.setText(note)
            self._bridge.run(coach.mark_shown(standing.plan))
            return [plan_card(standing, _figures(standing, units)), trend_cards(days, first, last, units)]

        return build

    async def _patterns(self) -> Build:
        from assistant.features.health.views.patterns import connections_card, outcomes_card

        coach = self._health.coach
        history = await coach.history((await coach.standing()).plan.date - timedelta(days=LOOKS_BACK))
        found = await coach.connections()
        return lambda: [connections_card(found), outcomes_card(history)]

    async def _labs(self) -> Build:
        from assistant.features.health.views.labs import LabReportsView

        if reports := await self._health.reports.all():
            return lambda: [
                LabReportsView(reports, lambda it: self._bridge.run(self._health.reports.erase(it)))
            ]
        about = "Drop a PDF or CSV on this window. You see what was read before it is saved."
        return lambda: [
            empty_state(
                "flask",
                "Your lab reports",
                label(about, "muted"),
                Button("Import a report…", self._import, "primary"),
            )
        ]
