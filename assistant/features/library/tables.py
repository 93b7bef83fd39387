"""The tables of sources and feeds, of what was read from them, and of the background runs."""

from contextlib import suppress
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from sqlalchemy import JSON, ColumnElement, Index, UniqueConstraint, and_, func, text
from sqlalchemy.orm import Mapped, Session, mapped_column

from assistant.base import wordings
from assistant.base.text import count_text
from assistant.base.values import WorkStatus
from assistant.core.sync.standing import SyncStanding
from assistant.features.library.data import LIBRARY_DATA
from assistant.features.library.documents import Genre, LabResults
from assistant.store.import_rules import ANOTHER_PROFILES_LOG, SET_UP, ImportRules, Row
from assistant.store.schema import Created, Key, Lasting, Table, of
from assistant.store.tables import NO_ID_REUSE

OfSource = Annotated[int, of("sources.id")]
OfDocument = Annotated[int, of("source_documents.id")]
OfPassage = Annotated[int, of("source_passages.id")]
Text = Annotated[str, mapped_column(default="")]
_IS_IN_NO_FILED_BRIEF = """source_documents.id NOT IN (
    SELECT document_id FROM source_passages
    JOIN wiki_claims ON passage_id = source_passages.id
    JOIN wiki_entries ON wiki_entries.id = page_id
    WHERE kind = 'BRIEF'
)"""


class LibraryRecord(Lasting):
    """The base of the library's tables whose rows stand by themselves."""

    __abstract__ = True
    category = LIBRARY_DATA


class LibraryDetail(Table):
    """The base of the library's tables whose rows go with the row that they belong to."""

    __abstract__ = True
    category = LIBRARY_DATA

    id: Mapped[Key] = mapped_column(sort_order=-1)


class Origin(StrEnum):
    """How a source came into the library."""

    FOLDER = "FOLDER"  # watched
    IMPORT = "IMPORT"  # a copy of a file's or a page's text
    FEED = "FEED"
    CONNECTION = "CONNECTION"  # an account at Notion or at a notetaker
    MEETINGS = "MEETINGS"  # whose notes were taken on this machine


class Weighting(StrEnum):
    """How much the user trusts a source."""

    OWN = "OWN"
    LIBRARY = "LIBRARY"
    REFERENCE = "REFERENCE"
    CAUTION = "CAUTION"

    @property
    def label(self) -> str:
        return wordings.table("library", "weightings")[self]

    @property
    def factor(self) -> float:
        """By how much the scores of the source's passages and items are multiplied."""
        return _FACTORS[self]


_FACTORS = {Weighting.OWN: 1.1, Weighting.LIBRARY: 1.0, Weighting.REFERENCE: 0.9, Weighting.CAUTION: 0.6}


def place_of(folder: Path) -> str:
    """The folder's device and inode, which stay the same when it is renamed."""
    status = folder.stat()
    return f"{status.st_dev} {status.st_ino}"


def _watched_only_where_it_was(row: Row) -> Row:
    """Makes a copy of an exported watched folder, unless that very folder is here.

    Another folder at its path, or an emptied one, would have the next pass delete all its documents.
    """
    if row["kind"] is not Origin.FOLDER:
        return row
    folder = Path(row["location"])
    with suppress(OSError, ValueError):
        if place_of(folder) == row["place"] and any(folder.iterdir()):
            return row
    return row | {"kind": Origin.IMPORT, "problem": ""}


class StoredSource(LibraryRecord):
    """A watched folder, an imported file or page, a feed, a connected service, or the user's meetings."""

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

    @property
    def shown_as(self) -> str:
        """Its path or its address, where it has one."""
        return self.title if self.kind in (Origin.CONNECTION, Origin.MEETINGS) else self.location

    def in_words(self) -> str:
        return f"{self.title}: {self.location} ({self.weighting.label.lower()})"


class SourceWeighting(LibraryDetail):
    """One change of a source's weighting."""

    __tablename__ = "source_weightings"

    source_id: Mapped[OfSource]
    before: Mapped[Weighting]
    after: Mapped[Weighting]
    created_at: Mapped[Created]


class SourceFile(LibraryRecord):
    """One file of a source, with the state in which it was read."""

    __tablename__ = "source_files"
    __table_args__ = (UniqueConstraint("source_id", "name"), NO_ID_REUSE)

    source_id: Mapped[OfSource]
    name: Mapped[str]
    stamp: Mapped[Text]  # its size and time of change; empty until it is read to its end
    skipped: Mapped[list[list[str]] | None] = mapped_column(JSON(none_as_null=True))


class StoredDocument(LibraryRecord):
    """One note, article, letter, book or feed item. Its text is in its passages."""

    __tablename__ = "source_documents"
    __table_args__ = (Index("ix_source_documents_recent", "genre", "dated_at"), NO_ID_REUSE)
    noun = "document"
    importing = ImportRules(same_by=(("source_id", "file_id", "key"),), afresh={"is_studied": False})

    source_id: Mapped[OfSource]
    file_id: Mapped[int | None] = of("source_files.id")
    key: Mapped[str]  # which one it is in its file or feed
    identity: Mapped[str] = mapped_column(index=True)  # the same in every export or feed that has it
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
        """Only the items of followed feeds expire, and not those that a filed brief quotes."""
        is_from_a_feed = and_(cls.file_id.is_(None), cls.genre == Genre.FEED_ITEM)
        return and_(cls.created_at < moment, is_from_a_feed, text(_IS_IN_NO_FILED_BRIEF))


def _ask_for_rescreening(db: Session) -> None:
    """An export may be from a version that masked fewer secrets."""
    db.merge(RunCursor(kind="rescreen", cursor="due"))


class StoredPassage(LibraryDetail):
    """A stretch of a document's text, which Search finds and an answer cites."""

    __tablename__ = "source_passages"
    __table_args__ = NO_ID_REUSE
    importing = ImportRules(part_of="document_id", after=_ask_for_rescreening)

    document_id: Mapped[OfDocument]
    position: Mapped[int]
    text: Mapped[str]
    place: Mapped[str]
    speaker: Mapped[str]


class ActionItem(LibraryDetail):
    """Something that somebody took on in a meeting, or that a note lists as a next step."""

    __tablename__ = "action_items"
    __table_args__ = NO_ID_REUSE
    importing = ImportRules(same_by=(("document_id", "text"),))

    document_id: Mapped[OfDocument]
    passage_id: Mapped[int | None] = of("source_passages.id", "SET NULL")
    text: Mapped[str]
    owner: Mapped[str]
    due: Mapped[str]  # as it was said
    answered_at: Mapped[datetime | None]


class Feed(LibraryDetail):
    """The state of the checks of a source that is a feed."""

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


class FeedItem(LibraryDetail):
    """Says that a feed has carried a document, or that an import has met one that was there already."""

    __tablename__ = "feed_items"
    __table_args__ = (UniqueConstraint("source_id", "key"),)

    source_id: Mapped[OfSource]
    key: Mapped[str]
    document_id: Mapped[int | None] = of("source_documents.id", "SET NULL")  # so an expired one stays away


class Connection(SyncStanding, LibraryRecord):
    """An account at Notion or at a notetaker, and how its sync stands. Its key is in the keyring."""

    __tablename__ = "source_connections"
    noun = "connection"
    importing = ImportRules(never=SET_UP)

    source_id: Mapped[OfSource]
    folders: Mapped[dict[str, str]] = mapped_column(JSON)  # the names by their ids; none means all
    listed_all_at: Mapped[datetime | None]  # only a whole list shows what is gone, or is newly shared


class Mark(StrEnum):
    """What has become of a page or a call of a connected service."""

    STORED = "STORED"
    SKIPPED = "SKIPPED"
    WAITING = "WAITING"  # the next sync tries it again


class SyncedItem(LibraryDetail):
    """A page or a call of a connected service. It outlasts its connection, so that none comes twice."""

    __tablename__ = "synced_items"
    __table_args__ = (UniqueConstraint("source_id", "key"),)

    source_id: Mapped[OfSource]
    key: Mapped[str]  # the service's own id
    title: Mapped[str]
    version: Mapped[Text]  # that was stored or skipped; empty where it may have changed since
    mark: Mapped[Mark]
    reason: Mapped[Text]  # why it was skipped, or waits
    action_count: Mapped[int] = mapped_column(default=0)
    document_id: Mapped[int | None] = of("source_documents.id", "SET NULL")

    @property
    def outcome(self) -> str:
        if self.mark is Mark.STORED:
            return f"{count_text(self.action_count, 'action item')}."
        return f"Skipped. {self.reason}" if self.mark is Mark.SKIPPED else f"{self.reason} It is tried again."


class LibraryRun(Table):
    """One run of background work. Its words are counts and causes, and none of the user's."""

    __tablename__ = "compile_runs"
    category = LIBRARY_DATA
    dated_by = "started_at"
    importing = ImportRules(never=ANOTHER_PROFILES_LOG)

    id: Mapped[Key]
    kind: Mapped[str] = mapped_column(index=True)
    source_id: Mapped[int | None] = of("sources.id")
    status: Mapped[WorkStatus]
    done: Mapped[int] = mapped_column(default=0)
    total: Mapped[int] = mapped_column(default=0)
    cursor: Mapped[Text]
    summary: Mapped[Text]
    process: Mapped[int]  # its id, by which a run that was cut off is told
    started_at: Mapped[Created]
    ended_at: Mapped[datetime | None]


class RunCursor(Table):
    """The state of its inputs that a kind of run last finished."""

    __tablename__ = "compile_cursors"
    category = LIBRARY_DATA
    importing = ImportRules(never=ANOTHER_PROFILES_LOG)

    kind: Mapped[str] = mapped_column(primary_key=True)
    cursor: Mapped[str]
