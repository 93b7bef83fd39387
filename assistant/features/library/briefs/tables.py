"""The tables of briefs and cards.

They point at their documents, pages and memories, so their words go with those.
"""

from datetime import date, datetime
from enum import StrEnum

from sqlalchemy import JSON, ColumnElement
from sqlalchemy.orm import Mapped, mapped_column

from assistant.features.library.tables import LibraryDetail, LibraryRecord, OfDocument, OfPassage
from assistant.features.library.wiki.tables import WikiPage
from assistant.store.import_rules import MADE_ANEW, ImportRules
from assistant.store.schema import of
from assistant.store.tables import NO_ID_REUSE

PAGE_ID = f"{WikiPage.__tablename__}.id"  # imported, since these tables cannot be sorted without that one


class BriefStatus(StrEnum):
    """What the user has done with a brief. A draft still waits."""

    DRAFT = "DRAFT"
    FILED = "FILED"
    DISMISSED = "DISMISSED"


class Brief(LibraryRecord):
    """New items that tell one story, or one item that fits what the user cares about."""

    __tablename__ = "briefs"
    __table_args__ = NO_ID_REUSE
    noun = "brief"
    importing = ImportRules(afresh={"anchor_wiki_ids": []})

    status: Mapped[BriefStatus] = mapped_column(default=BriefStatus.DRAFT)
    anchor_wiki_ids: Mapped[list[int]] = mapped_column(JSON, default=list)
    page_id: Mapped[int | None] = of(PAGE_ID, "SET NULL")  # where it was filed
    decided_at: Mapped[datetime | None]
    opened_at: Mapped[datetime | None]  # it was read, or a draft was begun from it
    signals: Mapped[list[float] | None] = mapped_column(JSON(none_as_null=True))  # those of its score
    # A model's words, which a trigger clears when the items change. Both may be empty once it has read them.
    synthesis: Mapped[str | None]
    angles: Mapped[list[str]] = mapped_column(JSON, server_default="[]")

    @classmethod
    def expired_at(cls, moment: datetime) -> ColumnElement[bool] | None:
        return cls.created_at < moment


class BriefItem(LibraryDetail):
    """One document of a brief, with the sentence that stands for it."""

    __tablename__ = "brief_items"
    importing = ImportRules(part_of="brief_id")

    brief_id: Mapped[int] = of("briefs.id")
    document_id: Mapped[OfDocument]
    passage_id: Mapped[OfPassage]
    position: Mapped[int]  # the most central comes first
    quote: Mapped[str]


class Card(LibraryDetail):
    """A brief that was picked for the Today page, with the memory or the page that is the reason."""

    __tablename__ = "discourse_opportunities"
    __table_args__ = NO_ID_REUSE
    importing = ImportRules(never=MADE_ANEW)

    brief_id: Mapped[int] = of("briefs.id")
    day: Mapped[date] = mapped_column(index=True)
    rank: Mapped[int]
    score: Mapped[float]
    memory_id: Mapped[int | None] = of("memories.memory_id")
    page_id: Mapped[int | None] = of(PAGE_ID)
