"""Timers and reminders on the left, lists on the right. Each button is a call of a tool, and has Undo."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QVBoxLayout, QWidget

from assistant.base.events import Changed, Topic
from assistant.core.commands.router import Route
from assistant.core.tools.step import Call, Step
from assistant.features.reminders.events import LISTS_TOPIC, REMINDERS_TOPIC
from assistant.features.reminders.lists import SHOPPING, TO_DO, Lists, proper_name
from assistant.features.reminders.reminders import Reminders, state_of, title_of
from assistant.features.reminders.tables import ListItem, Reminder
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Icon, Notice, empty_state
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row, scrolling, shortcut

ROWS_AT_ONCE = 50
EXAMPLE = "Call the dentist tomorrow at 3"


def _entry(name: str, hint: str, enter: Callable[[QLineEdit], object]) -> QLineEdit:
    box = QLineEdit(placeholderText=hint, maxLength=350)
    box.setAccessibleName(name)
    box.returnPressed.connect(lambda: box.text().strip() and enter(box))
    return box


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:]


class RemindersPage(QWidget):
    def __init__(self, shell: Shell, reminders: Reminders, lists: Lists) -> None:
        super().__init__()
        self._bridge, self._core, self._reminders, self._lists = shell.bridge, shell.core, reminders, lists
        self._limit = ROWS_AT_ONCE
        self._last_change: Step | None = None
        self._states: list[tuple[QLabel, Reminder]] = []
        self._sections: dict[str, QVBoxLayout] = {}
        self._notice, self._rows, self._list_column = Notice(), column(), column(gap=24)
        new = _entry("New reminder or timer", EXAMPLE, self._add_reminder)
        left = column(label("Reminders", "title"), new, self._rows, STRETCH, gap=16, margins=24)
        new_list = _entry("New list", "Name a new list", self._add_list)
        right = column(label("Lists", "title"), self._list_column, new_list, STRETCH, gap=16, margins=24)
        halves = row(gap=0)
        halves.addWidget(frame(row(scrolling(left)), "column"), 3)
        halves.addWidget(scrolling(right), 2)
        self._bottom = frame(column(frame(kind="rule"), row(self._notice, margins=(24, 0, 24, 8))))
        self._bottom.hide()
        self.setLayout(column(halves, self._bottom, gap=0, grow=halves))
        self.setFocusProxy(new)
        self._ticking = QTimer(self, interval=1000)
        self._ticking.timeout.connect(self._tick)
        shortcut("Ctrl+N", self, new.setFocus)
        shortcut("Ctrl+Alt+Z", self, self._undo)
        self._bridge.announced.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()
        self._ticking.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._ticking.stop()
        self._bottom.hide()

    def _on_event(self, event: object) -> None:
        if event == Changed(Topic.DATA):  # the lists' names and the notice may have been erased
            clear(self._list_column)
            self._sections, self._last_change = {}, None
            self._bottom.hide()
        if self.isVisible() and event in [*map(Changed, (REMINDERS_TOPIC, LISTS_TOPIC, Topic.DATA))]:
            self._load()

    def _load(self) -> None:
        self._bridge.run(self._reminders.active(), self._show_reminders)
        self._bridge.run(self._lists.all(), self._show_lists)

    def _act(self, call: Call, then: Callable[[], object] = lambda: None, said: str = "") -> None:
        def done(step: Step) -> None:
            self._last_change = step if step.can_undo else None
            undo = [Button("Undo", self._undo, icon="undo", keys="Ctrl+Alt+Z")] if step.can_undo else []
            self._notice.inform(said or step.text, *undo)
            self._bottom.show()
            then()

        self._last_change = None  # until this is done, Undo would reach the change before it
        self._bridge.run(self._core.orchestrator.act(call), done, self._fail)

    def _fail(self, message: str) -> None:
        self._notice.fail(message)
        self._bottom.show()

    def _undo(self) -> None:
        step, self._last_change = self._last_change, None
        if step:
            self._bridge.run(self._core.orchestrator.undo(step), lambda _: self._bottom.hide(), self._fail)

    def _button(self, name: str, icon: str, call: Call, said: str) -> Button:
        return Button(name, partial(self._act, call, said=said), "icon", icon)

    def _more(self, hidden: int) -> Button:
        def show_more() -> None:
            self._limit *= 2
            self._load()

        return Button(f"Show more ({hidden:,} left)", show_more, "link")

    def _add_reminder(self, box: QLineEdit) -> None:
        def understood(route: Route) -> None:
            if route.problem or route.question or not route.calls:
                self._fail(route.problem or f"Say what and when, as in “{EXAMPLE}” or “10 minutes”.")
                return
            for call in route.calls:
                self._act(call, box.clear)

        self._bridge.run(self._core.router.read_as("new_reminder", box.text()), understood, self._fail)

    def _show_reminders(self, reminders: list[Reminder]) -> None:
        clear(self._rows)
        self._states.clear()
        if not reminders:
            text = label("Type a reminder above, or a length such as “10 minutes” for a timer.", "muted")
            self._rows.addWidget(empty_state("bell", "Nothing is coming up", text))
        for reminder in reminders[: self._limit]:
            self._rows.addWidget(self._reminder_row(reminder))
        if len(reminders) > self._limit:
            self._rows.addWidget(self._more(len(reminders) - self._limit))
        self._tick()

    def _reminder_row(self, reminder: Reminder) -> QWidget:
        title, this = title_of(reminder), {"id": reminder.reminder_id}
        name, state = (
            label(title),
            label(kind="error" if reminder.rang_at and reminder.was_missed else "small"),
        )
        name.setMinimumWidth(1)
        self._states.append((state, reminder))
        buttons = []
        if reminder.rang_at:
            buttons.append(Button("Snooze", partial(self._act, Call("snooze_reminder", this))))
            buttons.append(
                Button("Done", partial(self._act, Call("finish_reminder", this), said=f"Done: {title}"))
            )
        if reminder.next_at:
            cancel = Call("set_reminders_canceled", {"ids": [reminder.reminder_id], "canceled": True})
            buttons.append(self._button(f"Cancel {title}", "trash", cancel, f"Cancelled: {title}"))
        words = column(name, state, gap=2)
        icon = Icon("bell" if reminder.timer_seconds is None else "timer", "accent", 20)
        return frame(
            row(icon, 4, words, *buttons, margins=(12, 8, 8, 8), grow=words),
            "asking" if reminder.rang_at else "card",
        )

    def _tick(self) -> None:
        for state, reminder in self._states:
            state.setText(_sentence(state_of(reminder)))

    def _add_list(self, box: QLineEdit) -> None:
        if name := proper_name(box.text()[:100]):
            self._section(name)
            self.findChild(QLineEdit, f"list {name}").setFocus()  # type: ignore[union-attr]
            box.clear()

    def _section(self, name: str) -> QVBoxLayout:
        """A section outlives its items, so that its box keeps the focus and what is typed in it."""

        def add(box: QLineEdit) -> None:
            self._act(Call("add_to_list", {"items": [box.text()], "list_name": name}), box.clear)

        if name not in self._sections:
            items = self._sections[name] = column(gap=0)
            box = _entry(f"Add to the {name} list", "Add an item", add)
            box.setObjectName(f"list {name}")
            self._list_column.addWidget(frame(column(label(_sentence(name), "strong"), items, box, gap=4)))
        return self._sections[name]

    def _show_lists(self, lists: dict[str, list[ListItem]]) -> None:
        for name in dict.fromkeys([TO_DO, SHOPPING, *self._sections, *lists]):
            clear(rows := self._section(name))
            items = lists.get(name, [])
            for item in items[: self._limit]:
                tick = Call("set_items_removed", {"ids": [item.item_id], "removed": True})
                text = label(item.text)
                text.setMinimumWidth(1)
                button = self._button(f"Tick off {item.text}", "circle", tick, f"Ticked off: {item.text}")
                rows.addWidget(frame(row(button, text, gap=4, grow=text)))
            if len(items) > self._limit:
                rows.addWidget(self._more(len(items) - self._limit))
