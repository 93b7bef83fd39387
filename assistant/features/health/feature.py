from collections.abc import AsyncIterator
from datetime import date, datetime
from typing import Any

from assistant.core.core import Core
from assistant.core.extension.briefing import BriefingItem, WeekNote, WeekNotes
from assistant.core.extension.feature import Feature, view
from assistant.core.extension.findings import Finding, Standing
from assistant.core.extension.pages import Page, Place
from assistant.core.extension.terminal import Commands, TerminalCommands
from assistant.core.guardrails.reply_checks import Occasion, ReplyCheck
from assistant.core.jobs.job import Job
from assistant.core.tools.tool import tools_of
from assistant.features.health.data import HEALTH_DATA, LAB_DATA
from assistant.features.health.events import HEALTH_TOPIC
from assistant.features.health.importing import importers
from assistant.features.health.labs.mentions import mentions_results
from assistant.features.health.nudges import triggers
from assistant.features.health.service import MEASURED, Health
from assistant.features.health.settings import ADDRESSES, SETTINGS_PAGE, UNITS
from assistant.features.health.tools import AccountsRequested, HealthTools
from assistant.store.schema import late_tables

VIEWS = f"{__package__}.views"
SET_UP = (*MEASURED, "biomarker_report", "health_accounts")


def _uses_lab_data(occasion: Occasion) -> bool:
    return LAB_DATA in occasion.categories or mentions_results(occasion.read)


def _attach(shell: Any) -> None:
    shell.bridge.announced.connect(
        lambda event: shell.open_settings(SETTINGS_PAGE) if event == AccountsRequested() else None
    )


@late_tables(HEALTH_DATA)
def _import_measurements() -> None:
    import assistant.features.health.tables  # noqa: F401


@late_tables(LAB_DATA)
def _import_lab_reports() -> None:
    import assistant.features.health.labs.tables  # noqa: F401


def feature(core: Core) -> Feature:
    health = Health(core)

    async def briefing(start: datetime, _: datetime) -> list[BriefingItem]:
        if not await health.has_data():
            return []
        from assistant.features.health.nudge_rules import briefing

        return await briefing(health.coach, start)

    async def week_notes(monday: date) -> list[WeekNote]:
        return await health.coach.week_notes(monday)

    async def review(occasion: Occasion, reply: str) -> str:
        from assistant.features.health.labs.check import review

        return await review(core.database, occasion, reply)

    async def examine() -> AsyncIterator[Finding]:
        from assistant.features.health.sync.accounts import SERVICES, status_text

        for each in await health.accounts.all():
            yield Finding(
                SERVICES[each.service].title,
                Standing.LIMITED if each.problem else Standing.OK,
                status_text(each),
            )

    def declare_commands(commands: Commands) -> None:
        from assistant.features.health.cli import declare

        declare(core, commands)

    return Feature(
        terminal=TerminalCommands(("health",), declare_commands),
        settings=(UNITS, *ADDRESSES.values()),
        pages=(
            Page("health", "Health", "heart", view(f"{VIEWS}.page:HealthPage", health), SET_UP),
            Page("plan", "Plan", "heart", view(f"{VIEWS}.plan_card:TodayCard", health), place=Place.TODAY),
            Page(
                "health",
                SETTINGS_PAGE,
                "heart",
                view(f"{VIEWS}.accounts:AccountsPage", health),
                SET_UP,
                Place.SETTINGS,
            ),
        ),
        tools=tools_of("Health", HealthTools(health, core.events)),
        commands=f"{__package__}.commands",
        service=health,
        load={HEALTH_TOPIC: health.drop_erased_keys},
        attach=_attach,
        examine=examine,
        nudges=triggers(health, core.settings.get),
        jobs=(Job("health_sync", "Health accounts", health.accounts_due, health.sync),),
        importers=importers(core, health),
        briefing=briefing,
        hooks=(
            WeekNotes(week_notes),
            ReplyCheck("the lab-report check", _uses_lab_data, review),
        ),
    )
