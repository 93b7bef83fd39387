"""Saves the ranked clusters as briefs, and the best of them as the day's cards."""

from collections.abc import Sequence

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.features.library.briefs.inputs import Cluster
from assistant.features.library.briefs.tables import Brief, BriefItem, BriefStatus, Card
from assistant.features.library.tables import StoredPassage
from assistant.features.library.wiki.tables import WikiPage
from assistant.features.memory.tables import Memory

CARDS_A_DAY = 3
NEW_BRIEFS_A_RUN = 12


def save_clusters(clusters: Sequence[Cluster], db: Session) -> tuple[int, int]:
    """Returns the numbers of new briefs and new cards. A dismissed card keeps its place in the day."""
    today = now().astimezone().date()
    old_cards = list(db.scalars(select(Card).filter_by(day=today)))
    new_cards: list[Card] = []
    new_briefs = 0
    for cluster in clusters:
        brief = db.get(Brief, cluster.brief_id) if cluster.brief_id else None
        todays_cards = old_cards + new_cards
        gets_card = _gets_card(db, cluster, brief, todays_cards)
        if brief is None:
            is_worth_a_brief = len(cluster.lines) > 1 and new_briefs < NEW_BRIEFS_A_RUN
            if not gets_card and not is_worth_a_brief:
                continue
            brief = Brief()
            new_briefs += 1
        _save_brief(db, cluster, brief)
        if gets_card:
            card = Card(
                brief_id=brief.id,
                day=today,
                rank=len(todays_cards) + 1,
                score=cluster.score,
                memory_id=cluster.memory_id,
                page_id=cluster.page_id,
            )
            new_cards.append(card)
    db.add_all(new_cards)
    return new_briefs, len(new_cards)


def _gets_card(db: Session, cluster: Cluster, brief: Brief | None, todays_cards: list[Card]) -> bool:
    """A brief gets a card only once, and each of a day's cards has a reason of its own."""
    if not cluster.is_worth_a_card or len(todays_cards) >= CARDS_A_DAY:
        return False
    reasons = {(card.memory_id, card.page_id) for card in todays_cards}
    if (cluster.memory_id, cluster.page_id) in reasons or not _reason_exists(db, cluster):
        return False
    if brief is None:
        return True
    had_a_card = db.scalar(select(Card.id).filter_by(brief_id=brief.id).limit(1))
    return brief.status is BriefStatus.DRAFT and not had_a_card


def _reason_exists(db: Session, cluster: Cluster) -> bool:
    """It may have been deleted while the worker ranked."""
    if cluster.memory_id:
        return db.get(Memory, cluster.memory_id) is not None
    return cluster.page_id is not None and db.get(WikiPage, cluster.page_id) is not None


def _save_brief(db: Session, cluster: Cluster, brief: Brief) -> None:
    """A brief that was decided on only takes the new items in, so that they do not come up again."""
    db.add(brief)
    db.flush()
    is_draft = brief.status is BriefStatus.DRAFT
    if is_draft:
        brief.anchor_wiki_ids = cluster.anchors
        brief.signals = brief.signals or cluster.signals
        stored_ids = set(db.scalars(select(BriefItem.passage_id).filter_by(brief_id=brief.id)))
        if stored_ids.issuperset(line.passage_id for line in cluster.lines):
            return  # and so the model's words stay
        renewed = BriefItem.document_id.in_([line.document_id for line in cluster.lines])
        db.execute(delete(BriefItem).filter_by(brief_id=brief.id).where(renewed))
    kept_ids = db.scalars(select(BriefItem.document_id).filter_by(brief_id=brief.id)).all()
    first_position = 0 if is_draft else len(kept_ids)
    for position, line in enumerate(cluster.lines, first_position):
        is_still_there = db.get(StoredPassage, line.passage_id) is not None
        if is_still_there and line.document_id not in kept_ids:
            db.add(BriefItem(brief_id=brief.id, position=position, **line._asdict()))
