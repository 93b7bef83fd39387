"""Adds calendars to the app."""

from functools import partial
from typing import TYPE_CHECKING

from assistant.base.events import Topic
from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.core.extension.pages import Page, Place
from assistant.core.extension.schedule import Schedule
from assistant.core.extension.terminal import Commands, TerminalCommands
from assistant.core.jobs.job import Job
from assistant.core.nudges.trigger import Hold
from assistant.core.tools.tool import tools_of
from assistant.features.calendar.events import CALENDAR_TOPIC
from assistant.features.calendar.evidence import events_as_evidence
from assistant.features.calendar.rows import briefing, row_source
from assistant.features.calendar.service import Calendars
from assistant.features.calendar.tools import CalendarTools
from assistant.features.calendar.upcoming import Upcoming
from assistant.inference.worker import Worker

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from assistant.ui.shell import Shell

IDLE_SECONDS = 5


def feature(core: Core) -> Feature:
    worker = Worker(lambda: IDLE_SECONDS)
    calendars = Calendars(
        core.database, core.secrets, core.network, core.privacy, worker, core.events, core.errors
    )
    upcoming = Upcoming(calendars, core.events)

    def calendars_page(shell: "Shell") -> "QWidget":
        from assistant.features.calendar.views.page import CalendarsPage

        return CalendarsPage(shell, calendars)

    def declare_commands(commands: Commands) -> None:
        from assistant.features.calendar.cli import CalendarCommands

        CalendarCommands(calendars).declare(commands)

    return Feature(
        pages=(Page("calendar", "Calendar", "calendar", calendars_page, place=Place.SETTINGS),),
        terminal=TerminalCommands(("calendar",), declare_commands),
        tools=tools_of("Calendar", CalendarTools(calendars, core.added.schedules)),
        commands="assistant.features.calendar.commands",
        rows=(row_source(calendars),),
        evidence=(events_as_evidence(core.database),),
        jobs=(Job("poll_calendars", "Reading calendars", calendars.due, calendars.poll),),
        briefing=partial(briefing, calendars),
        hooks=(Schedule(calendars.between, CALENDAR_TOPIC, calendars.doubts), Hold(upcoming.why_no_nudge)),
        service=calendars,
        load={
            Topic.DATA: calendars.forget_addresses_of_gone,
            CALENDAR_TOPIC: calendars.forget_addresses_of_gone,
        },
        watch=upcoming.watch,
        close=worker.close,
    )
