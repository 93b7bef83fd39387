from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ColumnElement, Text, cast, func, select, update
from sqlalchemy.orm import Mapped, Session, aliased, mapped_column

from assistant.core.search.tables import SearchItem, StoredCitation
from assistant.features.memory.data import MEMORY_DATA
from assistant.store.import_rules import ImportRules
from assistant.store.schema import Created, Key, Table, Updated, of
from assistant.store.tables import NO_ID_REUSE, InteractionSession, OfSession, OfUser, ToolExecution


class Kind(StrEnum):
    PROFILE = "PROFILE"
    GOAL = "GOAL"
    CONSTRAINT = "CONSTRAINT"
    COMMITMENT = "COMMITMENT"
    OBSERVATION = "OBSERVATION"


class Source(StrEnum):
    TOLD = "TOLD"
    WRITTEN = "WRITTEN"  # on the Memory page
    NOTICED = "NOTICED"


def _bare(text: Any) -> ColumnElement[str]:
    return func.rtrim(func.casefold(cast(text, Text)), ".!")


def _supersede_older(db: Session) -> None:
    """Where two profiles each hold a fact on one subject, the later one counts."""
    newer = aliased(Memory)
    successor = (
        select(newer.memory_id)
        .where(newer.subject == Memory.subject, newer.superseded_by.is_(None))
        .where(newer.created_at > Memory.created_at)
        .order_by(newer.created_at.desc())
    )
    outdated = update(Memory).where(Memory.subject != "", Memory.superseded_by.is_(None), successor.exists())
    db.connection().execute(outdated.values(superseded_by=successor.limit(1).scalar_subquery()))


class Memory(Table):
    __tablename__ = "memories"
    __table_args__ = NO_ID_REUSE
    category, dated_by, noun = MEMORY_DATA, "created_at", "memory"
    importing = ImportRules(
        same_by=(("text", "due_at"),),
        edited_in=("text",),
        taken_back_by="take_memory_back",
        after=_supersede_older,
    )

    memory_id: Mapped[Key]
    user_id: Mapped[OfUser]
    kind: Mapped[Kind]
    text: Mapped[str]
    subject: Mapped[str] = mapped_column(index=True)  # of which only one fact can hold; or empty
    source: Mapped[Source]
    candidate_id: Mapped[int | None] = of("preference_candidates.candidate_id")
    # When its successor is only undone or expires, it holds again.
    superseded_by: Mapped[int | None] = of("memories.memory_id", "SET NULL")
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    done_at: Mapped[datetime | None]
    created_at: Mapped[Created]
    updated_at: Mapped[Updated]

    @classmethod
    def made_by(cls, rows: ColumnElement[bool]) -> ColumnElement[bool]:
        """Also a call that told it again, and a "forget" that named it among others."""
        ids = select(cls.memory_id).where(rows).correlate(None)
        texts = select(_bare(cls.text)).where(rows).correlate(None)
        told = _bare(func.json_extract(ToolExecution.tool_args, "$.text"))
        naming = select(StoredCitation.session_id).join(SearchItem).join(InteractionSession)
        naming = naming.where(
            SearchItem.kind == "memory", SearchItem.ref_id.in_(ids), InteractionSession.is_command
        )
        return (
            ToolExecution.undone_by("take_memory_back", ids)
            | (ToolExecution.tool_name == "remember") & told.in_(texts)
            | (ToolExecution.tool_name == "forget") & ToolExecution.session_id.in_(naming.correlate(None))
        )

    @classmethod
    def quoted_as(cls) -> ColumnElement[str]:
        return cls.__table__.c.text

    def in_words(self) -> str:
        state = "superseded" if self.superseded_by else "done" if self.done_at else self.kind.lower()
        return f"{self.text} ({state}, {self.created_at.astimezone():%Y-%m-%d})"


class Candidate(Table):
    """A preference that shows in the user's own questions. It goes with the turn that it quotes."""

    __tablename__ = "preference_candidates"
    __table_args__ = NO_ID_REUSE
    category = MEMORY_DATA

    candidate_id: Mapped[Key]
    session_id: Mapped[OfSession]
    key: Mapped[str] = mapped_column(unique=True)
    text: Mapped[str]
    days: Mapped[list[str]] = mapped_column(JSON)  # on which it showed


class Rejection(Table):
    """A preference that the user deleted, and that is not to be noticed again."""

    __tablename__ = "preference_rejections"
    category = MEMORY_DATA

    key: Mapped[str] = mapped_column(primary_key=True)


class Narrative(Table):
    """A part of the profile in the user's own words, in place of the composed one. Empty: deleted."""

    __tablename__ = "soul_narrative"
    category, dated_by = MEMORY_DATA, "updated_at"
    importing = ImportRules(edited_in=("text",))

    section: Mapped[str] = mapped_column(primary_key=True)
    text: Mapped[str]
    updated_at: Mapped[Updated]

    def in_words(self) -> str:
        return self.text and f"{self.section}: {self.text}"
