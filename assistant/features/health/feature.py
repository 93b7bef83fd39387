"""What the health feature adds to the app. Almost all of its code is imported on first use."""

from collections.abc import AsyncIterator
from datetime import date, datetime
from typing import TYPE_CHECKING

from assistant.core.core import Core
from assistant.core.extension.briefing import BriefingItem, WeekNote, WeekNotes
from assistant.core.extension.feature import Feature
from assistant.core.extension.findings import Finding
from assistant.core.extension.pages import Page, Place
from assistant.core.extension.terminal import Commands, TerminalCommands
from assistant.core.guardrails.reply_checks import Occasion, ReplyCheck
from assistant.core.jobs.job import Job
from assistant.core.tools.tool import tools_of
from assistant.features.health.data import HEALTH_DATA, LAB_DATA
from assistant.features.health.events import HEALTH_TOPIC, AccountsRequested
from assistant.features.health.importing import importers
from assistant.features.health.labs.mentions import mentions_results
from assistant.features.health.nudges import triggers
from assistant.features.health.service import MEASURED, Health
from assistant.features.health.settings import ADDRESSES, SETTINGS_PAGE, UNITS
from assistant.features.health.tools import HealthTools
from assistant.features.journal.service import Journal
from assistant.features.timeline.service import TimelineRecorder
from assistant.store.schema import late_tables

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from assistant.features.health.coach import Coach
    from assistant.features.health.sync.accounts import Accounts
    from assistant.ui.shell import Shell

IN_USE = (*MEASURED, "biomarker_report", "health_accounts")  # a row in any of these shows the pages


@late_tables(HEALTH_DATA)
def _import_measurements() -> None:
    import assistant.features.health.tables  # noqa: F401


@late_tables(LAB_DATA)
def _import_lab_reports() -> None:
    import assistant.features.health.labs.tables  # noqa: F401


def feature(core: Core) -> Feature:
    health = _health(core)

    async def briefing(start: datetime, _end: datetime) -> list[BriefingItem]:
        if not await health.has_data():
            return []
        from assistant.features.health.briefing import briefing_items

        return await briefing_items(health.coach, start)

    async def week_notes(monday: date) -> list[WeekNote]:
        return await health.coach.week_notes(monday)

    async def check_reply(occasion: Occasion, reply: str) -> str:
        from assistant.features.health.labs.check import review

        return await review(core.database, occasion, reply)

    def examine() -> AsyncIterator[Finding]:
        return health.accounts.examine()

    def declare_commands(commands: Commands) -> None:
        from assistant.features.health.cli import HealthCommands

        HealthCommands(health).declare(commands)

    return Feature(
        terminal=TerminalCommands(("health",), declare_commands),
        settings=(UNITS, *ADDRESSES.values()),
        pages=_pages(health),
        tools=tools_of("Health", HealthTools(health, core.events)),
        commands="assistant.features.health.commands",
        service=health,
        load={HEALTH_TOPIC: health.connected.drop_erased_keys},
        attach=_attach,
        examine=examine,
        nudges=triggers(health, core.settings.get),
        jobs=(Job("health_sync", "Health accounts", health.accounts_due, health.sync),),
        importers=importers(health, core.background_worker),
        briefing=briefing,
        hooks=(WeekNotes(week_notes), ReplyCheck("the lab-report check", _uses_lab_data, check_reply)),
    )


def _health(core: Core) -> Health:
    def make_coach() -> "Coach":
        from assistant.features.health.coach import Coach

        moods = core.service(Journal).entries.moods
        return Coach(core.database, core.events, core.settings, moods, core.service(TimelineRecorder))

    def make_accounts(coach: "Coach") -> "Accounts":
        from assistant.features.health.sync.accounts import Accounts

        return Accounts(
            core.database, core.events, core.settings, core.network, core.secrets, core.paths.home, coach
        )

    return Health(core.database, core.events, core.privacy, make_coach, make_accounts)


def _pages(health: Health) -> tuple[Page, ...]:
    def health_page(shell: "Shell") -> "QWidget":
        from assistant.features.health.views.page import HealthPage

        return HealthPage(shell, health)

    def plan_card(shell: "Shell") -> "QWidget":
        from assistant.features.health.views.plan_card import TodayPlanCard

        return TodayPlanCard(shell, health)

    def accounts_page(shell: "Shell") -> "QWidget":
        from assistant.features.health.views.accounts import AccountsPage

        return AccountsPage(shell, health)

    return (
        Page("health", "Health", "heart", health_page, IN_USE),
        Page("plan", "Plan", "heart", plan_card, place=Place.TODAY),
        Page("health", SETTINGS_PAGE, "heart", accounts_page, IN_USE, Place.SETTINGS),
    )


def _uses_lab_data(occasion: Occasion) -> bool:
    return LAB_DATA in occasion.categories or mentions_results(occasion.read)


def _attach(shell: "Shell") -> None:
    def on_event(event: object) -> None:
        if isinstance(event, AccountsRequested):
            shell.open_settings(SETTINGS_PAGE)

    shell.bridge.announced.connect(on_event)
