"""Reading what the ranking needs, and saving what it gives."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from sqlalchemy import Select, delete, func, select
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.features.library.briefs.inputs import Cluster, Inputs, Interest, Item, gist_of
from assistant.features.library.briefs.tables import Brief, BriefItem, Card, Status
from assistant.features.library.documents import Genre
from assistant.features.library.tables import FeedItem, Origin, Source, StoredDocument, StoredPassage
from assistant.features.library.wiki.tables import Claim, Page, PageKind
from assistant.features.memory.facts import STYLES
from assistant.features.memory.memories import CURRENT
from assistant.features.memory.tables import Memory

NEW_FOR, DISMISSALS_LAST = timedelta(days=7), timedelta(days=90)
MOST_ITEMS, MOST_INTERESTS, MOST_DISMISSED, CARDS_A_DAY, BRIEFS_A_RUN = 400, 250, 100, 3, 12
_DISLIKE = re.compile(
    r"(?i)\b(?:hate|dislike|can['’]?(?:t|not) stand|(?:do not|don['’]t|never) (?:like|want|care)|not interested|(?:sick|tired) of)\b"
)
ONLY_IN_FEEDS = 0.6  # the weight of a page that none of the user's own sources backs


def new_documents(*columns: Any) -> Select[*tuple[Any, ...]]:
    genres = (Genre.FEED_ITEM, Genre.LETTER, Genre.ARTICLE)
    is_new = StoredDocument.dated_at > now() - NEW_FOR
    return select(*columns).where(StoredDocument.genre.in_(genres), is_new, StoredDocument.is_no_lab_report())


def _items(db: Session) -> list[Item]:
    newest = new_documents(StoredDocument, Source).join(Source).order_by(StoredDocument.dated_at.desc())
    rows = db.execute(newest.limit(MOST_ITEMS)).all()
    ids = [document.id for document, _ in rows]
    briefs = {
        it.document_id: it.brief_id
        for it in db.scalars(select(BriefItem).where(BriefItem.document_id.in_(ids)))
    }
    carriers = Counter(db.scalars(select(FeedItem.document_id).where(FeedItem.document_id.in_(ids))))
    items = {
        it.id: Item(
            it.id,
            it.title,
            [],
            f"{source.id} {it.author}",
            carriers[it.id] or 1,
            source.weighting.factor,
            max((now() - it.dated_at) / timedelta(days=1), 0),
            briefs.get(it.id),
        )
        for it, source in reversed(rows)
    }
    first = select(StoredPassage).where(StoredPassage.document_id.in_(ids), StoredPassage.position < 3)
    for passage in db.scalars(first.order_by(StoredPassage.position)):
        items[passage.document_id].passages.append((passage.id, passage.text))
    return [each for each in items.values() if each.passages]


def _interests(db: Session, dismissed: Sequence[Card]) -> list[Interest]:
    memories = CURRENT.where(Memory.done_at.is_(None), Memory.subject.not_in(STYLES)).limit(MOST_INTERESTS)
    found = [
        Interest(each.text, memory_id=each.memory_id)
        for each in db.scalars(memories)
        if not _DISLIKE.search(each.text)
    ]
    own = set(map(str, db.scalars(select(Source.id).where(Source.kind != Origin.FEED))))
    claims = {it.page_id: it.quote for it in db.scalars(select(Claim).filter_by(position=0))}
    pages = [
        Interest(
            f"{it.title}. {it.notes[:200] or claims.get(it.id, '')}",
            None,
            it.id,
            it.title,
            it.kind is PageKind.THEME,
            1 if it.is_edited or own & it.sources.keys() else ONLY_IN_FEEDS,
        )
        for it in db.scalars(select(Page).filter_by(is_hidden=False).order_by(Page.latest_at.desc()))
    ]
    found += sorted(pages, key=lambda it: -it.weight)[:MOST_INTERESTS]
    reasons = Counter((each.memory_id, each.page_id) for each in dismissed)
    for each in found:
        each.dismissals = reasons[each.memory_id, each.page_id]
    return found


def gather(db: Session) -> Inputs:
    lately = select(Brief.id).where(
        Brief.status == Status.DISMISSED, Brief.decided_at > now() - DISMISSALS_LAST
    )
    lately = lately.order_by(Brief.decided_at.desc()).limit(MOST_DISMISSED)
    leading = (
        select(StoredDocument.title, BriefItem.quote)
        .join(BriefItem)
        .where(BriefItem.brief_id.in_(lately), BriefItem.position == 0)
    )
    cards = db.scalars(select(Card).where(Card.brief_id.in_(lately))).all()
    disliked = [it.text for it in db.scalars(CURRENT) if _DISLIKE.search(it.text)][-MOST_DISMISSED:]
    return Inputs(
        _items(db), _interests(db, cards), [*(gist_of(*it) for it in db.execute(leading)), *disliked]
    )


def _save_brief(db: Session, cluster: Cluster, brief: Brief) -> None:
    """One that was decided on only takes the new items in, so that they do not come up again."""
    db.add(brief)
    db.flush()
    own = select(BriefItem).filter_by(brief_id=brief.id)
    if brief.status is Status.DRAFT:
        brief.anchor_wiki_ids, brief.signals = cluster.anchors, brief.signals or cluster.signals or None
        db.execute(
            delete(BriefItem)
            .filter_by(brief_id=brief.id)
            .where(BriefItem.document_id.in_(it[0] for it in cluster.lines))
        )
    kept = db.scalars(own).all()
    for position, (document_id, passage_id, quote) in enumerate(
        cluster.lines, len(kept) * (brief.status is not Status.DRAFT)
    ):
        if db.get(StoredPassage, passage_id) and all(each.document_id != document_id for each in kept):
            db.add(
                BriefItem(
                    brief_id=brief.id,
                    document_id=document_id,
                    passage_id=passage_id,
                    position=position,
                    quote=quote,
                )
            )


def save(clusters: Sequence[Cluster], db: Session) -> tuple[int, int]:
    """Gives the counts of new briefs and cards. A dismissed card keeps its place among the day's three."""
    today, new_briefs = now().astimezone().date(), 0
    cards = list(db.scalars(select(Card).filter_by(day=today)))
    before = len(cards)
    for cluster in clusters:
        known = db.get(Brief, cluster.brief_id or 0)
        reason = (
            db.get(Memory, cluster.memory_id) if cluster.memory_id else db.get(Page, cluster.page_id or 0)
        )
        is_taken = known and (
            known.status is not Status.DRAFT
            or db.scalar(select(func.count()).where(Card.brief_id == known.id))
        )
        has_room = len(cards) < CARDS_A_DAY and all(
            (it.memory_id, it.page_id) != (cluster.memory_id, cluster.page_id) for it in cards
        )
        gets_card = bool(cluster.is_worth_a_card and reason and has_room and not is_taken)
        if known or gets_card or (len(cluster.lines) > 1 and new_briefs < BRIEFS_A_RUN):
            _save_brief(db, cluster, brief := known or Brief())
            new_briefs += known is None
            if gets_card:
                why = {"memory_id": cluster.memory_id, "page_id": cluster.page_id}
                cards.append(
                    Card(brief_id=brief.id, day=today, rank=len(cards) + 1, score=cluster.score, **why)
                )
    db.add_all(cards)
    return new_briefs, len(cards) - before
