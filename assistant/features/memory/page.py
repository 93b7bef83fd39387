"""Each memory with its source on the left; the profile that is composed from them on the right."""

from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from assistant.base.clock import date_text, moment_text
from assistant.base.events import Changed
from assistant.base.text import count_text, one_line
from assistant.features.memory.events import MEMORIES_TOPIC
from assistant.features.memory.memories import MAX_LENGTH, Memories
from assistant.features.memory.preferences import DAYS_TO_PROMOTE
from assistant.features.memory.profile import Part
from assistant.features.memory.tables import Candidate, Kind, Memory, Source
from assistant.ui.settings.fields import ComboBox
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Notice, empty_state
from assistant.ui.widgets.dialogs import ask_before
from assistant.ui.widgets.editing import Editable, is_editing
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row, scrolling, shortcut

AT_ONCE = 15
SOURCES = {
    Source.TOLD: "You told me",
    Source.WRITTEN: "You wrote it here",
    Source.NOTICED: "Noticed in your questions",
}
CHATS_STAY = "So do the words that told it. A model's answers that drew on it stay in their chats."
INVITATION = "Say “remember that…” in any chat, or type a fact above. What fits a question then goes with it."


@dataclass(frozen=True)
class _View:
    memories: Sequence[Memory]
    history: dict[int, list[Memory]]
    candidates: Sequence[Candidate]
    profile: list[Part]


class MemoryPage(QWidget):
    def __init__(self, shell: Shell, memories: Memories) -> None:
        super().__init__()
        self._bridge, self._memories = shell.bridge, memories
        self._limit = AT_ONCE
        self._wanted: int | None = None
        self._box = QLineEdit(
            placeholderText="Something to remember, such as “I am allergic to nuts”", maxLength=MAX_LENGTH
        )
        self._box.setAccessibleName("New memory")
        self._box.returnPressed.connect(self._add)
        self._notice, self._rows, self._profile = Notice(), column(), column(gap=16)
        self._list = scrolling(
            column(label("Memory", "title"), self._box, self._notice, self._rows, STRETCH, gap=16, margins=24)
        )
        halves = row(gap=0)
        halves.addWidget(frame(row(self._list), "column"), 3)
        halves.addWidget(
            scrolling(column(label("About you", "title"), self._profile, STRETCH, gap=16, margins=24)), 2
        )
        self.setLayout(halves)
        self.setFocusProxy(self._box)
        shortcut("Ctrl+N", self, self._box.setFocus)
        self._bridge.announced.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _on_event(self, event: object) -> None:
        if self.isVisible() and event == Changed(MEMORIES_TOPIC):
            self._load()

    def show_item(self, memory_id: int) -> None:
        self._wanted = memory_id
        self._load()

    def _do(self, work: Coroutine[Any, Any, Any], then: Callable[[], object] = lambda: None) -> Future[Any]:
        self._notice.dismiss()
        return self._bridge.run(work, lambda _: then(), self._notice.fail)

    def _add(self) -> None:
        if self._box.text().strip():
            self._do(self._memories.add(self._box.text(), Source.WRITTEN), self._box.clear)

    def _load(self) -> None:
        self._bridge.run(self._read(self._limit, self._wanted), self._show, self._notice.fail)

    async def _read(self, limit: int, wanted: int | None) -> _View:
        memories = list(await self._memories.current(limit + 1))
        if wanted and (first := await self._memories.find(wanted)):
            memories = [first, *(each for each in memories if each.memory_id != wanted)]
        return _View(
            memories,
            await self._memories.history(memories),
            await self._memories.candidates(AT_ONCE),
            await self._memories.profile(),
        )

    def _show(self, view: _View) -> None:
        if is_editing(self):
            return
        clear(self._rows)
        clear(self._profile)
        for each in view.memories[: self._limit]:
            self._rows.addWidget(self._memory_card(each, view.history.get(each.memory_id, [])))
        if len(view.memories) > self._limit:
            self._rows.addWidget(Button("Show more", self._show_more, "link"))
        if not view.memories:
            self._rows.addWidget(
                empty_state("memory", "Nothing is remembered yet", label(INVITATION, "muted"))
            )
        for part in view.profile:
            self._profile.addWidget(self._part(part))
        if view.candidates:
            about = f"A preference is remembered once it has shown on {DAYS_TO_PROMOTE} days."
            self._profile.addWidget(
                frame(column(label("Noticed, but not yet used", "strong"), label(about, "small"), gap=2))
            )
        for candidate in view.candidates:
            self._profile.addWidget(self._candidate(candidate))

    def _show_more(self) -> None:
        self._limit *= 3
        self._load()

    def _editable(
        self, name: str, text: str, work: Callable[[str], Coroutine[Any, Any, Any]], empty: str = ""
    ) -> Editable:
        editable = Editable(name, text, lambda new, saved: self._do(work(new), saved), empty)
        editable.ended.connect(self._load)
        editable.ended.connect(self._box.setFocus)
        return editable

    def _memory_card(self, memory: Memory, history: Sequence[Memory]) -> QWidget:
        name, key, kinds = one_line(memory.text, 40), memory.memory_id, list[ComboBox]()

        def edit() -> None:
            if not text.is_editing:
                kinds.append(box := ComboBox())
                box.setAccessibleName("Kind")
                box.addItems([each.capitalize() for each in Kind])
                box.setCurrentText(memory.kind.capitalize())
                text.edit(box)

        text = self._editable(
            "Memory",
            memory.text,
            lambda new: self._memories.edit(key, new, Kind(kinds[-1].currentText().upper())),
        )
        when = memory.updated_at if memory.source is Source.WRITTEN else memory.created_at
        notes = [f"{SOURCES[memory.source]}, {moment_text(when)}"]
        notes += (
            ["done"]
            if memory.done_at
            else [f"due {date_text(memory.due_at.astimezone().date(), with_year=False).partition(' ')[2]}"]
            if memory.due_at
            else []
        )
        earlier = [label(f"Earlier: {each.text}", "small") for each in history]
        warning = f"“{name}” goes{', with its history,' * bool(history)} from the backups too. {CHATS_STAY}"
        buttons = [
            Button(f"Edit {name}", edit, "icon", "pencil"),
            Button(
                f"Delete {name}",
                lambda: ask_before(
                    self, "Forget this?", warning, "Forget", lambda: self._do(self._memories.erase(key))
                ),
                "icon",
                "trash",
            ),
        ]
        if memory.kind is Kind.COMMITMENT:
            is_open = memory.done_at is None
            mark = partial(self._memories.mark_done, key, is_open)
            buttons.insert(
                0,
                Button(
                    f"{'Done' if is_open else 'Not done'}: {name}",
                    lambda: self._do(mark()),
                    "icon",
                    "check" if is_open else "undo",
                ),
            )
        badge = label(memory.kind.capitalize(), "badge", wrap=False)
        top = row(badge, about := label(" · ".join(notes), "small"), *buttons, gap=6, grow=about)
        top.setAlignment(badge, Qt.AlignmentFlag.AlignVCenter)
        return frame(
            column(top, text, *earlier, gap=2, margins=(12, 4, 4, 12)),
            "asking" if key == self._wanted else "card",
        )

    def _part(self, part: Part) -> QWidget:
        text = self._editable(
            part.section,
            part.text,
            partial(self._memories.rewrite, part.section),
            "Deleted." if part.is_own else "Nothing yet.",
        )

        def put(new: str | None) -> None:
            work = partial(self._memories.rewrite, part.section, new)
            if part.is_own and part.text:
                ask_before(
                    self,
                    "Delete your own wording?",
                    "This cannot be undone.",
                    "Delete",
                    lambda: self._do(work()),
                )
            else:
                self._do(work())

        buttons = (
            [Button(f"Compose {part.section} again", partial(put, None), "icon", "retry")]
            if part.is_own
            else []
        )
        buttons.append(Button(f"Edit {part.section}", text.edit, "icon", "pencil"))
        buttons += [Button(f"Delete {part.section}", partial(put, ""), "icon", "trash")] if part.text else []
        return frame(
            column(row(label(part.section, "strong", wrap=False), STRETCH, *buttons, gap=0), text, gap=0)
        )

    def _candidate(self, candidate: Candidate) -> QWidget:
        words = column(
            label(candidate.text), label(f"On {count_text(len(candidate.days), 'day')}", "small"), gap=0
        )
        drop = Button(
            f"Never remember: {candidate.text}",
            lambda: self._do(self._memories.reject(candidate.candidate_id)),
            "icon",
            "close",
        )
        return frame(row(words, drop, grow=words))
