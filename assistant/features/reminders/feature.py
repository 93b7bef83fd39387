"""Adds timers, reminders and lists to the app."""

from functools import partial
from typing import TYPE_CHECKING

from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.core.extension.pages import Page, Place
from assistant.core.extension.schedule import Schedule
from assistant.core.tools.tool import tools_of
from assistant.features.reminders.appointments import appointments
from assistant.features.reminders.briefing import briefing
from assistant.features.reminders.editing_tools import EditingTools
from assistant.features.reminders.events import REMINDERS_TOPIC
from assistant.features.reminders.evidence import SOURCES
from assistant.features.reminders.item_tools import ItemTools
from assistant.features.reminders.list_tools import ListTools
from assistant.features.reminders.lists import Lists
from assistant.features.reminders.ringing_tools import RingingTools
from assistant.features.reminders.rows import row_sources
from assistant.features.reminders.service import Reminders
from assistant.features.reminders.settings import SOUND
from assistant.features.reminders.timer_tools import TimerTools
from assistant.features.reminders.tools import ReminderTools

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from assistant.ui.shell import Shell


def feature(core: Core) -> Feature:
    reminders = Reminders(core.database, core.events)
    lists = Lists(core.database, core.events)

    async def watch() -> None:
        from assistant.features.reminders.alarm_clock import AlarmClock

        await lists.forget_undoable()
        await reminders.forget_undoable()
        await AlarmClock(core.database, core.settings, core.events, core.errors).run()

    def reminders_page(shell: "Shell") -> "QWidget":
        from assistant.features.reminders.views.page import RemindersPage

        return RemindersPage(shell.bridge, reminders, lists, core.orchestrator, core.router)

    def to_do_card(shell: "Shell") -> "QWidget":
        from assistant.features.reminders.views.to_do_card import ToDoCard

        return ToDoCard(shell, lists, core.orchestrator)

    def attach(shell: "Shell") -> None:
        from assistant.features.reminders.views.tray_timers import TrayTimers

        TrayTimers(shell, reminders)

    return Feature(
        settings=(SOUND,),
        pages=(
            Page("reminders", "Reminders", "bell", reminders_page),
            Page("to do", "To do", "list", to_do_card, place=Place.TODAY),
        ),
        tools=tools_of(
            "Timers, reminders and lists",
            TimerTools(reminders),
            ReminderTools(reminders, lists),
            EditingTools(reminders),
            RingingTools(reminders),
            ListTools(lists),
            ItemTools(lists),
        ),
        commands="assistant.features.reminders.commands",
        rows=row_sources(reminders, lists),
        evidence=SOURCES,
        hooks=(Schedule(partial(appointments, reminders), REMINDERS_TOPIC),),
        attach=attach,
        watch=watch,
        briefing=partial(briefing, reminders, lists),
    )
