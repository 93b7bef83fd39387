"""Reads a page with its claims, links and history, and the links that wait for review."""

from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.errors import InvalidInput
from assistant.features.library.quotes import Quote
from assistant.features.library.tables import StoredSource
from assistant.features.library.wiki.tables import (
    Cited,
    DocumentMention,
    Edge,
    JournalQuote,
    LinkSuggestion,
    Patch,
    WikiPage,
)

MOST_PATCHES_SHOWN = 50


class PageLink(Struct, frozen=True):
    """A link as one of its two pages sees it."""

    edge: Edge
    other: WikiPage

    @property
    def is_backlink(self) -> bool:
        return self.edge.from_id == self.other.id


class PageView(Struct, frozen=True):
    """All that is shown of one page."""

    page: WikiPage
    claims: dict[int, Quote]  # by id
    from_journal: list[JournalQuote]
    also_in: list[DocumentMention]
    links: list[PageLink]
    history: list[tuple[Patch, str]]  # the newest first, each in words

    @property
    def quoted(self) -> dict[Cited, Quote | JournalQuote]:
        """All that a summary can cite, in the order of its numbers."""
        from_journal = [(quote.cited_as, quote) for quote in self.from_journal]
        return dict([*self.claims.items(), *from_journal])

    @property
    def summary(self) -> str:
        return self.page.summary_text(self.quoted)


class SuggestedLink(NamedTuple):
    """Two pages that might be linked."""

    shared: int  # how many documents have both
    one: WikiPage
    other: WikiPage


def page_with(db: Session, page_id: int) -> WikiPage:
    """The page, unless it is gone or the user has deleted it."""
    page = db.get(WikiPage, page_id)
    if page is None or page.is_hidden:
        raise InvalidInput("That page is no longer in the wiki.")
    return page


def view_of(db: Session, page_id: int) -> PageView:
    page = page_with(db, page_id)
    links = [PageLink(edge, other) for edge, other in (*page.links(db), *page.backlinks(db))]
    return PageView(
        page,
        page.quotes(db),
        page.journal_mentions(db),
        page.documents_with_it(db),
        links,
        _history(db, page),
    )


def _history(db: Session, page: WikiPage) -> list[tuple[Patch, str]]:
    query = (
        select(Patch, StoredSource.title)
        .outerjoin(StoredSource, StoredSource.id == Patch.source_id)
        .where(Patch.page_id == page.id)
        .order_by(Patch.id.desc())
        .limit(MOST_PATCHES_SHOWN)
    )
    return [(patch, _patch_text(patch, source_title)) for patch, source_title in db.execute(query)]


def _patch_text(patch: Patch, source_title: str | None) -> str:
    if patch.trigger.startswith("SOURCE"):
        return f"{patch.trigger.label} {source_title or 'a removed source'}"
    return patch.trigger.label


def suggested_links(db: Session, count: int) -> list[SuggestedLink]:
    """Those that the user has not rejected, the likeliest first."""
    query = (
        select(LinkSuggestion)
        .filter_by(is_rejected=False)
        .order_by(LinkSuggestion.shared.desc(), LinkSuggestion.id)
        .limit(count)
    )
    return [
        SuggestedLink(row.shared, db.get_one(WikiPage, row.from_id), db.get_one(WikiPage, row.to_id))
        for row in db.scalars(query).all()
    ]
