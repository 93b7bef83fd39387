"""One memory on the Memory page."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout

from assistant.base.clock import date_text, local_time, moment_text
from assistant.base.text import one_line
from assistant.features.memory.service import Memories
from assistant.features.memory.tables import Memory, MemoryKind, MemorySource
from assistant.features.memory.views.changes import MemoryChanges
from assistant.ui.settings.fields import ComboBox
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.dialogs import ask_before
from assistant.ui.widgets.editing import Editable
from assistant.ui.widgets.layout import column, label, row, styled

SOURCES = {
    MemorySource.TOLD: "You told me",
    MemorySource.WRITTEN: "You wrote it here",
    MemorySource.NOTICED: "Noticed in your questions",
}
CHATS_STAY = "So do the words that told it. A model's answers that drew on it stay in their chats."


class MemoryCard(QFrame):
    """Shows a memory with its source and what it has replaced, and lets the user change or erase it."""

    edit_ended = Signal()

    def __init__(
        self, memories: Memories, changes: MemoryChanges, memory: Memory, history: Sequence[Memory]
    ) -> None:
        super().__init__()
        self._memories = memories
        self._changes = changes
        self._memory = memory
        self._has_history = bool(history)
        self._name = one_line(memory.text, 40)
        self._kind_box: ComboBox | None = None  # each edit gets a new one
        self._text = Editable("Memory", memory.text, self._save)
        self._text.ended.connect(self.edit_ended)
        earlier = [label(f"Earlier: {older.text}", "small") for older in history]
        styled(self, "card")
        self.setLayout(column(self._top_row(), self._text, *earlier, gap=2, margins=(12, 4, 4, 12)))

    def _top_row(self) -> QHBoxLayout:
        badge = label(self._memory.kind.capitalize(), "badge", wrap=False)
        origin = label(self._origin_and_state(), "small")
        top = row(badge, origin, gap=6, grow=origin)
        top.setAlignment(badge, Qt.AlignmentFlag.AlignVCenter)
        if self._memory.kind is MemoryKind.COMMITMENT:
            top.addWidget(self._done_button())
        top.addWidget(Button(f"Edit {self._name}", self._edit, "icon", "pencil"))
        top.addWidget(Button(f"Delete {self._name}", self._ask_to_erase, "icon", "trash"))
        return top

    def _origin_and_state(self) -> str:
        memory = self._memory
        origin = f"{SOURCES[memory.source]}, {moment_text(memory.told_at)}"
        if memory.done_at:
            return f"{origin} · done"
        if memory.due_at:
            _weekday, _, day = date_text(local_time(memory.due_at).date(), with_year=False).partition(" ")
            return f"{origin} · due {day}"
        return origin

    def _done_button(self) -> Button:
        if self._memory.done_at:
            return Button(f"Not done: {self._name}", lambda: self._mark(is_done=False), "icon", "undo")
        return Button(f"Done: {self._name}", lambda: self._mark(is_done=True), "icon", "check")

    def _mark(self, *, is_done: bool) -> None:
        self._changes.make(self._memories.mark_done(self._memory.memory_id, is_done))

    def _edit(self) -> None:
        if self._text.is_editing:
            return
        self._kind_box = ComboBox()
        self._kind_box.setAccessibleName("Kind")
        self._kind_box.addItems([kind.capitalize() for kind in MemoryKind])
        self._kind_box.setCurrentText(self._memory.kind.capitalize())
        self._text.edit(self._kind_box)

    def _save(self, text: str, saved: Callable[[], object]) -> Future[Any]:
        assert self._kind_box
        kind = MemoryKind(self._kind_box.currentText().upper())
        return self._changes.make(self._memories.edit(self._memory.memory_id, text, kind), saved)

    def _ask_to_erase(self) -> None:
        def erase() -> None:
            self._changes.make(self._memories.erase(self._memory.memory_id))

        with_history = ", with its history," if self._has_history else ""
        warning = f"“{self._name}” goes{with_history} from the backups too. {CHATS_STAY}"
        ask_before(self.window(), "Forget this?", warning, "Forget", erase)
