"""Storing and reading the items that the turns of a chat cited."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import insert, literal, select
from sqlalchemy.orm import Session

from assistant.core.evidence.citation import Citation
from assistant.core.search.tables import SearchItem, StoredCitation
from assistant.store.tables import InteractionSession


def store_citations(db: Session, session_id: int, cited: Sequence[Citation]) -> None:
    """Store what a turn cited. An item that has left the index meanwhile is skipped."""
    columns = ["session_id", "item_id", "label", "excerpt"]
    for citation in cited:
        values = select(
            literal(session_id), SearchItem.item_id, literal(citation.label), literal(citation.excerpt)
        )
        values = values.where(SearchItem.kind == citation.kind, SearchItem.ref_id == citation.ref_id)
        db.execute(insert(StoredCitation).from_select(columns, values))


def citations_in(db: Session, chat_id: int) -> dict[int, tuple[Citation, ...]]:
    """Return what each turn of a chat cited, by the turn's session id."""
    rows = select(StoredCitation, SearchItem).join(SearchItem).join(InteractionSession)
    rows = rows.filter_by(conversation_id=chat_id).order_by(StoredCitation.citation_id)
    by_turn: dict[int, tuple[Citation, ...]] = defaultdict(tuple)
    for row, item in db.execute(rows):
        by_turn[row.session_id] += (Citation(item.kind, item.ref_id, row.label, row.excerpt),)
    return by_turn
