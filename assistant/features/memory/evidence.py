"""The memories as evidence: for Search, and for the questions that they fit."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sqlalchemy.orm import Session

from assistant.base.clock import local_time
from assistant.core.evidence.citation import Citation
from assistant.core.evidence.source import EvidenceSource, Item
from assistant.core.search.service import Search
from assistant.features.memory.data import MEMORY_DATA
from assistant.features.memory.facts import STYLES
from assistant.features.memory.memories import CURRENT
from assistant.features.memory.tables import Memory, MemoryKind
from assistant.store.database import Database

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

KIND = "memory"
LABEL = "Memory"
CATEGORIES = frozenset({MEMORY_DATA})
MOST_RECALLED = 5
# The least cosine between a question and a memory that fits it.
FITS = 0.35
FITS_WITH_A_WORD = 0.2
FITS_AS_CONSTRAINT = 0.15  # one costs little where it does not apply, and much where it is left out


class Recall:
    """Finds the memories that fit a question."""

    def __init__(self, database: Database, search: Search) -> None:
        self._database = database
        self._search = search
        self.source = EvidenceSource(
            KIND, LABEL, "memory", _load, _open, called="memory memories", recall=self.fitting
        )

    async def fitting(self, question: str) -> list[Citation]:
        """The few that fit best, and all that say how answers should be, the oldest first."""
        if not await self._database.read(lambda db: db.scalar(CURRENT.limit(1))):
            return []
        likeness = await self._search.likeness(question, KIND)
        considered = CURRENT.where(Memory.memory_id.in_(likeness) | Memory.subject.in_(STYLES))
        memories = await self._database.read(
            lambda db: db.scalars(considered.order_by(Memory.memory_id)).all()
        )
        alike = [memory for memory in memories if memory.memory_id in likeness]
        fitting = [memory for memory in alike if self._fits(memory, *likeness[memory.memory_id])]
        fitting.sort(key=lambda memory: likeness[memory.memory_id], reverse=True)
        best = fitting[:MOST_RECALLED]
        return [citation_of(memory) for memory in memories if memory in best or memory.subject in STYLES]

    def _fits(self, memory: Memory, cosine: float, keyword_score: float) -> bool:
        shares_a_word = bool(keyword_score)
        knows_its_meaning = bool(cosine) and self._search.model_folder is not None
        if not knows_its_meaning:
            return shares_a_word
        if memory.kind is MemoryKind.CONSTRAINT:
            return cosine >= FITS_AS_CONSTRAINT
        return cosine >= (FITS_WITH_A_WORD if shares_a_word else FITS)


def citation_of(memory: Memory) -> Citation:
    return Citation(KIND, memory.memory_id, LABEL, memory.dated_text, CATEGORIES)


def _load(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    memories = db.scalars(CURRENT.where(Memory.memory_id.in_(ids)))
    return {
        memory.memory_id: Item(
            memory.text, local_time(memory.created_at), CATEGORIES, evidence=memory.dated_text
        )
        for memory in memories
    }


def _open(shell: "Shell", memory_id: int) -> None:
    shell.open_page("memory", memory_id)
