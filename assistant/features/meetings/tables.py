"""Meetings, and what was said in them. Each goes with its document in the library."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ColumnElement, or_
from sqlalchemy.orm import Mapped, mapped_column

from assistant.features.library.tables import LibraryDetail, LibraryRecord, OfDocument, Text
from assistant.store.import_rules import ImportRules
from assistant.store.schema import of
from assistant.store.tables import NO_ID_REUSE


class Side(StrEnum):
    """Who spoke: the user, or those whom the computer played."""

    ME = "ME"
    THEM = "THEM"


class Meeting(LibraryRecord):
    """One meeting. Its document in the library is made from this and its lines."""

    __tablename__ = "meetings"
    __table_args__ = NO_ID_REUSE
    noun = "meeting"
    importing = ImportRules(same_by=(("document_id",),), edited_in=("title", "notes"))

    document_id: Mapped[OfDocument]
    title: Mapped[str]
    attendees: Mapped[list[str]] = mapped_column(JSON)
    started_at: Mapped[datetime]
    ended_at: Mapped[datetime | None]
    notes: Mapped[Text]  # the user's own
    remarks: Mapped[list[list[Any]]] = mapped_column(JSON, default=list)  # each one's second, and its words
    points: Mapped[list[dict[str, Any]]] = mapped_column(JSON, default=list)  # what a model has written
    turns_read: Mapped[int] = mapped_column(default=0)  # by that model
    is_summed_up: Mapped[bool] = mapped_column(default=False)
    is_filed: Mapped[bool] = mapped_column(default=False)  # its document is up to date

    @classmethod
    def since(cls, moment: datetime) -> ColumnElement[bool] | None:
        """One that ran into the time to be forgotten goes whole. A trigger deletes its document."""
        return or_(cls.created_at >= moment, cls.ended_at >= moment, cls.ended_at.is_(None))


class MeetingLine(LibraryDetail):
    """One phrase, as it was transcribed."""

    __tablename__ = "meeting_lines"
    importing = ImportRules(part_of="meeting_id")

    meeting_id: Mapped[int] = of("meetings.id")
    seconds: Mapped[float]  # from the meeting's start
    side: Mapped[Side | None]  # a recording has none
    text: Mapped[str]
