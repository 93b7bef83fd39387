"""A short profile, composed from the memories, unless the user has put a part in their own words."""

from datetime import timedelta

from msgspec import Struct
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import InvalidInput
from assistant.base.text import storable
from assistant.features.memory.facts import is_about_work
from assistant.features.memory.memories import CURRENT
from assistant.features.memory.tables import Memory, MemoryKind, Narrative

WORK = "Work"
PERSONAL = "Personal"
TOP_OF_MIND = "Top of mind"
HISTORY = "History"
SECTIONS = (WORK, PERSONAL, TOP_OF_MIND, HISTORY)
FACTS_IN_A_SECTION = 6
MEMORIES_LOOKED_AT = 300
MAX_LENGTH = 4000
NOTE_IS_NEW_FOR = timedelta(days=14)


class ProfilePart(Struct, frozen=True):
    """One section of the profile."""

    section: str
    text: str
    is_own: bool  # the user has worded or deleted it


def profile_of(db: Session) -> list[ProfilePart]:
    """Every section, in the user's own words where there are such, and otherwise composed."""
    own_texts = {row.section: row.text for row in db.scalars(select(Narrative))}
    parts = []
    for section, facts in _facts_by_section(db).items():
        if section in own_texts:
            parts.append(ProfilePart(section, own_texts[section], is_own=True))
        else:
            composed = " ".join(_as_sentence(fact) for fact in facts[:FACTS_IN_A_SECTION])
            parts.append(ProfilePart(section, composed, is_own=False))
    return parts


def rewrite(db: Session, section: str, text: str | None) -> None:
    """Stores the user's own wording of a section. With None, the section is composed again."""
    if text is None:
        db.execute(delete(Narrative).filter_by(section=section))
    elif len(text) > MAX_LENGTH:
        raise InvalidInput(f"A part of the profile has at most {MAX_LENGTH:,} characters.")
    else:
        db.merge(Narrative(section=section, text=storable(text).strip()))


def _facts_by_section(db: Session) -> dict[str, list[str]]:
    facts: dict[str, list[str]] = {section: [] for section in SECTIONS}
    for memory in db.scalars(CURRENT.order_by(Memory.memory_id.desc()).limit(MEMORIES_LOOKED_AT)):
        facts[_section_of(memory)].append(memory.dated_text)
    superseded = select(Memory).where(Memory.superseded_by > 0).order_by(Memory.superseded_by.desc())
    for memory in db.scalars(superseded.limit(FACTS_IN_A_SECTION)):
        facts[HISTORY].append(f"No longer: {memory.text}")
    return facts


def _section_of(memory: Memory) -> str:
    if memory.done_at:
        return HISTORY
    is_note = memory.kind is MemoryKind.OBSERVATION and not memory.candidate_id
    is_new = now() - memory.created_at < NOTE_IS_NEW_FOR
    if memory.kind in (MemoryKind.GOAL, MemoryKind.COMMITMENT) or (is_note and is_new):
        return TOP_OF_MIND
    return WORK if is_about_work(memory.text) else PERSONAL


def _as_sentence(fact: str) -> str:
    return fact if fact[-1] in ".!?。" else f"{fact}."
