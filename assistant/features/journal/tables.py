"""Triggers keep these in step: a change of an entry makes its extraction and its reviews due again, and
takes its old words out of them at once. They do so in a backup too."""

import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta, timezone
from enum import IntEnum, StrEnum
from itertools import groupby
from typing import Annotated, Any

from sqlalchemy import JSON, ColumnElement, ForeignKey, Index, UniqueConstraint, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from assistant.base.values import Category, WorkStatus
from assistant.store.schema import Created, Key, Table, Updated, of
from assistant.store.tables import NO_ID_REUSE, OfUser, ToolExecution

Text = Annotated[str, mapped_column(server_default="")]
_LIKE_A_HEADING = re.compile(r"^\\*#{2,3} \d", re.MULTILINE)


def _escaped(line: re.Match[str]) -> str:
    return f"\\{line[0]}"


class Depth(IntEnum):
    """How an entry has been read. Each includes those before it."""

    UNREAD = 0
    WORDS = 1
    CLASSIFIER = 2
    MODEL = 3


class SignalType(StrEnum):
    THEME = "THEME"
    EMOTION = "EMOTION"
    BEHAVIOR = "BEHAVIOR"
    NEED = "NEED"
    TENSION = "TENSION"
    PATTERN = "PATTERN"
    TOMORROW_ATTENTION = "TOMORROW_ATTENTION"


class JournalEntry(Table):
    __tablename__ = "journal_entries"
    __table_args__ = (Index("ix_journal_entries_source", "source", "source_message_id"), NO_ID_REUSE)
    category, dated_by, noun = Category.JOURNAL, "created_at", "entry"

    id: Mapped[Key]
    user_id: Mapped[OfUser]
    source: Mapped[str]  # typed, command line, jrnl, Day One or Markdown
    source_message_id: Mapped[str | None]  # its name in that source
    fingerprint: Mapped[str | None] = mapped_column(index=True)  # of its time and text as they were imported
    raw_text: Mapped[str]
    received_at: Mapped[datetime] = mapped_column(index=True)  # when it was written
    utc_offset_minutes: Mapped[int]
    local_date: Mapped[date] = mapped_column(index=True)
    is_starred: Mapped[bool] = mapped_column(default=False)
    source_changed_at: Mapped[datetime | None]
    edited_at: Mapped[datetime | None]
    created_at: Mapped[Created]

    @property
    def time(self) -> datetime:
        """On the clock of the place where it was written."""
        return self.received_at.astimezone(timezone(timedelta(minutes=self.utc_offset_minutes)))

    @classmethod
    def expired_at(cls, moment: datetime) -> Any:
        return cls.received_at < moment

    @classmethod
    def made_by(cls, rows: ColumnElement[bool]) -> ColumnElement[bool]:
        return ToolExecution.undone_by("erase_journal_entry", select(cls.id).where(rows).correlate(None))

    @classmethod
    def as_files(cls, db: Session) -> Iterator[tuple[str, str]]:
        """A note for each day, which the importer reads back as the same entries."""
        entries = db.scalars(select(cls).order_by(cls.local_date, cls.received_at, cls.id))
        for day, of_day in groupby(entries, lambda each: each.local_date):
            parts = (
                f"## {it.time:%H:%M}{' *' * it.is_starred}\n\n{_LIKE_A_HEADING.sub(_escaped, it.raw_text)}"
                for it in of_day
            )
            yield f"journal/{day}.md", "\n\n".join(parts)


class ChangeKind(StrEnum):
    ADDED = "ADDED"
    EDITED = "EDITED"
    # These two cannot be undone, and keep Undo from reaching past them.
    ERASED = "ERASED"
    IMPORTED = "IMPORTED"


class Change(Table):
    """A change of the last day, with what it takes to undo it."""

    __tablename__ = "journal_changes"
    category = Category.JOURNAL
    dated_by = "created_at"
    lasts = timedelta(days=1)
    is_derived = True

    id: Mapped[Key]
    kind: Mapped[ChangeKind]
    journal_entry_id: Mapped[int | None] = of("journal_entries.id")
    text_before: Mapped[str | None]
    edited_at_before: Mapped[datetime | None]
    created_at: Mapped[Created]


class Extraction(Table):
    __tablename__ = "journal_entry_extractions"
    category = Category.JOURNAL

    id: Mapped[Key]
    journal_entry_id: Mapped[int] = mapped_column(
        ForeignKey("journal_entries.id", ondelete="CASCADE"), unique=True
    )
    extraction_json: Mapped[dict[str, Any]] = mapped_column(JSON, server_default="{}")
    mood: Mapped[float | None]  # from -1 to 1; None where no emotion was found
    depth: Mapped[int] = mapped_column(server_default="0", index=True)
    model: Mapped[Text]
    prompt_version: Mapped[Text]
    status: Mapped[WorkStatus]
    error_message: Mapped[str | None]
    created_at: Mapped[Created]
    updated_at: Mapped[Updated]


class _Review:
    id: Mapped[Key]
    user_id: Mapped[OfUser]
    review_text: Mapped[Text]  # Markdown
    model: Mapped[Text]
    prompt_version: Mapped[Text]
    status: Mapped[WorkStatus] = mapped_column(index=True)
    error_message: Mapped[str | None]
    delivered_at: Mapped[datetime | None]
    created_at: Mapped[Created]
    updated_at: Mapped[Updated]


class DailyReview(_Review, Table):
    __tablename__ = "daily_reviews"
    __table_args__ = (UniqueConstraint("review_date", "user_id"), NO_ID_REUSE)
    category = Category.JOURNAL

    review_date: Mapped[date]
    mood: Mapped[float | None]

    @classmethod
    def as_files(cls, db: Session) -> Iterator[tuple[str, str]]:
        for each in db.scalars(select(cls).where(cls.review_text != "")):
            yield f"reviews/day-{each.review_date}.md", each.review_text


class Signal(Table):
    __tablename__ = "daily_review_signals"
    category = Category.JOURNAL

    id: Mapped[Key]
    daily_review_id: Mapped[int] = of("daily_reviews.id")
    user_id: Mapped[OfUser]
    review_date: Mapped[date] = mapped_column(index=True)
    signal_type: Mapped[SignalType]
    label: Mapped[str]
    status: Mapped[str | None]  # of a need
    valence: Mapped[str | None]
    strength: Mapped[float]
    confidence: Mapped[float]
    evidence: Mapped[str]
    model: Mapped[str]
    prompt_version: Mapped[str]
    created_at: Mapped[Created]


class WeeklyReview(_Review, Table):
    __tablename__ = "weekly_reviews"
    __table_args__ = (UniqueConstraint("week_start_date", "user_id"), NO_ID_REUSE)
    category = Category.JOURNAL

    week_start_date: Mapped[date]  # a Monday
    inputs_snapshot: Mapped[list[dict[str, Any]]] = mapped_column(JSON, server_default="[]")

    @classmethod
    def as_files(cls, db: Session) -> Iterator[tuple[str, str]]:
        for each in db.scalars(select(cls).where(cls.review_text != "")):
            yield f"reviews/week-{each.week_start_date}.md", each.review_text
