from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import insert, literal, select
from sqlalchemy.orm import Session

from assistant.core.evidence.citation import Citation
from assistant.core.search.tables import SearchItem, StoredCitation
from assistant.store.tables import InteractionSession


def store_citations(db: Session, session_id: int, cited: Sequence[Citation]) -> None:
    for each in cited:
        values = select(literal(session_id), SearchItem.item_id, literal(each.label), literal(each.excerpt))
        columns = ["session_id", "item_id", "label", "excerpt"]
        db.execute(
            insert(StoredCitation).from_select(
                columns, values.where(SearchItem.kind == each.kind, SearchItem.ref_id == each.ref_id)
            )
        )


def citations_in(db: Session, chat_id: int) -> dict[int, tuple[Citation, ...]]:
    """By session."""
    rows = select(StoredCitation, SearchItem).join(SearchItem).join(InteractionSession)
    found: dict[int, tuple[Citation, ...]] = defaultdict(tuple)
    for row, item in db.execute(rows.filter_by(conversation_id=chat_id).order_by(StoredCitation.citation_id)):
        found[row.session_id] += (Citation(item.kind, item.ref_id, row.label, row.excerpt),)
    return found
