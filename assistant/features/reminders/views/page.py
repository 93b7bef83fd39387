"""The page with timers and reminders on the left, and lists on the right."""

from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from assistant.base.events import Changed, Topic
from assistant.core.commands.pending import MAX_ALTERNATIVES
from assistant.core.commands.router import Router
from assistant.core.turns.orchestrator import Orchestrator
from assistant.features.reminders.events import LISTS_TOPIC, REMINDERS_TOPIC
from assistant.features.reminders.lists import Lists
from assistant.features.reminders.service import Reminders
from assistant.features.reminders.views.controls import UNDO_KEYS, OutcomeBar
from assistant.features.reminders.views.list_column import ListColumn
from assistant.features.reminders.views.reminder_column import ReminderColumn
from assistant.ui.bridge import Bridge
from assistant.ui.widgets.alternatives import keys_for
from assistant.ui.widgets.layout import column, frame, row, scrolling, shortcut


class RemindersPage(QWidget):
    """Lays out the two columns above their bar, and reloads them when their data changes."""

    def __init__(
        self, bridge: Bridge, reminders: Reminders, lists: Lists, orchestrator: Orchestrator, router: Router
    ) -> None:
        super().__init__()
        self._bar = OutcomeBar(bridge, orchestrator)
        self._reminder_column = ReminderColumn(bridge, reminders, router, self._bar)
        self._list_column = ListColumn(bridge, lists, self._bar)
        halves = row(gap=0)
        halves.addWidget(frame(row(scrolling(column(self._reminder_column))), "column"), 3)
        halves.addWidget(scrolling(column(self._list_column)), 2)
        self.setLayout(column(halves, self._bar, gap=0, grow=halves))
        self.setFocusProxy(self._reminder_column.new_box)
        shortcut("Ctrl+N", self, self._reminder_column.new_box.setFocus)
        shortcut(UNDO_KEYS, self, self._bar.undo)
        for number in range(1, MAX_ALTERNATIVES + 1):
            shortcut(keys_for(number), self, partial(self._bar.choose, number))
        bridge.announced.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def hideEvent(self, event: QHideEvent) -> None:
        self._bar.hide()

    def _on_event(self, event: object) -> None:
        if not isinstance(event, Changed):
            return
        if event.topic == Topic.DATA:  # the lists' names and the notice may have been erased
            self._list_column.forget()
            self._bar.forget()
        if self.isVisible() and event.topic in (REMINDERS_TOPIC, LISTS_TOPIC, Topic.DATA):
            self._load()

    def _load(self) -> None:
        self._reminder_column.load()
        self._list_column.load()
