"""The page's column of timers and reminders."""

from functools import partial
from itertools import groupby

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from assistant.base.clock import day_text, local_time
from assistant.base.text import capitalised
from assistant.core.commands.pending import alternatives_in
from assistant.core.commands.router import Route, Router
from assistant.features.reminders.service import Reminders
from assistant.features.reminders.tables import Reminder
from assistant.features.reminders.views.controls import (
    ROWS_AT_FIRST,
    OutcomeBar,
    entry_box,
    focus_named,
    more_button,
    tab_through,
    take_focus_from,
)
from assistant.features.reminders.views.editor import Editor
from assistant.features.reminders.views.reminder_card import ReminderCard, boxes_for, calls_for
from assistant.ui.bridge import Bridge, RepeatedRequest
from assistant.ui.widgets.controls import empty_state
from assistant.ui.widgets.layout import STRETCH, clear, column, label

EXAMPLE = "Call the dentist tomorrow at 3"
TICK_MILLISECONDS = 1000


class ReminderColumn(QWidget):
    """A box for a new reminder or timer, above a card for each active one. Timers count down in it."""

    def __init__(self, bridge: Bridge, reminders: Reminders, router: Router, bar: OutcomeBar) -> None:
        super().__init__()
        self._bridge = bridge
        self._reminders = reminders
        self._router = router
        self._bar = bar
        self._reading = RepeatedRequest(bridge)
        self._row_limit = ROWS_AT_FIRST
        self._shown: list[ReminderCard] = []
        self._editing: int | None = None  # the id of the reminder
        self._has_editor = False
        self._ticking = QTimer(self, interval=TICK_MILLISECONDS)
        self._ticking.timeout.connect(self._update_states)
        self._cards = column(gap=2)
        self.new_box = entry_box("New reminder or timer", EXAMPLE, self._add_typed)
        title = label("Reminders", "title")
        self.setLayout(column(title, self.new_box, self._cards, STRETCH, gap=16, margins=24))

    def showEvent(self, event: QShowEvent) -> None:
        self._ticking.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._ticking.stop()

    def load(self) -> None:
        self._reading.run(self._reminders.active(), self._draw)

    def _add_typed(self, box: QLineEdit) -> None:
        def understood(route: Route) -> None:
            if alternatives := alternatives_in(route.pending):
                self._bar.offer("Do you mean this?", alternatives, box.clear)
            elif route.question or not route.is_command or route.problem:
                self._bar.fail(route.problem or f"Say what and when, as in “{EXAMPLE}” or “10 minutes”.")
            else:
                for call in route.calls:
                    self._bar.act(call, then=box.clear)

        self._bridge.run(self._router.read_as("typed_on_page", box.text()), understood, self._bar.fail)

    def _draw(self, reminders: list[Reminder]) -> None:
        if self._editing in {reminder.reminder_id for reminder in reminders} and self._has_editor:
            return  # what is being typed stays; the column is drawn anew once it is closed
        focused = take_focus_from(self)
        clear(self._cards)
        self._shown = []
        self._has_editor = False
        if not reminders:
            hint = label("Type a reminder above, or a length such as “10 minutes” for a timer.", "muted")
            self._cards.addWidget(empty_state("bell", "Nothing is coming up", hint))
        in_groups = sorted(reminders, key=_place_of)
        for heading, group in groupby(in_groups[: self._row_limit], _heading_of):
            self._cards.addWidget(label(heading, "group"))
            for reminder in group:
                self._add_card(reminder)
        if len(reminders) > self._row_limit:
            self._cards.addWidget(more_button(len(reminders) - self._row_limit, self._show_more))
        if not self._has_editor:
            tab_through(self.new_box, self)
        if focused and not self._has_editor:
            focus_named(self, focused, otherwise=self.new_box)

    def _add_card(self, reminder: Reminder) -> None:
        if reminder.reminder_id == self._editing:
            editor = Editor(boxes_for(reminder), partial(self._save, reminder), partial(self._edit, None))
            self._cards.addWidget(editor)
            self._has_editor = True
            editor.setFocus()
        else:
            card = ReminderCard(reminder, self._bar, partial(self._edit, reminder.reminder_id))
            self._cards.addWidget(card)
            self._shown.append(card)

    def _edit(self, reminder_id: int | None) -> None:
        self._editing = reminder_id
        self._has_editor = False
        self.load()

    def _save(self, reminder: Reminder, changed: dict[str, str]) -> None:
        for call in calls_for(reminder, changed):
            self._bar.act(call, then=partial(self._edit, None))

    def _show_more(self) -> None:
        self._row_limit *= 2
        self.load()

    def _update_states(self) -> None:
        for card in self._shown:
            card.tell_state()


def _place_of(reminder: Reminder) -> tuple[bool, bool, int]:
    """Timers stay in the order in which they were set, so that pausing one moves no button."""
    return not reminder.rang_at, not reminder.is_timer, reminder.reminder_id if reminder.is_timer else 0


def _heading_of(reminder: Reminder) -> str:
    if reminder.rang_at:
        return "Due"
    if reminder.is_timer or reminder.next_at is None:
        return "Timers"
    return capitalised(day_text(local_time(reminder.next_at).date()))
