"""A short profile, composed from the memories, unless the user has put a part in their own words."""

import re
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import InvalidInput
from assistant.base.text import storable
from assistant.features.memory.memories import CURRENT
from assistant.features.memory.recall import told
from assistant.features.memory.tables import Kind, Memory, Narrative

WORK, PERSONAL, TOP_OF_MIND, HISTORY = SECTIONS = ("Work", "Personal", "Top of mind", "History")
SENTENCES, LOOKED_AT, MAX_LENGTH = 6, 300, 4000
FRESH = timedelta(days=14)
_WORK = re.compile(
    r"\b(?:work\w*|job|boss|manager|colleagues?|team|office|clients?|projects?|company|employer|career|stud(?:y|ent|ying))\b",
    re.I,
)


@dataclass(frozen=True)
class Part:
    section: str
    text: str
    is_own: bool


def _section_of(memory: Memory) -> str:
    is_new_note = (
        memory.kind is Kind.OBSERVATION and not memory.candidate_id and now() - memory.created_at < FRESH
    )
    if memory.done_at:
        return HISTORY
    if memory.kind in (Kind.GOAL, Kind.COMMITMENT) or is_new_note:
        return TOP_OF_MIND
    return WORK if _WORK.search(memory.text) else PERSONAL


def profile_of(db: Session) -> list[Part]:
    newest = Memory.memory_id.desc()
    said: dict[str, list[str]] = {section: [] for section in SECTIONS}
    for each in db.scalars(CURRENT.order_by(newest).limit(LOOKED_AT)):
        said[_section_of(each)].append(told(each))
    past = (
        select(Memory).where(Memory.superseded_by > 0).order_by(Memory.superseded_by.desc()).limit(SENTENCES)
    )
    said[HISTORY] += [f"No longer: {each.text}" for each in db.scalars(past)]
    own = {row.section: row.text for row in db.scalars(select(Narrative))}
    composed = {
        section: " ".join(it if it[-1] in ".!?。" else f"{it}." for it in texts[:SENTENCES])
        for section, texts in said.items()
    }
    return [Part(each, own.get(each, composed[each]), each in own) for each in SECTIONS]


def rewrite(db: Session, section: str, text: str | None) -> None:
    """With None, it is composed again."""
    if text is None:
        db.execute(delete(Narrative).filter_by(section=section))
    elif len(text) > MAX_LENGTH:
        raise InvalidInput(f"A part of the profile has at most {MAX_LENGTH:,} characters.")
    else:
        db.merge(Narrative(section=section, text=storable(text).strip()))
