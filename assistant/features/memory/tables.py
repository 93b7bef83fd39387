"""The tables of the memories, of the preferences that may become one, and of the profile."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ColumnElement, Text, cast, func, select, update
from sqlalchemy.orm import Mapped, Session, aliased, mapped_column

from assistant.base.clock import date_text, local_time
from assistant.core.search.tables import SearchItem, StoredCitation
from assistant.features.memory.data import MEMORY_DATA
from assistant.store.import_rules import ImportRules
from assistant.store.schema import Created, Key, Table, Updated, of
from assistant.store.tables import NO_ID_REUSE, InteractionSession, OfSession, OfUser, ToolExecution


class MemoryKind(StrEnum):
    """What sort of fact a memory is."""

    PROFILE = "PROFILE"
    GOAL = "GOAL"
    CONSTRAINT = "CONSTRAINT"
    COMMITMENT = "COMMITMENT"
    OBSERVATION = "OBSERVATION"


class MemorySource(StrEnum):
    """How a memory came to be known."""

    TOLD = "TOLD"  # in a chat
    WRITTEN = "WRITTEN"  # on the Memory page
    NOTICED = "NOTICED"  # in the user's questions


def bare_sql(text: Any) -> ColumnElement[str]:
    """The text without case and closing marks, so that a fact that is told again compares as equal."""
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
    """One fact about the user."""

    __tablename__ = "memories"
    __table_args__ = NO_ID_REUSE
    category = MEMORY_DATA
    dated_by = "created_at"
    noun = "memory"
    importing = ImportRules(
        same_by=(("text", "due_at"),),
        edited_in=("text",),
        taken_back_by="take_memory_back",
        after=_supersede_older,
    )

    memory_id: Mapped[Key]
    user_id: Mapped[OfUser]
    kind: Mapped[MemoryKind]
    text: Mapped[str]
    subject: Mapped[str] = mapped_column(index=True)  # of which only one fact can hold; or empty
    source: Mapped[MemorySource]
    candidate_id: Mapped[int | None] = of("preference_candidates.candidate_id")
    # When its successor is only undone or expires, it holds again.
    superseded_by: Mapped[int | None] = of("memories.memory_id", "SET NULL")
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    done_at: Mapped[datetime | None]
    created_at: Mapped[Created]
    updated_at: Mapped[Updated]

    @property
    def told_at(self) -> datetime:
        """When the user gave it its present words."""
        return self.updated_at if self.source is MemorySource.WRITTEN else self.created_at

    @property
    def dated_text(self) -> str:
        """Its text with its due date, since "on Friday" does not stay true, or marked as done."""
        if self.done_at:
            return f"{self.text} (done)"
        if self.due_at:
            return f"{self.text} (due {date_text(local_time(self.due_at).date())})"
        return self.text

    @classmethod
    def is_on(cls, subject: str) -> ColumnElement[bool]:
        """The condition that a memory has this subject. None has the empty one."""
        return (cls.subject == subject) & (cls.subject != "")

    @classmethod
    def made_by(cls, rows: ColumnElement[bool]) -> ColumnElement[bool]:
        """The call that stored it, a call that told it again, and a "forget" that named it among others."""
        ids = select(cls.memory_id).where(rows).correlate(None)
        texts = select(bare_sql(cls.text)).where(rows).correlate(None)
        told_text = bare_sql(func.json_extract(ToolExecution.tool_args, "$.text"))
        citing_commands = (
            select(StoredCitation.session_id)
            .join(SearchItem)
            .join(InteractionSession)
            .where(SearchItem.kind == "memory", SearchItem.ref_id.in_(ids), InteractionSession.is_command)
            .correlate(None)
        )
        stored_it = ToolExecution.undone_by("take_memory_back", ids)
        told_it_again = (ToolExecution.tool_name == "remember") & told_text.in_(texts)
        named_it = (ToolExecution.tool_name == "forget") & ToolExecution.session_id.in_(citing_commands)
        return stored_it | told_it_again | named_it

    @classmethod
    def quoted_as(cls) -> ColumnElement[str]:
        return cls.__table__.c.text

    def in_words(self) -> str:
        if self.superseded_by:
            state = "superseded"
        elif self.done_at:
            state = "done"
        else:
            state = self.kind.lower()
        return f"{self.text} ({state}, {local_time(self.created_at):%Y-%m-%d})"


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
    """A part of the profile in the user's own words, in place of the composed one, or empty if deleted."""

    __tablename__ = "soul_narrative"
    category = MEMORY_DATA
    dated_by = "updated_at"
    importing = ImportRules(edited_in=("text",))

    section: Mapped[str] = mapped_column(primary_key=True)
    text: Mapped[str]
    updated_at: Mapped[Updated]

    def in_words(self) -> str:
        return f"{self.section}: {self.text}" if self.text else ""
