"""The memories that join a turn."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from sqlalchemy.orm import Session

from assistant.base.clock import date_text
from assistant.core.evidence.citation import Citation
from assistant.core.evidence.source import EvidenceSource, Item
from assistant.features.memory.data import MEMORY_DATA
from assistant.features.memory.facts import STYLES
from assistant.features.memory.memories import CURRENT
from assistant.features.memory.tables import Kind, Memory

if TYPE_CHECKING:
    from assistant.core.core import Core

MOST_RECALLED = 5
# Cosines. A constraint costs little where it does not apply, and much where it is left out.
FITS, FITS_WITH_A_WORD, FITS_AS_CONSTRAINT = 0.35, 0.2, 0.15
CATEGORIES = frozenset({MEMORY_DATA})


def told(memory: Memory) -> str:
    """With its date, since "on Friday" does not stay true."""
    due = f" (due {date_text(memory.due_at.astimezone().date())})" if memory.due_at else ""
    return f"{memory.text}{' (done)' if memory.done_at else due}"


def citation_of(memory: Memory) -> Citation:
    return Citation(MEMORIES.kind, memory.memory_id, MEMORIES.label, told(memory), CATEGORIES)


def _load(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    rows = db.scalars(CURRENT.where(Memory.memory_id.in_(ids)))
    return {each.memory_id: Item(each.text, each.created_at.astimezone(), CATEGORIES) for each in rows}


def _open(shell: Any, memory_id: int) -> None:
    shell.open_page("memory", memory_id)


MEMORIES = EvidenceSource("memory", "Memory", "memory", _load, _open)


async def recall(core: "Core", question: str) -> list[Citation]:
    if not await core.database.read(lambda db: db.scalar(CURRENT.limit(1))):
        return []
    likeness, has_meaning = (
        await core.search.likeness(question, MEMORIES.kind),
        bool(core.search.model_folder),
    )

    def fits(memory: Memory) -> bool:
        cosine, shares_a_word = likeness.get(memory.memory_id, (0, False))
        least = FITS_WITH_A_WORD if shares_a_word else FITS
        least = min(least, FITS_AS_CONSTRAINT) if memory.kind is Kind.CONSTRAINT else least
        return cosine >= least or (bool(shares_a_word) and not (has_meaning and cosine))

    chosen = CURRENT.where(Memory.memory_id.in_(likeness) | Memory.subject.in_(STYLES))
    rows = await core.database.read(partial(_all, chosen))
    fitting = sorted(filter(fits, rows), key=lambda each: likeness[each.memory_id], reverse=True)[
        :MOST_RECALLED
    ]
    return [citation_of(each) for each in rows if each in fitting or each.subject in STYLES]


def _all(chosen: Any, db: Session) -> Sequence[Memory]:
    return db.scalars(chosen.order_by(Memory.memory_id)).all()
