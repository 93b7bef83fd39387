"""The to-dos of the Today page: those that are due by today, and then those with no day."""

from collections.abc import Iterable
from datetime import date, timedelta

from PySide6.QtWidgets import QLineEdit, QWidget

from assistant.base.clock import now
from assistant.base.events import Topic
from assistant.base.text import capitalised
from assistant.core.tools.step import Call
from assistant.core.turns.orchestrator import Orchestrator
from assistant.features.reminders.events import LISTS_TOPIC
from assistant.features.reminders.list_names import TO_DO
from assistant.features.reminders.lists import Lists
from assistant.features.reminders.tables import ListItem
from assistant.features.reminders.views.controls import UNDO_KEYS, OutcomeBar, entry_box
from assistant.features.reminders.wording import due_text
from assistant.ui.live import Live, words
from assistant.ui.shell import Shell
from assistant.ui.widgets.layout import column, frame, label, row, shortcut, styled

SHOWN_AT_FIRST = 6


class ToDoCard(Live[list[ListItem]]):
    """Each can be ticked off, and a box adds one."""

    topics = (LISTS_TOPIC, Topic.DATA)

    def __init__(self, shell: Shell, lists: Lists, orchestrator: Orchestrator) -> None:
        super().__init__(shell, gap=4)
        self._lists = lists
        self._days_ahead = 0
        self._bar = OutcomeBar(shell.bridge, orchestrator)
        self.above.insertWidget(0, label("To do", "heading"))
        box = styled(entry_box("Add a to-do", "Add a to-do", self._add), "plain")
        self.below.addLayout(column(box, self._bar, gap=0))
        shortcut("Ctrl+N", self, box.setFocus)
        shortcut(UNDO_KEYS, self, self._bar.undo)

    @property
    def _day(self) -> date:
        return now().astimezone().date() + timedelta(days=self._days_ahead)

    def turn_by(self, days_ahead: int) -> bool:
        """What was due on a past day shows under today, as late."""
        self._days_ahead = days_ahead
        self.load()
        return days_ahead >= 0

    async def read(self) -> list[ListItem]:
        day = self._day
        items = await self._lists.items()
        if self._days_ahead:
            return [item for item in items if item.due_on == day]
        due = [item for item in items if (item.due_on <= day if item.due_on else item.list_name == TO_DO)]
        return sorted(due, key=lambda item: item.due_on or date.max)

    def parts(self, found: list[ListItem]) -> Iterable[QWidget]:
        return self.some("to do", found, self._row_of, SHOWN_AT_FIRST)

    def _row_of(self, item: ListItem) -> QWidget:
        tick = Call("change_list_item", {"ids": [item.item_id], "done": True})
        text = words(item.text)
        line = row(self._bar.icon_button(f"Tick off {item.text}", "circle", tick), text, gap=4, grow=text)
        if item.due_on and not self._days_ahead:
            is_late = item.due_on < now().astimezone().date()
            line.addWidget(
                label(capitalised(due_text(item.due_on)), "error" if is_late else "small", wrap=False)
            )
        return frame(line)

    def _add(self, box: QLineEdit) -> None:
        due = {"due": self._day.isoformat()} if self._days_ahead else {}
        self._bar.act(Call("add_to_list", {"items": [box.text()], "list_name": TO_DO, **due}), then=box.clear)

    def forget(self) -> None:
        super().forget()
        self._bar.forget()
