"""The Health page: today and the trends, patterns, and lab reports."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from assistant.base.clock import date_text
from assistant.base.events import Changed
from assistant.features.health.baseline import BASELINE_DAYS
from assistant.features.health.coach import HealthStanding
from assistant.features.health.days import DAY, Days, HealthDay
from assistant.features.health.events import HEALTH_TOPIC
from assistant.features.health.outcomes import ScoredAdvice
from assistant.features.health.patterns import Patterns
from assistant.features.health.plan import LOOKS_BACK, staleness
from assistant.features.health.service import Health
from assistant.features.health.settings import SETTINGS_PAGE, UNITS
from assistant.features.health.units import Units, hours_text
from assistant.features.health.views.day import DayDetails
from assistant.features.health.views.plan_card import plan_card
from assistant.features.health.views.trends import trend_cards
from assistant.features.memory.events import MEMORIES_TOPIC
from assistant.store.settings import SettingChanged
from assistant.ui.bridge import RepeatedRequest
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Notice, empty_state
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row, scrolling, shortcut
from assistant.ui.widgets.tabs import Tabs

if TYPE_CHECKING:
    from assistant.features.health.labs.tables import LabReport

OVERVIEW = "Overview"
PATTERNS = "Patterns"
LAB_REPORTS = "Lab reports"
SPANS = {"30 days": 30, "90 days": 90, "A year": 365, "All": None}  # in days
SHORTEST_SPAN = 30
OLD_AFTER = timedelta(days=7)  # then the charts end where the data does
RELOAD_AFTER_MS = 200
SHOWN_CHANGES = (Changed(HEALTH_TOPIC), Changed(MEMORIES_TOPIC), SettingChanged(UNITS))
INVITATION = (
    "Drop an export of WHOOP or Withings on this window, or connect your account. "
    "You get a plan each morning, and see how sleep, mood and focus go together. "
    "It all stays on this machine."
)
LABS_INVITATION = "Drop a PDF or CSV on this window. You see what was read before it is saved."


class _HealthOverview(NamedTuple):
    """What the first tab shows: the plan, and the days that its charts cover."""

    standing: HealthStanding
    units: Units
    days: Days
    first: date
    last: date
    note: str  # says so where the data is old


class HealthPage(QWidget):
    """Has a tab for the plan and the charts, one for patterns, and one for lab reports."""

    def __init__(self, shell: Shell, health: Health) -> None:
        super().__init__()
        self._shell = shell
        self._health = health
        self._reading = RepeatedRequest(shell.bridge)
        self._open_day: date | None = None  # which is shown in place of the overview

        self._tabs = Tabs((OVERVIEW, PATTERNS, LAB_REPORTS), self._close_day)
        self._spans = Tabs(SPANS, self._load, small=True)
        self._notice = Notice()
        self._account_problems = Notice()
        self._trends_note = label(kind="small", wrap=False)
        self._trends_heading = frame(
            row(label("Trends", "heading", wrap=False), self._trends_note, STRETCH, self._spans)
        )
        self._trends_heading.hide()
        # Above and below that heading, which is kept, so that its tabs keep the keyboard.
        self._above = column(gap=16)
        self._below = column(gap=16)
        self._area = scrolling(self._build_content())
        self.setLayout(row(self._area))
        self.setMinimumWidth(720)
        self.setFocusProxy(self._tabs)

        self._reloading = QTimer(self, singleShot=True, interval=RELOAD_AFTER_MS)
        self._reloading.timeout.connect(self._load)
        shortcut("Ctrl+I", self, self._import)
        shortcut("Alt+Left", self, partial(self._step_days, -1))
        shortcut("Alt+Right", self, partial(self._step_days, 1))
        shortcut("Alt+Up", self, self._close_day)
        self._tabs.turn_with_keys(self)
        shell.bridge.announced.connect(self._on_event)

    def _build_content(self) -> QLayout:
        top = row(
            label("Health", "title", wrap=False),
            16,
            self._tabs,
            STRETCH,
            Button("Accounts", self._open_accounts, "link", "plug"),
            Button("Import…", self._import, "link", "download", "Ctrl+I"),
        )
        return column(
            top,
            self._notice,
            self._account_problems,
            self._above,
            self._trends_heading,
            self._below,
            STRETCH,
            gap=16,
            margins=(32, 24, 32, 24),
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _on_event(self, event: object) -> None:
        if self.isVisible() and event in SHOWN_CHANGES:
            self._reloading.start()

    def _import(self) -> None:
        self._shell.importing.choose()

    def _open_accounts(self) -> None:
        self._shell.open_settings(SETTINGS_PAGE)

    def _go_to(self, day: date) -> None:
        self._open_day = day
        self._tabs.setFocus()
        self._area.verticalScrollBar().setValue(0)
        self._load()

    def _step_days(self, step: int) -> None:
        if self._open_day:
            self._go_to(self._open_day + step * DAY)

    def _close_day(self) -> None:
        self._open_day = None
        self._load()

    def _load(self) -> None:
        if self._open_day:
            self._reading.run(self._read_day(self._open_day), self._show_day, self._notice.fail)
        elif self._tabs.chosen == OVERVIEW:
            span = SPANS[self._spans.chosen]
            self._reading.run(self._read_overview(span), self._show_overview, self._notice.fail)
        elif self._tabs.chosen == PATTERNS:
            self._reading.run(self._read_patterns(), self._show_patterns, self._notice.fail)
        else:
            self._reading.run(self._read_reports(), self._show_reports, self._notice.fail)
        self._shell.bridge.run(self._health.account_problems(), self._show_account_problems)

    def _show_account_problems(self, problems: list[str]) -> None:
        self._account_problems.fail("\n".join(problems), Button("Open accounts", self._open_accounts))

    def _show(self, above: QWidget, below: QWidget | None = None, *, has_trends: bool = False) -> None:
        self._notice.dismiss()
        clear(self._above)
        clear(self._below)
        self._above.addWidget(above)
        if below:
            self._below.addWidget(below)
        self._trends_heading.setVisible(has_trends)

    async def _read_overview(self, span: int | None) -> _HealthOverview | None:
        coach = self._health.coach
        standing = await coach.standing()
        if standing.latest is None:
            return None
        today = standing.plan.date
        last = max(today, standing.latest.date)
        note = ""
        if today - standing.latest.date > OLD_AFTER:
            last = standing.latest.date
            note = f"The latest data is {staleness(last, today)}."
        first = last - ((span or SHORTEST_SPAN) - 1) * DAY
        if span:
            days = await coach.days(min(first, last - BASELINE_DAYS * DAY), last)
        else:
            days = await coach.days(last=last)
            first = min([first, *days])
        return _HealthOverview(standing, await coach.units(), days, first, last, note)

    def _show_overview(self, overview: _HealthOverview | None) -> None:
        if overview is None:
            steps = (
                Button("Import an export…", self._import, "primary"),
                Button("Connect an account", self._open_accounts),
            )
            self._show(empty_state("heart", "Know your body", label(INVITATION, "muted"), *steps))
            return
        standing = overview.standing
        self._trends_note.setText(overview.note)
        details = Button("The day in detail", partial(self._go_to, max(overview.days)), "link")
        plan = plan_card(standing, _figures(standing.today, overview.units), details)
        trends = trend_cards(overview.days, overview.first, overview.last, overview.units, self._go_to)
        self._show(plan, trends, has_trends=True)
        self._shell.bridge.run(self._health.coach.mark_shown(standing.plan))

    async def _read_day(self, day: date) -> tuple[date, DayDetails]:
        coach = self._health.coach
        days = await coach.days(day - BASELINE_DAYS * DAY, day)
        return day, DayDetails(days, day, await coach.units())

    def _show_day(self, found: tuple[date, DayDetails]) -> None:
        day, details = found
        heading = row(
            label(date_text(day), "heading", wrap=False),
            Button("The day before", partial(self._step_days, -1), "icon", "left", "Alt+Left"),
            Button("The day after", partial(self._step_days, 1), "icon", "right", "Alt+Right"),
            STRETCH,
            Button("Back to the trends", self._close_day, "link", keys="Alt+Up"),
            gap=4,
        )
        self._show(frame(column(heading, *details.cards(), gap=16)))

    async def _read_patterns(self) -> tuple[Patterns, Sequence[ScoredAdvice]]:
        coach = self._health.coach
        today = (await coach.standing()).plan.date
        history = await coach.history(since=today - LOOKS_BACK * DAY)
        return await coach.patterns(), history

    def _show_patterns(self, patterns: tuple[Patterns, Sequence[ScoredAdvice]]) -> None:
        from assistant.features.health.views.patterns import pattern_cards

        self._show(frame(column(*pattern_cards(*patterns), gap=16)))

    async def _read_reports(self) -> Sequence["LabReport"]:
        return await self._health.reports.all()

    def _show_reports(self, reports: Sequence["LabReport"]) -> None:
        from assistant.features.health.views.labs import LabReportsView

        if reports:
            self._show(LabReportsView(reports, self._erase_report))
        else:
            step = Button("Import a report…", self._import, "primary")
            self._show(empty_state("flask", "Your lab reports", label(LABS_INVITATION, "muted"), step))

    def _erase_report(self, report: "LabReport") -> None:
        self._shell.bridge.run(self._health.reports.erase(report))


def _figures(day: HealthDay, units: Units) -> dict[str, str]:
    """The day's known figures in words, by their captions."""
    figures = {}
    if day.sleep_minutes is not None:
        figures["Sleep"] = hours_text(day.sleep_minutes)
    if day.hrv_ms is not None:
        figures["HRV"] = f"{day.hrv_ms:.0f} ms"
    if day.resting_heart_rate is not None:
        figures["Resting heart rate"] = f"{day.resting_heart_rate:.0f} bpm"
    if day.strain is not None:
        caption = "Strain" if day.is_over else "Strain so far"
        figures[caption] = f"{day.strain:.1f}"
    if day.weight_kg is not None:
        figures["Weight"] = units.weight_text(day.weight_kg)
    return figures
