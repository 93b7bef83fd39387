"""The tables of the entries, of what is read from them, and of their reviews.

Triggers keep these in step: a change of an entry makes its extraction and its reviews due again, and takes
its old words out of them at once. They do so in a backup too.
"""

import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta, timezone
from enum import IntEnum, StrEnum
from itertools import groupby
from typing import Annotated, Any, Self

from sqlalchemy import JSON, ColumnElement, ForeignKey, Index, Select, UniqueConstraint, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from assistant.base.values import WorkStatus
from assistant.features.journal import fingerprints
from assistant.features.journal.data import JOURNAL_DATA
from assistant.store.import_rules import MADE_ANEW, ImportRules, Row
from assistant.store.schema import Created, Key, Table, Updated, of
from assistant.store.tables import NO_ID_REUSE, OfUser, ToolExecution

Text = Annotated[str, mapped_column(server_default="")]
Words = Annotated[list[str], mapped_column(JSON, server_default="[]")]
# Where an entry came from. These are stored, and the user sees those of the imported ones.
TYPED = "typed"
COMMAND = "command"
COMMAND_LINE = "command line"
JRNL = "jrnl"
DAY_ONE = "Day One"
MARKDOWN = "Markdown"
# The start of a line that the importer could take for the start of another entry.
_BEFORE_A_DATED_HEADING = re.compile(r"^(?=\\*#{1,6} .*\d)", re.MULTILINE)


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def property_lines(properties: dict[str, str]) -> list[str]:
    """An entry's properties as the user sees them, such as "Weather: Sunny"."""
    return [f"{name.capitalize()}: {value}" for name, value in properties.items()]


def _on_its_clock(time: datetime, utc_offset_minutes: int) -> datetime:
    return time.astimezone(timezone(timedelta(minutes=utc_offset_minutes)))


def _was_deleted(db: Session, row: Row) -> bool:
    time = _on_its_clock(row["received_at"], row["utc_offset_minutes"])
    hashes = [fingerprints.of_letters(time, row["raw_text"]), row["fingerprint"]]
    return bool(db.scalar(select(Deletion.digest).where(Deletion.digest.in_(hashes))))


def _with_particulars(stored: Row, exported: Row) -> Row:
    """The changes that give a stored entry what only its exported copy has."""
    merged = {
        "is_starred": stored["is_starred"] or exported["is_starred"],
        "own_mood": exported["own_mood"] if stored["own_mood"] is None else stored["own_mood"],
        "place": stored["place"] or exported["place"],
        "properties": exported["properties"] | stored["properties"],
        "tags": list(dict.fromkeys(stored["tags"] + exported["tags"])),
        "earlier_texts": list(dict.fromkeys(stored["earlier_texts"] + exported["earlier_texts"])),
    }
    changes = {name: value for name, value in merged.items() if value != stored[name]}
    if changes:
        changes["raw_text"] = stored["raw_text"]  # naming its text has it indexed again
    return changes


class Depth(IntEnum):
    """How an entry has been read. Each includes those before it.

    The numbers rise when the reading changes, so that what is stored with lower ones is read again.
    """

    UNREAD = 0
    WORDS = 11
    CLASSIFIER = 12
    MODEL = 13


class SignalType(StrEnum):
    """What a signal of a day tells of."""

    THEME = "THEME"
    PERSON = "PERSON"
    PLACE = "PLACE"
    EMOTION = "EMOTION"
    BEHAVIOR = "BEHAVIOR"
    NEED = "NEED"
    TENSION = "TENSION"
    PATTERN = "PATTERN"
    TOMORROW_ATTENTION = "TOMORROW_ATTENTION"


class JournalEntry(Table):
    """Something that the user wrote at one time, here or in another program."""

    __tablename__ = "journal_entries"
    __table_args__ = (Index("ix_journal_entries_source", "source", "source_message_id"), NO_ID_REUSE)
    category = JOURNAL_DATA
    dated_by = "created_at"
    noun = "entry"
    importing = ImportRules(
        same_by=(("fingerprint",), ("received_at", "raw_text")),
        edited_in=("raw_text",),
        taken_back_by="erase_journal_entry",
        was_deleted=_was_deleted,
        completed=_with_particulars,
    )

    id: Mapped[Key]
    user_id: Mapped[OfUser]
    source: Mapped[str]  # one of the names above, such as TYPED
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
    tags: Mapped[Words]
    place: Mapped[Text]
    properties: Mapped[dict[str, str]] = mapped_column(JSON, server_default="{}")  # such as front matter
    earlier_texts: Mapped[Words]  # those that an import replaced, where words went with them
    own_mood: Mapped[float | None]  # from -1 to 1, where the user has corrected what was read

    @property
    def particulars(self) -> list[str]:
        """Its place and its properties, a line each."""
        lines = property_lines(self.properties)
        return [self.place, *lines] if self.place else lines

    @property
    def full_text(self) -> str:
        """Its text, with its tags, place and properties below."""
        lines = [self.raw_text]
        if self.tags:
            lines.append(f"Tags: {', '.join(self.tags)}")
        return "\n".join(lines + self.particulars)

    @property
    def time(self) -> datetime:
        """When it was written, on the clock of the place where that was."""
        return _on_its_clock(self.received_at, self.utc_offset_minutes)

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
        for day, entries_of_day in groupby(entries, lambda entry: entry.local_date):
            yield f"journal/{day}.md", "\n\n".join(entry._as_section() for entry in entries_of_day)

    def _as_section(self) -> str:
        star = " *" if self.is_starred else ""
        escaped = _BEFORE_A_DATED_HEADING.sub(r"\\", self.raw_text)
        return f"## {self.time:%H:%M}{star}\n\n{escaped}"


class Photo(Table):
    """A picture that was imported with an entry."""

    __tablename__ = "journal_photos"
    __table_args__ = (UniqueConstraint("journal_entry_id", "digest"), NO_ID_REUSE)
    category = JOURNAL_DATA
    noun = "photo"

    id: Mapped[Key]
    journal_entry_id: Mapped[int] = mapped_column(ForeignKey("journal_entries.id", ondelete="CASCADE"))
    digest: Mapped[str]
    name: Mapped[str]
    content: Mapped[bytes] = mapped_column(deferred=True)  # the file as it was


class Deletion(Table):
    """A hash of an entry that the user deleted, so that no import brings it back."""

    __tablename__ = "journal_deletions"
    category = JOURNAL_DATA
    dated_by = "created_at"

    digest: Mapped[str] = mapped_column(primary_key=True)
    created_at: Mapped[Created]

    @classmethod
    def expired_at(cls, moment: datetime) -> None:
        return None


class ChangeKind(StrEnum):
    """What a change did to the journal."""

    ADDED = "ADDED"
    EDITED = "EDITED"
    # The journal's Undo does not reach past these two.
    ERASED = "ERASED"
    IMPORTED = "IMPORTED"


class JournalChange(Table):
    """A change of the last day, with what it takes to undo it."""

    __tablename__ = "journal_changes"
    category = JOURNAL_DATA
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
    """What has been read from one entry, and by what. Its JSON is an `EntryReading`."""

    __tablename__ = "journal_entry_extractions"
    category = JOURNAL_DATA
    importing = ImportRules(never=MADE_ANEW)

    id: Mapped[Key]
    journal_entry_id: Mapped[int] = mapped_column(
        ForeignKey("journal_entries.id", ondelete="CASCADE"), unique=True
    )
    extraction_json: Mapped[dict[str, Any]] = mapped_column(JSON, server_default="{}")
    mood: Mapped[float | None]  # from -1 to 1; None where its words lean neither way
    depth: Mapped[int] = mapped_column(server_default="0", index=True)
    model: Mapped[Text]
    prompt_version: Mapped[Text]
    status: Mapped[WorkStatus]
    error_message: Mapped[str | None]
    created_at: Mapped[Created]
    updated_at: Mapped[Updated]


class _ReviewColumns:
    """What a daily and a weekly review have in common."""

    id: Mapped[Key]
    user_id: Mapped[OfUser]
    review_text: Mapped[Text]  # Markdown
    content: Mapped[dict[str, Any]] = mapped_column(JSON, server_default="{}")  # a `ReviewContent`
    model: Mapped[Text]
    prompt_version: Mapped[Text]
    status: Mapped[WorkStatus] = mapped_column(index=True)
    error_message: Mapped[str | None]
    delivered_at: Mapped[datetime | None]
    created_at: Mapped[Created]
    updated_at: Mapped[Updated]

    @classmethod
    def written(cls) -> Select[Self]:
        """Selects the reviews that have a text. One that is new, or whose entries have changed, has none."""
        return select(cls).where(cls.review_text != "")


class DailyReview(_ReviewColumns, Table):
    """The review of one day. Each day with entries has a row, also before its text is written."""

    __tablename__ = "daily_reviews"
    __table_args__ = (UniqueConstraint("review_date", "user_id"), NO_ID_REUSE)
    category = JOURNAL_DATA
    importing = ImportRules(never=MADE_ANEW)

    review_date: Mapped[date]
    mood: Mapped[float | None]

    @classmethod
    def as_files(cls, db: Session) -> Iterator[tuple[str, str]]:
        for review in db.scalars(cls.written()):
            yield f"reviews/day-{review.review_date}.md", review.review_text


class ReviewSignal(Table):
    """A person, a habit or the like that a day's entries show, with the words that show it."""

    __tablename__ = "daily_review_signals"
    category = JOURNAL_DATA
    importing = ImportRules(never=MADE_ANEW)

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


class WeeklyReview(_ReviewColumns, Table):
    """The review of one week, with a snapshot of the days that it was written from."""

    __tablename__ = "weekly_reviews"
    __table_args__ = (UniqueConstraint("week_start_date", "user_id"), NO_ID_REUSE)
    category = JOURNAL_DATA
    importing = ImportRules(never=MADE_ANEW)

    week_start_date: Mapped[date]  # a Monday
    inputs_snapshot: Mapped[list[dict[str, Any]]] = mapped_column(JSON, server_default="[]")

    @classmethod
    def as_files(cls, db: Session) -> Iterator[tuple[str, str]]:
        for review in db.scalars(cls.written()):
            yield f"reviews/week-{review.week_start_date}.md", review.review_text


Review = DailyReview | WeeklyReview
