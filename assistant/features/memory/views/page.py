"""The Memory page: each memory with its source on the left, and the profile made of them on the right."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QWidget

from assistant.base.events import Changed
from assistant.base.text import count_text
from assistant.features.memory.events import MEMORIES_TOPIC
from assistant.features.memory.jobs import DAYS_TO_PROMOTE
from assistant.features.memory.profile import ProfilePart
from assistant.features.memory.service import MAX_LENGTH, Memories
from assistant.features.memory.tables import Candidate, Memory, MemorySource
from assistant.features.memory.views.changes import MemoryChanges
from assistant.features.memory.views.memory_card import MemoryCard
from assistant.features.memory.views.profile_section import ProfileSection
from assistant.ui.bridge import Bridge, RepeatedRequest
from assistant.ui.widgets.controls import Button, Notice, empty_state
from assistant.ui.widgets.editing import is_editing
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row, scrolling, shortcut, styled

SHOWN_AT_FIRST = 15
EXAMPLE = "Something to remember, such as “I am allergic to nuts”"
INVITATION = "Say “remember that…” in any chat, or type a fact above. What fits a question then goes with it."


class _MemoryOverview(Struct, frozen=True):
    """All that the page reads from the core in order to draw itself."""

    memories: Sequence[Memory]  # more than are shown, if there are more
    history: dict[int, list[Memory]]
    candidates: Sequence[Candidate]
    profile: list[ProfilePart]


class MemoryPage(QWidget):
    """Shows all that is remembered of the user, and lets them add to it, change it and erase it."""

    def __init__(self, bridge: Bridge, memories: Memories) -> None:
        super().__init__()
        self._memories = memories
        self._limit = SHOWN_AT_FIRST
        self._wanted_id: int | None = None  # of the memory that a citation has led to
        self._reading = RepeatedRequest(bridge)
        self._notice = Notice()
        self._changes = MemoryChanges(bridge, self._notice)
        self._box = QLineEdit(placeholderText=EXAMPLE, maxLength=MAX_LENGTH)
        self._box.setAccessibleName("New memory")
        self._box.returnPressed.connect(self._add)
        self._cards = column()
        self._profile = column(gap=16)
        self.setLayout(self._halves())
        self.setFocusProxy(self._box)
        shortcut("Ctrl+N", self, self._box.setFocus)
        bridge.announced.connect(self._on_event)

    def _halves(self) -> QHBoxLayout:
        title = label("Memory", "title")
        left = scrolling(column(title, self._box, self._notice, self._cards, STRETCH, gap=16, margins=24))
        right = scrolling(column(label("About you", "title"), self._profile, STRETCH, gap=16, margins=24))
        halves = row(gap=0)
        halves.addWidget(frame(row(left), "column"), stretch=3)
        halves.addWidget(right, stretch=2)
        return halves

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def show_item(self, memory_id: int) -> None:
        """Puts this memory first, and marks it."""
        self._wanted_id = memory_id
        self._load()

    def _on_event(self, event: object) -> None:
        if self.isVisible() and event == Changed(MEMORIES_TOPIC):
            self._load()

    def _add(self) -> None:
        text = self._box.text()
        if text.strip():
            self._changes.make(self._memories.add(text, MemorySource.WRITTEN), self._box.clear)

    def _show_more(self) -> None:
        self._limit *= 3
        self._load()

    def _after_edit(self) -> None:
        self._load()
        self._box.setFocus()

    def _load(self) -> None:
        self._reading.run(self._read(self._limit, self._wanted_id), self._show, self._notice.fail)

    async def _read(self, limit: int, wanted_id: int | None) -> _MemoryOverview:
        memories = await self._memories.current(limit + 1)
        wanted = await self._memories.find(wanted_id) if wanted_id else None
        if wanted:
            others = [memory for memory in memories if memory.memory_id != wanted_id]
            memories = [wanted, *others]
        return _MemoryOverview(
            memories,
            await self._memories.history(memories),
            await self._memories.candidates(SHOWN_AT_FIRST),
            await self._memories.profile(),
        )

    def _show(self, overview: _MemoryOverview) -> None:
        if not is_editing(self):
            self._show_memories(overview)
            self._show_profile(overview)

    def _show_memories(self, overview: _MemoryOverview) -> None:
        clear(self._cards)
        for memory in overview.memories[: self._limit]:
            history = overview.history.get(memory.memory_id, [])
            card = MemoryCard(self._memories, self._changes, memory, history)
            card.edit_ended.connect(self._after_edit)
            if memory.memory_id == self._wanted_id:
                styled(card, "asking")
            self._cards.addWidget(card)
        if len(overview.memories) > self._limit:
            self._cards.addWidget(Button("Show more", self._show_more, "link"))
        if not overview.memories:
            invitation = label(INVITATION, "muted")
            self._cards.addWidget(empty_state("memory", "Nothing is remembered yet", invitation))

    def _show_profile(self, overview: _MemoryOverview) -> None:
        clear(self._profile)
        for part in overview.profile:
            section = ProfileSection(self._memories, self._changes, part)
            section.edit_ended.connect(self._after_edit)
            self._profile.addWidget(section)
        if overview.candidates:
            heading = label("Noticed, but not yet used", "strong")
            rule = label(f"A preference is remembered once it has shown on {DAYS_TO_PROMOTE} days.", "small")
            self._profile.addWidget(frame(column(heading, rule, gap=2)))
        for candidate in overview.candidates:
            self._profile.addWidget(self._candidate_row(candidate))

    def _candidate_row(self, candidate: Candidate) -> QWidget:
        def reject() -> None:
            self._changes.make(self._memories.reject(candidate.candidate_id))

        how_often = label(f"On {count_text(len(candidate.days), 'day')}", "small")
        words = column(label(candidate.text), how_often, gap=0)
        never = Button(f"Never remember: {candidate.text}", reject, "icon", "close")
        return frame(row(words, never, grow=words))
