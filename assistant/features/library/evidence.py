"""The library's passages, and the user's notes in its wiki, as Search indexes and shows them."""

from collections.abc import Sequence

from sqlalchemy import func, select, true
from sqlalchemy.orm import Session

from assistant.base.clock import local_time
from assistant.core.evidence.source import Item
from assistant.features.library.data import LIBRARY_DATA
from assistant.features.library.quotes import Quote, whole_passages
from assistant.features.library.tables import StoredDocument, StoredPassage, Weighting
from assistant.features.library.wiki.tables import WikiPage

# A source to be used with caution gives way to any other that answers too.
TRUST = {Weighting.OWN: 0.3, Weighting.LIBRARY: 0.0, Weighting.REFERENCE: -0.3, Weighting.CAUTION: -3.0}


def passage_items(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    """The passages with these ids, as Search indexes and shows them."""
    return {quote.passage.id: _passage_item(quote) for quote in whole_passages(db, ids)}


def _passage_item(quote: Quote) -> Item:
    speaker = quote.passage.speaker
    text = f"{speaker}: {quote.text}" if speaker else quote.text
    title = quote.document.title
    if quote.heading and quote.heading != title:
        title = f"{title} · {quote.heading}"
    evidence = "" if quote.document.facts.get("is_template") else None
    return Item(
        text,
        local_time(quote.document.dated_at),
        quote.categories,
        title,
        label=quote.where,
        evidence=evidence,
        evidence_if_named=evidence,
        trust=TRUST[quote.source.weighting],
    )


def passage_tags(db: Session, above_id: int) -> list[tuple[int, str]]:
    """A passage has the tags of its document."""
    tag = func.json_each(StoredDocument.facts, "$.tags").table_valued("value")
    tagged = select(StoredPassage.id, tag.c.value).select_from(StoredDocument).join(tag, true())
    passages = tagged.join(StoredPassage, StoredPassage.document_id == StoredDocument.id)
    rows = db.execute(passages.where(StoredPassage.id > above_id))
    return [(passage_id, name) for passage_id, name in rows]


def page_items(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    """The user's notes on the wiki pages with these ids, as Search indexes and shows them."""
    categories = frozenset({LIBRARY_DATA})
    return {
        page.id: Item(
            page.notes, local_time(page.created_at), categories, page.title, label=f"Wiki, {page.title}"
        )
        for page in db.scalars(select(WikiPage).where(WikiPage.id.in_(ids)))
    }
