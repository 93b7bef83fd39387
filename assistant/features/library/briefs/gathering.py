"""Reads what the ranking goes by: the new items, the user's interests, and what the user has dismissed."""

from collections import Counter
from datetime import timedelta
from typing import Any

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from assistant.base import wordings
from assistant.base.clock import now
from assistant.features.library.briefs.inputs import Interest, NewItem, RankingInputs, gist_of
from assistant.features.library.briefs.tables import Brief, BriefItem, BriefStatus, Card
from assistant.features.library.documents import Genre
from assistant.features.library.tables import FeedItem, Origin, StoredDocument, StoredPassage, StoredSource
from assistant.features.library.wiki.tables import PageKind, WikiPage
from assistant.features.memory.facts import STYLES
from assistant.features.memory.memories import CURRENT
from assistant.features.memory.tables import Memory, MemoryKind

NEW_FOR = timedelta(days=7)
DISMISSALS_LAST = timedelta(days=90)
MOST_ITEMS = 400
MOST_INTERESTS = 250  # of memories, and as many of pages
MOST_DISMISSED = 100
OPENING_PASSAGES = 3
LEAST_OWN_DOCUMENTS = 2
NOTES_CHARACTERS = 200  # of a page, by which it is compared


def new_documents(*columns: Any) -> Select[*tuple[Any, ...]]:
    """A query for these columns of the documents that can go into a brief."""
    is_news = StoredDocument.genre.in_((Genre.FEED_ITEM, Genre.LETTER, Genre.ARTICLE))
    is_new = StoredDocument.dated_at > now() - NEW_FOR
    return select(*columns).where(is_news, is_new, StoredDocument.is_no_lab_report())


def gather(voices_weight: float, freshness_weight: float, db: Session) -> RankingInputs:
    dismissed_ids = list(db.scalars(_lately_dismissed()))
    interests = [*_memory_interests(db), *_page_interests(db)]
    cards = db.scalars(select(Card).where(Card.brief_id.in_(dismissed_ids)))
    dismissals = Counter((card.memory_id, card.page_id) for card in cards)
    for interest in interests:
        interest.dismissals = dismissals[interest.memory_id, interest.page_id]
    unwanted = [*_gists_of_briefs(db, dismissed_ids), *_dislikes(db)]
    return RankingInputs(_new_items(db), interests, unwanted, voices_weight, freshness_weight)


def _new_items(db: Session) -> list[NewItem]:
    """The newest items that have any text, the oldest of them first."""
    newest = (
        new_documents(StoredDocument, StoredSource)
        .join(StoredSource)
        .order_by(StoredDocument.dated_at.desc())
        .limit(MOST_ITEMS)
    )
    rows = db.execute(newest).all()
    ids = [document.id for document, _ in rows]
    in_briefs = db.scalars(select(BriefItem).where(BriefItem.document_id.in_(ids)))
    brief_ids = {row.document_id: row.brief_id for row in in_briefs}
    carriers = Counter(db.scalars(select(FeedItem.document_id).where(FeedItem.document_id.in_(ids))))
    items = {
        document.id: NewItem(
            id=document.id,
            title=document.title,
            passages=[],
            voice=f"{source.id} {document.author}",
            carriers=carriers[document.id] or 1,
            weight=source.weighting.factor,
            age_days=max((now() - document.dated_at) / timedelta(days=1), 0),
            brief_id=brief_ids.get(document.id),
        )
        for document, source in reversed(rows)
    }
    openings = (
        select(StoredPassage)
        .where(StoredPassage.document_id.in_(ids), StoredPassage.position < OPENING_PASSAGES)
        .order_by(StoredPassage.position)
    )
    for passage in db.scalars(openings):
        items[passage.document_id].passages.append((passage.id, passage.text))
    return [item for item in items.values() if item.passages]


def _memory_interests(db: Session) -> list[Interest]:
    no_interests = (*STYLES, "home", "name", "age")
    query = CURRENT.where(Memory.done_at.is_(None), Memory.subject.not_in(no_interests)).limit(MOST_INTERESTS)
    return [
        Interest(memory.text, memory_id=memory.memory_id, is_sure=memory.kind is MemoryKind.GOAL)
        for memory in db.scalars(query)
        if not _is_dislike(memory.text)
    ]


def _page_interests(db: Session) -> list[Interest]:
    """The pages that the user's own sources back come first, and then the newest."""
    own_ids = db.scalars(select(StoredSource.id).where(StoredSource.kind != Origin.FEED))
    own_sources = {str(source_id) for source_id in own_ids}
    interests = []
    for page in db.scalars(select(WikiPage).filter_by(is_hidden=False).order_by(WikiPage.latest_at.desc())):
        own_documents = sum(count for source, count in page.sources.items() if source in own_sources)
        is_the_users = page.is_edited or own_documents >= LEAST_OWN_DOCUMENTS
        interest = Interest(
            f"{page.title}. {page.notes[:NOTES_CHARACTERS]}".strip(),
            page_id=page.id,
            name=page.title,
            is_a_person=page.kind is PageKind.PERSON,
            is_theme=page.kind is PageKind.THEME,
            is_sure=page.is_edited or page.kind is PageKind.PERSON,
            is_the_users=is_the_users,
        )
        interests.append(interest)
    return sorted(interests, key=lambda interest: not interest.is_the_users)[:MOST_INTERESTS]


def _lately_dismissed() -> Select[int]:
    return (
        select(Brief.id)
        .where(Brief.status == BriefStatus.DISMISSED, Brief.decided_at > now() - DISMISSALS_LAST)
        .order_by(Brief.decided_at.desc())
        .limit(MOST_DISMISSED)
    )


def _gists_of_briefs(db: Session, brief_ids: list[int]) -> list[str]:
    leading_items = (
        select(StoredDocument.title, BriefItem.quote)
        .join(BriefItem)
        .where(BriefItem.brief_id.in_(brief_ids), BriefItem.position == 0)
    )
    return [gist_of(title, quote) for title, quote in db.execute(leading_items)]


def _dislikes(db: Session) -> list[str]:
    dislikes = [memory.text for memory in db.scalars(CURRENT) if _is_dislike(memory.text)]
    return dislikes[-MOST_DISMISSED:]


def _is_dislike(text: str) -> bool:
    return bool(wordings.wording("library", "dislike").search(wordings.plain(text)))
