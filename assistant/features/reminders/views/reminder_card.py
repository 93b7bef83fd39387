"""One timer or reminder on the page, with its buttons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame

from assistant.base.clock import duration_text, moment_text
from assistant.base.text import capitalised
from assistant.core.tools.step import Call
from assistant.features.reminders.tables import Reminder
from assistant.features.reminders.tools import cancel_call
from assistant.features.reminders.views.controls import OutcomeBar
from assistant.features.reminders.views.editor import Box
from assistant.features.reminders.wording import state_of, title_of
from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.layout import column, label, row, shrinkable, styled

STEP_SECONDS = 60


class ReminderCard(QFrame):
    """Shows what it is and when it rings. Each button is a call of a tool, so each can be undone."""

    def __init__(self, reminder: Reminder, bar: OutcomeBar, edit: Callable[[], object]) -> None:
        super().__init__()
        styled(self, "bubble" if reminder.rang_at else "")
        self._reminder = reminder
        self._bar = bar
        self._title = title_of(reminder)
        self._state = label(kind="error" if reminder.rang_at and reminder.was_missed else "small")
        words = column(shrinkable(label(self._title)), shrinkable(self._state), gap=2)
        icon = Icon("timer" if reminder.is_timer else "bell", "accent", 20)
        buttons = row(*self._buttons(edit), gap=4 if reminder.rang_at else 0)
        self.setLayout(row(icon, 4, words, buttons, margins=(8, 6, 4, 6), grow=words))
        self.tell_state()

    def tell_state(self) -> None:
        self._state.setText(capitalised(state_of(self._reminder, with_day=False)))

    def _buttons(self, edit: Callable[[], object]) -> list[Button]:
        reminder = self._reminder
        buttons = []
        if reminder.rang_at:
            done = partial(self._bar.act, self._call("dismiss_reminder"), said=f"Done: {self._title}")
            buttons += [
                Button("Snooze", partial(self._bar.act, self._call("snooze_reminder"))),
                Button("Done", done),
            ]
        elif reminder.is_timer:
            buttons += self._timer_buttons()
        elif reminder.goes_on_repeating:
            buttons.append(self._icon("Skip the next time of", "skip", "cancel_reminder", only_next=True))
        buttons.append(Button(f"Edit {self._title}", edit, "icon", "pencil"))
        if reminder.next_at or not reminder.rang_at:
            cancel = cancel_call([reminder.reminder_id])
            buttons.append(
                self._bar.icon_button(f"Cancel {self._title}", "trash", cancel, f"Cancelled: {self._title}")
            )
        return buttons

    def _timer_buttons(self) -> list[Button]:
        is_paused = self._reminder.paused_seconds is not None
        verb, icon = ("Resume", "play") if is_paused else ("Pause", "pause")
        step = duration_text(STEP_SECONDS)
        return [
            self._icon(verb, icon, "change_timer", paused=not is_paused),
            self._icon(f"Take {step} off", "minus", "change_timer", add_seconds=-STEP_SECONDS),
            self._icon(f"Add {step} to", "plus", "change_timer", add_seconds=STEP_SECONDS),
            self._icon("Restart", "retry", "change_timer", restart=True),
        ]

    def _icon(self, verb: str, icon: str, tool: str, **args: object) -> Button:
        return self._bar.icon_button(f"{verb} {self._title}", icon, self._call(tool, **args))

    def _call(self, tool: str, **args: object) -> Call:
        return Call(tool, {"ids": [self._reminder.reminder_id]} | args)


def boxes_for(reminder: Reminder) -> list[Box]:
    """What can be edited of it. One that rings can be snoozed for any time."""
    snooze = [Box("until", "Snooze until", "", "In 2 hours, or tomorrow at 9")] if reminder.rang_at else []
    if reminder.is_timer:
        return [*snooze, Box("label", "Name", reminder.text, "Pasta")]
    text = Box("text", "Text", reminder.text, "")
    due = reminder.due_at or reminder.snoozed_until
    if due is None:
        return [*snooze, text]
    at = Box("at", "When", moment_text(due), "Friday at 4 pm")
    return [*snooze, text, at, Box("repeat", "Repeat", reminder.repeat or "", "Every weekday, until June")]


def calls_for(reminder: Reminder, changed: dict[str, str]) -> list[Call]:
    """The calls that save these boxes."""
    ids = {"ids": [reminder.reminder_id]}
    until = changed.pop("until", "")
    if "repeat" in changed:
        changed["repeat"] = changed["repeat"] or "never"
    if reminder.is_timer:
        change = Call("change_timer", ids | changed)
    else:
        change = Call("change_reminder", ids | changed | {"only_next": False})
    calls = [change] if changed else []
    return [*calls, Call("snooze_reminder", ids | {"until": until})] if until else calls
