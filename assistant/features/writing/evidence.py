"""Drafts, as Search indexes and shows them."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.categories import Category
from assistant.base.clock import local_time
from assistant.core.evidence.source import Item
from assistant.features.writing.tables import Draft


def draft_items(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    """The drafts with these ids, each as an item of Search."""
    categories = frozenset({Category.WRITING})
    drafts = db.scalars(select(Draft).where(Draft.id.in_(ids)))
    return {
        draft.id: Item(draft.text, local_time(draft.updated_at), categories, draft.title) for draft in drafts
    }
