"""A page holds no text of its sources but through its claims, which go when their passages do."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any

from sqlalchemy import JSON, UniqueConstraint
from sqlalchemy.orm import Mapped, Session, mapped_column

from assistant.features.library.tables import Kept, OfDocument, OfPassage, Part, Text
from assistant.features.library.wiki.names import How
from assistant.store.import_rules import ANOTHER_PROFILES_LOG, MADE_ANEW, ImportRules, Row
from assistant.store.schema import Created, of
from assistant.store.tables import NO_ID_REUSE

OfPage = Annotated[int, of("wiki_entries.id")]


class PageKind(StrEnum):
    PERSON = "PERSON"
    CONCEPT = "CONCEPT"
    THEME = "THEME"
    BRIEF = "BRIEF"


class Cause(StrEnum):
    SOURCE_ADDED = "SOURCE_ADDED"
    SOURCE_CHANGED = "SOURCE_CHANGED"
    SOURCE_REMOVED = "SOURCE_REMOVED"
    EDIT = "EDIT"
    MODEL = "MODEL"
    BRIEF_FILED = "BRIEF_FILED"

    @property
    def label(self) -> str:
        own = {"EDIT": "Your edit", "MODEL": "The model's summary", "BRIEF_FILED": "Filed from a brief"}
        return (
            own.get(self)
            or {"SOURCE_ADDED": "New in"}.get(self)
            or f"{self.partition('_')[2].capitalize()} in"
        )


class Relation(StrEnum):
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
    CONTRADICTION = "CONTRADICTION"
    DECAYED_PREFERENCE = "DECAYED_PREFERENCE"
    WEAK_PROVENANCE = "WEAK_PROVENANCE"
    MISSING_PAGE = "MISSING_PAGE"
    ORPHAN = "ORPHAN"
    LOW_LINKAGE = "LOW_LINKAGE"
    STALE = "STALE"


class StoredMention(Part):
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
    own = {name: exported[name] for name in ("notes", "is_edited", "is_hidden", "struck") if exported[name]}
    return own and own | {"title": exported["title"], "kind": exported["kind"], "signature": ""}


class Page(Kept):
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
    summary: Mapped[list[Any] | None] = mapped_column(
        JSON(none_as_null=True)
    )  # sentences, with their claims' ids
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
    def as_files(cls, db: Session) -> Iterable[tuple[str, str]]:
        from assistant.features.library.wiki.vault import notes_of

        return ((f"wiki/{name}", text) for name, text in notes_of(db))


class Claim(Part):
    __tablename__ = "wiki_claims"
    __table_args__ = NO_ID_REUSE
    importing = ImportRules(part_of="page_id")

    page_id: Mapped[OfPage]
    passage_id: Mapped[OfPassage]
    position: Mapped[int]
    quote: Mapped[str]


class Patch(Part):
    __tablename__ = "wiki_patch_events"
    importing = ImportRules(never=ANOTHER_PROFILES_LOG)

    page_id: Mapped[OfPage]
    trigger: Mapped[Cause]
    source_id: Mapped[int | None]  # it may be gone; its id is never used again
    before_hash: Mapped[str]
    after_hash: Mapped[str]
    created_at: Mapped[Created]


class Edge(Part):
    __tablename__ = "knowledge_edges"
    __table_args__ = (UniqueConstraint("from_id", "to_id"),)

    from_id: Mapped[OfPage]
    to_id: Mapped[OfPage]
    relation: Mapped[Relation]
    is_compiled: Mapped[bool]  # from a link in a note, with which it goes


class Suggestion(Part):
    __tablename__ = "wiki_link_candidates"
    __table_args__ = (UniqueConstraint("from_id", "to_id"), NO_ID_REUSE)

    from_id: Mapped[OfPage]
    to_id: Mapped[OfPage]
    shared: Mapped[int]  # documents
    is_rejected: Mapped[bool] = mapped_column(default=False)


class LintFinding(Part):
    """It only points at things, so that its words go with them."""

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
