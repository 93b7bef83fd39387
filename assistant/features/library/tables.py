"""Sources, and what was read from them."""

from contextlib import suppress
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from sqlalchemy import JSON, ColumnElement, Index, UniqueConstraint, and_, func, text
from sqlalchemy.orm import Mapped, Session, mapped_column

from assistant.base.values import WorkStatus
from assistant.features.library.data import LIBRARY_DATA
from assistant.features.library.documents import Genre, LabResults
from assistant.store.import_rules import ANOTHER_PROFILES_LOG, ImportRules, Row
from assistant.store.schema import Created, Key, Lasting, Table, of
from assistant.store.tables import NO_ID_REUSE

OfSource = Annotated[int, of("sources.id")]
OfDocument = Annotated[int, of("source_documents.id")]
OfPassage = Annotated[int, of("source_passages.id")]
Text = Annotated[str, mapped_column(default="")]


class Kept(Lasting):
    __abstract__ = True
    category = LIBRARY_DATA


class Part(Table):
    """It goes with the row that it belongs to."""

    __abstract__ = True
    category = LIBRARY_DATA

    id: Mapped[Key] = mapped_column(sort_order=-1)


class Origin(StrEnum):
    FOLDER = "FOLDER"  # watched
    IMPORT = "IMPORT"  # a copy of a file's or a page's text
    FEED = "FEED"


class Weighting(StrEnum):
    OWN = "OWN"
    LIBRARY = "LIBRARY"
    REFERENCE = "REFERENCE"
    CAUTION = "CAUTION"

    @property
    def label(self) -> str:
        return {"OWN": "My own writing", "CAUTION": "Use with caution"}.get(self, self.capitalize())

    @property
    def factor(self) -> float:
        return {"OWN": 1.1, "LIBRARY": 1.0, "REFERENCE": 0.9, "CAUTION": 0.6}[self]


def place_of(folder: Path) -> str:
    status = folder.stat()
    return f"{status.st_dev} {status.st_ino}"


def _watched_only_where_it_was(row: Row) -> Row:
    """Another folder at its path, or an emptied one, would have the next pass delete all its documents."""
    folder = Path(row["location"])
    with suppress(OSError, ValueError):
        if row["kind"] is Origin.FOLDER and place_of(folder) == row["place"] and any(folder.iterdir()):
            return row
    return row | {"kind": Origin.IMPORT, "problem": ""} if row["kind"] is Origin.FOLDER else row


class Source(Kept):
    __tablename__ = "sources"
    __table_args__ = NO_ID_REUSE
    noun = "source"
    importing = ImportRules(
        adapted=_watched_only_where_it_was,
        note="A folder that was watched elsewhere is a copy here. To watch it, add it to the library again.",
    )

    kind: Mapped[Origin]
    title: Mapped[str]
    location: Mapped[str] = mapped_column(unique=True)  # a path or an address
    weighting: Mapped[Weighting] = mapped_column(default=Weighting.LIBRARY)
    problem: Mapped[Text]  # why a folder is paused
    place: Mapped[Text]  # a folder's device and inode, which tell an emptied one from a bare mount point

    def in_words(self) -> str:
        return f"{self.title}: {self.location} ({self.weighting.label.lower()})"


class SourceWeighting(Part):
    __tablename__ = "source_weightings"

    source_id: Mapped[OfSource]
    before: Mapped[Weighting]
    after: Mapped[Weighting]
    created_at: Mapped[Created]


class SourceFile(Kept):
    __tablename__ = "source_files"
    __table_args__ = (UniqueConstraint("source_id", "name"), NO_ID_REUSE)

    source_id: Mapped[OfSource]
    name: Mapped[str]
    stamp: Mapped[Text]  # its size and time of change; empty until it is read to its end
    skipped: Mapped[list[list[str]] | None] = mapped_column(JSON(none_as_null=True))


class StoredDocument(Kept):
    __tablename__ = "source_documents"
    __table_args__ = (Index("ix_source_documents_recent", "genre", "dated_at"), NO_ID_REUSE)
    noun = "document"
    importing = ImportRules(same_by=(("source_id", "file_id", "key"),), afresh={"is_studied": False})

    source_id: Mapped[OfSource]
    file_id: Mapped[int | None] = of("source_files.id")
    key: Mapped[str]
    identity: Mapped[str] = mapped_column(index=True)
    digest: Mapped[str] = mapped_column(index=True)
    genre: Mapped[Genre]
    title: Mapped[str]
    author: Mapped[str]
    url: Mapped[str]
    dated_at: Mapped[datetime]
    facts: Mapped[dict[str, Any]] = mapped_column(JSON)
    is_studied: Mapped[bool] = mapped_column(default=False, index=True)  # for its topics and action items

    @classmethod
    def is_no_lab_report(cls) -> ColumnElement[bool]:
        return func.json_extract(cls.facts, "$.lab_results").is_distinct_from(LabResults.WHOLE.value)

    @classmethod
    def expired_at(cls, moment: datetime) -> ColumnElement[bool] | None:
        filed = (
            "source_documents.id NOT IN (SELECT document_id FROM source_passages JOIN wiki_claims ON "
            "passage_id = "
            "source_passages.id JOIN wiki_entries ON wiki_entries.id = page_id WHERE kind = 'BRIEF')"
        )
        return and_(cls.created_at < moment, cls.file_id.is_(None), cls.genre == Genre.FEED_ITEM, text(filed))


def _have_rescreened(db: Session) -> None:
    """An export may be from a version that masked fewer secrets."""
    db.merge(Cursor(kind="rescreen", cursor="due"))


class StoredPassage(Part):
    __tablename__ = "source_passages"
    __table_args__ = NO_ID_REUSE
    importing = ImportRules(part_of="document_id", after=_have_rescreened)

    document_id: Mapped[OfDocument]
    position: Mapped[int]
    text: Mapped[str]
    place: Mapped[str]
    speaker: Mapped[str]


class ActionItem(Part):
    __tablename__ = "action_items"
    __table_args__ = NO_ID_REUSE
    importing = ImportRules(same_by=(("document_id", "text"),))

    document_id: Mapped[OfDocument]
    passage_id: Mapped[int | None] = of("source_passages.id", "SET NULL")
    text: Mapped[str]
    owner: Mapped[str]
    due: Mapped[str]  # as it was said
    answered_at: Mapped[datetime | None]


class Feed(Part):
    __tablename__ = "feeds"
    importing = ImportRules(part_of="source_id", afresh={"may_be_local": False})

    source_id: Mapped[OfSource]
    may_be_local: Mapped[bool]  # the user named an address on this machine or its network
    etag: Mapped[Text]
    last_modified: Mapped[Text]
    last_success_at: Mapped[datetime | None]
    last_failure_at: Mapped[datetime | None]
    failures: Mapped[int] = mapped_column(default=0)  # in a row
    problem: Mapped[Text]
    retry_after: Mapped[datetime | None]  # the server's own wish
    next_poll_at: Mapped[datetime | None]  # None once it is gone for good


class FeedItem(Part):
    """That a feed has carried an item, or an import has met one that was there. They share the document."""

    __tablename__ = "feed_items"
    __table_args__ = (UniqueConstraint("source_id", "key"),)

    source_id: Mapped[OfSource]
    key: Mapped[str]
    document_id: Mapped[int | None] = of("source_documents.id", "SET NULL")  # so an expired one stays away


class Run(Table):
    """Its words are counts and causes, and none of the user's."""

    __tablename__ = "compile_runs"
    category, dated_by = LIBRARY_DATA, "started_at"
    importing = ImportRules(never=ANOTHER_PROFILES_LOG)

    id: Mapped[Key]
    kind: Mapped[str] = mapped_column(index=True)
    source_id: Mapped[int | None] = of("sources.id")
    status: Mapped[WorkStatus]
    done: Mapped[int] = mapped_column(default=0)
    total: Mapped[int] = mapped_column(default=0)
    cursor: Mapped[Text]
    summary: Mapped[Text]
    process: Mapped[int]
    started_at: Mapped[Created]
    ended_at: Mapped[datetime | None]


class Cursor(Table):
    """The state of its inputs that a kind of run last finished."""

    __tablename__ = "compile_cursors"
    category = LIBRARY_DATA
    importing = ImportRules(never=ANOTHER_PROFILES_LOG)

    kind: Mapped[str] = mapped_column(primary_key=True)
    cursor: Mapped[str]
