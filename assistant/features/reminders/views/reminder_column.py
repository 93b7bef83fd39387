"""The page's column of timers and reminders."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from assistant.core.commands.router import Route, Router
from assistant.core.tools.step import Call
from assistant.features.reminders.service import Reminders
from assistant.features.reminders.tables import Reminder
from assistant.features.reminders.tools import cancel_call
from assistant.features.reminders.views.controls import ROWS_AT_FIRST, OutcomeBar, entry_box, more_button
from assistant.features.reminders.wording import capitalised, state_of, title_of
from assistant.ui.bridge import Bridge, RepeatedRequest
from assistant.ui.widgets.controls import Button, Icon, empty_state
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row, shrinkable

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
        self._state_labels: list[tuple[QLabel, Reminder]] = []
        self._ticking = QTimer(self, interval=TICK_MILLISECONDS)
        self._ticking.timeout.connect(self._update_states)
        self._cards = column()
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
            if route.problem or route.question or not route.calls:
                self._bar.fail(route.problem or f"Say what and when, as in “{EXAMPLE}” or “10 minutes”.")
                return
            for call in route.calls:
                self._bar.act(call, then=box.clear)

        self._bridge.run(self._router.read_as("new_reminder", box.text()), understood, self._bar.fail)

    def _draw(self, reminders: list[Reminder]) -> None:
        clear(self._cards)
        self._state_labels.clear()
        if not reminders:
            hint = label("Type a reminder above, or a length such as “10 minutes” for a timer.", "muted")
            self._cards.addWidget(empty_state("bell", "Nothing is coming up", hint))
        for reminder in reminders[: self._row_limit]:
            self._cards.addWidget(self._card(reminder))
        if len(reminders) > self._row_limit:
            self._cards.addWidget(more_button(len(reminders) - self._row_limit, self._show_more))
        self._update_states()

    def _show_more(self) -> None:
        self._row_limit *= 2
        self.load()

    def _card(self, reminder: Reminder) -> QWidget:
        title = shrinkable(label(title_of(reminder)))
        state = label(kind="error" if reminder.rang_at and reminder.was_missed else "small")
        self._state_labels.append((state, reminder))
        words = column(title, state, gap=2)
        icon = Icon("timer" if reminder.is_timer else "bell", "accent", 20)
        line = row(icon, 4, words, *self._buttons(reminder), margins=(12, 8, 8, 8), grow=words)
        return frame(line, "asking" if reminder.rang_at else "card")

    def _buttons(self, reminder: Reminder) -> list[Button]:
        title = title_of(reminder)
        buttons = []
        if reminder.rang_at:
            snooze = Call("snooze_reminder", {"id": reminder.reminder_id})
            finish = Call("finish_reminder", {"id": reminder.reminder_id})
            buttons.append(Button("Snooze", partial(self._bar.act, snooze)))
            buttons.append(Button("Done", partial(self._bar.act, finish, said=f"Done: {title}")))
        if reminder.next_at:
            cancel = cancel_call([reminder.reminder_id])
            buttons.append(self._bar.icon_button(f"Cancel {title}", "trash", cancel, f"Cancelled: {title}"))
        return buttons

    def _update_states(self) -> None:
        for state, reminder in self._state_labels:
            state.setText(capitalised(state_of(reminder)))
