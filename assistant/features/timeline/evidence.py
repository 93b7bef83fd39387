"""The titles of the windows that were in front, as Search indexes and shows them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.categories import Category
from assistant.base.clock import clock_text, local_time
from assistant.core.evidence.source import EvidenceSource, Item
from assistant.core.senses.activity import plain_name
from assistant.features.timeline.tables import ActivitySpan

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

CATEGORIES = frozenset({Category.SCREEN})
WEIGHT = 0.5  # what the user wrote about a thing comes before a window that was named after it
TRUST = -1


def _load(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    spans = db.scalars(select(ActivitySpan).where(ActivitySpan.span_id.in_(ids)))
    return {span.span_id: _item_of(span) for span in spans}


def _item_of(span: ActivitySpan) -> Item:
    began = local_time(span.started_at)
    text = f"“{span.title}” in {plain_name(span.app)}"
    return Item(text, began, CATEGORIES, evidence=f"At {clock_text(began)} I had {text} open.", trust=TRUST)


def _open(shell: "Shell", _id: int) -> None:
    shell.open_page("today")


TITLES_SEEN = EvidenceSource("timeline", "Timeline", "chart", _load, _open, WEIGHT, is_a_log=True)
