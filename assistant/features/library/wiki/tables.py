"""The wiki's tables.

A page holds no text of its sources but through its claims, which go when their passages do, and none of the
journal but through its mentions, which go with their entries.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from enum import StrEnum
from typing import Annotated, Any, NamedTuple

from sqlalchemy import JSON, UniqueConstraint, func, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from assistant.base import wordings
from assistant.base.categories import Category
from assistant.base.clock import day_and_month
from assistant.features.journal.data import JOURNAL_DATA
from assistant.features.journal.tables import JournalEntry
from assistant.features.library.quotes import Quote, quotes_of
from assistant.features.library.tables import (
    LibraryDetail,
    LibraryRecord,
    OfDocument,
    OfPassage,
    StoredDocument,
    StoredPassage,
    Text,
)
from assistant.features.library.wiki.names import How
from assistant.features.library.wiki.vault import VaultPage, vault_files
from assistant.store.import_rules import ANOTHER_PROFILES_LOG, MADE_ANEW, ImportRules, Row
from assistant.store.schema import Created, Key, Table, of
from assistant.store.tables import NO_ID_REUSE

MOST_DOCUMENTS_LISTED = 30
OfPage = Annotated[int, of("wiki_entries.id")]
Cited = int | str  # what a summary cites: the id of a claim, or the `cited_as` of a mention in the journal


class PageKind(StrEnum):
    """What a page is about."""

    PERSON = "PERSON"
    CONCEPT = "CONCEPT"
    THEME = "THEME"
    BRIEF = "BRIEF"


class Cause(StrEnum):
    """Why a page has changed."""

    SOURCE_ADDED = "SOURCE_ADDED"
    SOURCE_CHANGED = "SOURCE_CHANGED"
    SOURCE_REMOVED = "SOURCE_REMOVED"
    JOURNAL = "JOURNAL"
    EDIT = "EDIT"
    MODEL = "MODEL"
    BRIEF_FILED = "BRIEF_FILED"

    @property
    def label(self) -> str:
        return wordings.table("library", "patch_causes")[self]


class Relation(StrEnum):
    """What a link says about its two pages."""

    RELATED = "RELATED"
    MENTIONS = "MENTIONS"
    ABOUT = "ABOUT"
    MADE_BY = "MADE_BY"
    FEATURES = "FEATURES"
    PART_OF = "PART_OF"
    LOCATED_IN = "LOCATED_IN"
    SUPPORTS = "SUPPORTS"
    CONTRADICTS = "CONTRADICTS"

    @property
    def label(self) -> str:
        return "related to" if self is Relation.RELATED else self.lower().replace("_", " ")


class Flaw(StrEnum):
    """What can be amiss in the wiki."""

    CONTRADICTION = "CONTRADICTION"
    DECAYED_PREFERENCE = "DECAYED_PREFERENCE"
    WEAK_PROVENANCE = "WEAK_PROVENANCE"
    # A profile may hold these until its next check, which drops them.
    MISSING_PAGE = "MISSING_PAGE"
    ORPHAN = "ORPHAN"
    LOW_LINKAGE = "LOW_LINKAGE"
    STALE = "STALE"

    @property
    def heading(self) -> str:
        """What stands above the findings of this kind."""
        return wordings.table("library", "flaw_titles")[self]


class StoredMention(LibraryDetail):
    """One place where a document speaks of a topic. Pages are compiled from these."""

    __tablename__ = "wiki_mentions"
    __table_args__ = NO_ID_REUSE
    is_derived = True

    document_id: Mapped[OfDocument]
    passage_id: Mapped[OfPassage]
    key: Mapped[str] = mapped_column(index=True)
    name: Mapped[str]
    how: Mapped[How] = mapped_column(index=True)
    quote: Mapped[str]
    is_person: Mapped[bool]
    field: Mapped[str]


def _with_the_users_part(stored: Row, exported: Row) -> Row:
    """A page that was only compiled here takes what the user made of it elsewhere."""
    if stored["is_edited"] or stored["is_hidden"] or stored["struck"]:
        return {}
    users_columns = ("notes", "is_edited", "is_hidden", "struck")
    users_part = {column: exported[column] for column in users_columns if exported[column]}
    if not users_part:
        return {}
    return users_part | {"title": exported["title"], "kind": exported["kind"], "signature": ""}


class WikiPage(LibraryRecord):
    """The page of one person or topic, or of a brief that was filed."""

    __tablename__ = "wiki_entries"
    __table_args__ = NO_ID_REUSE
    noun = "wiki page"
    importing = ImportRules(
        afresh={
            "summary": None,
            "reviewed": "",
            "basis": "",
            "content_hash": "",
            "signature": "",
            "sources": {},
        },
        edited_in=("notes",),
        completed=_with_the_users_part,
    )

    key: Mapped[str] = mapped_column(unique=True)
    title: Mapped[str]
    kind: Mapped[PageKind]
    notes: Mapped[Text]  # the user's own
    is_edited: Mapped[bool] = mapped_column(default=False)  # so it stays, with its title and kind
    is_hidden: Mapped[bool] = mapped_column(default=False)  # the user deleted it
    struck: Mapped[list[str]] = mapped_column(JSON, default=list)  # digests of claims that the user removed
    # A model's sentences, each with a list of what it cites.
    summary: Mapped[list[Any] | None] = mapped_column(JSON(none_as_null=True))
    reviewed: Mapped[Text]  # the `basis` that a model has read
    basis: Mapped[Text]  # a digest of its claims
    content_hash: Mapped[Text]
    signature: Mapped[Text]  # of its mentions
    sources: Mapped[dict[str, int]] = mapped_column(JSON, default=dict)  # the count of documents in each
    latest_at: Mapped[datetime | None]

    @property
    def documents(self) -> int:
        return sum(self.sources.values())

    @classmethod
    def shown(cls, db: Session) -> list["WikiPage"]:
        """The pages that the user has not deleted, by title."""
        pages = db.scalars(select(cls).filter_by(is_hidden=False))
        return sorted(pages, key=lambda page: page.title.casefold())

    def claims(self, db: Session) -> Sequence["Claim"]:
        return db.scalars(select(Claim).filter_by(page_id=self.id).order_by(Claim.position)).all()

    def quotes(self, db: Session) -> dict[int, Quote]:
        """What its claims quote, in their order and by their ids."""
        claims = self.claims(db)
        quotes = quotes_of(db, [(claim.passage_id, claim.quote) for claim in claims])
        return {claim.id: quote for claim, quote in zip(claims, quotes, strict=True)}

    def documents_with_it(self, db: Session) -> list["DocumentMention"]:
        """The newest documents that have its topic, and that none of its claims quotes."""
        alias_keys = select(StoredMention.key).filter_by(how=How.ALIAS, name=self.key)
        quoted_ids = select(StoredPassage.document_id).join(Claim).where(Claim.page_id == self.id)
        query = (
            select(func.min(StoredMention.passage_id), StoredDocument.title, StoredMention.field)
            .join(StoredDocument)
            .where((StoredMention.key == self.key) | StoredMention.key.in_(alias_keys))
            .where(StoredMention.how != How.ALIAS, StoredDocument.id.not_in(quoted_ids))
            .group_by(StoredDocument.id)
            .order_by(StoredDocument.dated_at.desc())
        )
        return [DocumentMention(*row) for row in db.execute(query.limit(MOST_DOCUMENTS_LISTED))]

    def journal_mentions(self, db: Session) -> list["JournalQuote"]:
        """What the journal says of its topic, the newest first."""
        query = select(JournalMention, JournalEntry.local_date).join(JournalEntry)
        rows = db.execute(
            query.where(JournalMention.page_id == self.id).order_by(JournalEntry.received_at.desc())
        )
        return [JournalQuote(mention.journal_entry_id, day, mention.quote) for mention, day in rows]

    def links(self, db: Session) -> list[tuple["Edge", "WikiPage"]]:
        """The links from this page, each with the page that it leads to."""
        query = select(Edge, WikiPage).join(WikiPage, WikiPage.id == Edge.to_id)
        rows = db.execute(query.where(Edge.from_id == self.id).order_by(WikiPage.title))
        return [(edge, page) for edge, page in rows]

    def backlinks(self, db: Session) -> list[tuple["Edge", "WikiPage"]]:
        """The links to this page, each with the page that it comes from."""
        query = select(Edge, WikiPage).join(WikiPage, WikiPage.id == Edge.from_id)
        rows = db.execute(query.where(Edge.to_id == self.id).order_by(WikiPage.title))
        return [(edge, page) for edge, page in rows]

    def summary_text(self, quoted: Iterable[Cited]) -> str:
        """The model's summary, with marks such as [1] that count what is quoted in this order."""
        numbers = {cited: number for number, cited in enumerate(quoted, 1)}
        sentences = []
        for text, cited_ids in self.summary or ():
            marks = "".join(f"[{numbers[cited]}]" for cited in cited_ids)
            sentences.append(f"{text} {marks}")
        return " ".join(sentences)

    @classmethod
    def as_vault(cls, db: Session) -> Iterator[tuple[str, str]]:
        """The names and texts of the files of an Obsidian vault with all pages."""
        return vault_files([page._for_vault(db) for page in cls.shown(db)])

    @classmethod
    def as_files(cls, db: Session) -> Iterable[tuple[str, str]]:
        return ((f"wiki/{name}", text) for name, text in cls.as_vault(db))

    def _for_vault(self, db: Session) -> VaultPage:
        """Nothing of the journal is in it, since a vault may be shared, or be added as a source."""
        quotes = self.quotes(db)
        return VaultPage(
            id=self.id,
            title=self.title,
            kind=self.kind.lower(),
            summary="" if self.journal_mentions(db) else self.summary_text(quotes),
            notes=self.notes,
            claims=list(quotes.values()),
            documents=[mention.text for mention in self.documents_with_it(db)],
            links=[(edge.relation.label, page.id) for edge, page in self.links(db)],
        )


class Claim(LibraryDetail):
    """A sentence of a source that a page quotes."""

    __tablename__ = "wiki_claims"
    __table_args__ = NO_ID_REUSE
    importing = ImportRules(part_of="page_id")

    page_id: Mapped[OfPage]
    passage_id: Mapped[OfPassage]
    position: Mapped[int]
    quote: Mapped[str]


class JournalMention(Table):
    """A sentence of the journal that a page quotes. It keeps the journal's sharing and retention."""

    __tablename__ = "wiki_journal_mentions"
    category = JOURNAL_DATA
    is_derived = True

    id: Mapped[Key]
    page_id: Mapped[OfPage]
    journal_entry_id: Mapped[int] = of("journal_entries.id")
    quote: Mapped[str]


class JournalQuote(NamedTuple):
    """A mention in the journal, with its day."""

    entry_id: int
    day: date
    text: str

    @property
    def categories(self) -> frozenset[Category]:
        return frozenset({JOURNAL_DATA})

    @property
    def cited_as(self) -> str:
        return f"entry {self.entry_id}"

    @property
    def where(self) -> str:
        return f"Journal, {day_and_month(self.day, with_year=True)}"


class DocumentMention(NamedTuple):
    """A document that has a page's topic."""

    passage_id: int
    title: str
    field: str  # the property that names the topic, if one does

    @property
    def text(self) -> str:
        return f"{self.title} ({self.field})" if self.field else self.title


class Patch(LibraryDetail):
    """One change of a page, for its history."""

    __tablename__ = "wiki_patch_events"
    importing = ImportRules(never=ANOTHER_PROFILES_LOG)

    page_id: Mapped[OfPage]
    trigger: Mapped[Cause]
    source_id: Mapped[int | None]  # it may be gone; its id is never used again
    before_hash: Mapped[str]
    after_hash: Mapped[str]
    created_at: Mapped[Created]


class Edge(LibraryDetail):
    """A link from one page to another."""

    __tablename__ = "knowledge_edges"
    __table_args__ = (UniqueConstraint("from_id", "to_id"),)

    from_id: Mapped[OfPage]
    to_id: Mapped[OfPage]
    relation: Mapped[Relation]
    is_compiled: Mapped[bool]  # from a link in a note, with which it goes


class LinkSuggestion(LibraryDetail):
    """Two pages that might be linked. The lower id comes first."""

    __tablename__ = "wiki_link_candidates"
    __table_args__ = (UniqueConstraint("from_id", "to_id"), NO_ID_REUSE)

    from_id: Mapped[OfPage]
    to_id: Mapped[OfPage]
    shared: Mapped[int]  # how many documents have both topics
    is_rejected: Mapped[bool] = mapped_column(default=False)


class LintFinding(LibraryDetail):
    """Something that seems amiss. It only points at things, so that its words go with them."""

    __tablename__ = "lint_findings"
    __table_args__ = NO_ID_REUSE
    importing = ImportRules(never=MADE_ANEW)

    kind: Mapped[Flaw]
    page_id: Mapped[int | None] = of("wiki_entries.id")
    mention_id: Mapped[int | None] = of("wiki_mentions.id")
    memory_id: Mapped[int | None] = of("memories.memory_id")
    claim_id: Mapped[int | None] = of("wiki_claims.id")
    other_claim_id: Mapped[int | None] = of("wiki_claims.id")
    is_dismissed: Mapped[bool] = mapped_column(default=False)
