"""Shows the briefs and the day's cards, and files or dismisses them."""

from collections import Counter
from datetime import datetime

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import InvalidInput
from assistant.base.events import Events
from assistant.base.text import count_text, listed, one_line
from assistant.core.extension.briefing import BriefingItem, Headline
from assistant.features.library.briefs.making import BriefMaker
from assistant.features.library.briefs.screening import Screening
from assistant.features.library.briefs.tables import Brief, BriefStatus, Card
from assistant.features.library.briefs.wording import BriefView, CardView, brief_view, card_view, outline_of
from assistant.features.library.briefs.writing import BriefWriter
from assistant.features.library.data import LIBRARY_DATA
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.library.wiki import compiler
from assistant.features.library.wiki.tables import Cause, Edge, PageKind, Relation, WikiPage
from assistant.features.memory.data import MEMORY_DATA
from assistant.privacy.manager import PrivacyManager
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database
from assistant.store.schema import row_with

MOST_LISTED = 30


class Briefs:
    """What the user sees of briefs and does with them. Its `maker` and `writer` work in the background."""

    def __init__(
        self,
        database: Database,
        events: Events,
        privacy: PrivacyManager,
        screening: Screening,
        maker: BriefMaker,
        writer: BriefWriter,
    ) -> None:
        self.writer = writer
        self.maker = maker
        self._database = database
        self._privacy = privacy
        self._screening = screening
        self._write = AnnouncedWrite(database, events, LIBRARY_TOPIC)

    async def drafts(self) -> list[BriefView]:
        """The briefs that wait, those of the latest day first."""
        views = await self._database.read(_waiting_briefs)
        sieve = await self._screening.sieve()
        return [shown for shown in map(sieve.brief, views) if shown]

    async def cards(self) -> list[CardView]:
        """Today's cards whose briefs still wait, the best first."""
        views = await self._database.read(_todays_cards)
        sieve = await self._screening.sieve()
        return [shown for shown in map(sieve.card, views) if shown]

    async def open(self, brief_id: int) -> None:
        """Notes that the user has read the brief, which self-tuning counts as taking it up."""
        if self._privacy.is_on:
            return
        first_opening = update(Brief).filter_by(id=brief_id, opened_at=None).values(opened_at=now())
        await self._database.write(lambda db: db.execute(first_opening))

    async def outline(self, brief_id: int) -> tuple[str, str]:
        """A title and a text for a draft to begin with."""
        waiting = [card.brief for card in await self.cards()] + await self.drafts()
        for view in waiting:
            if view.brief.id == brief_id:
                await self.open(brief_id)
                return view.title, outline_of(view)
        raise InvalidInput(f"No brief {brief_id} is waiting.")

    async def decide(self, brief_id: int, status: BriefStatus) -> int | None:
        """Files or dismisses a brief, or makes it a draft again. Returns the id of its page, if filed."""

        def change(db: Session) -> int | None:
            brief = row_with(db, Brief, brief_id, "brief")
            view = brief_view(db, brief)
            if view is None:
                raise InvalidInput(f"There is no brief {brief_id}.")
            if status is BriefStatus.FILED and brief.page_id is None:
                brief.page_id = _file_as_page(db, view).id
            brief.status = status
            brief.decided_at = now()
            return brief.page_id

        return await self._write(change)

    async def briefing(self, start: datetime) -> list[BriefingItem]:
        """One item with all of today's cards, for a briefing that starts today."""
        if start.date() != now().astimezone().date():
            return []
        cards = await self.cards()
        if not cards:
            return []
        details = []
        for card in cards:
            details += [f"Worth your time: {card.brief.title}", *card.indented_parts]
        quotes_a_memory = any(card.card.memory_id for card in cards)
        also = frozenset({MEMORY_DATA} if quotes_a_memory else ())
        headline = Headline(count_text(len(cards), "new read"), LIBRARY_DATA, tuple(details), also=also)
        titles = [f"“{one_line(card.brief.title, 55)}”" for card in cards]
        return [BriefingItem(f"Worth your time: {listed(titles)}", LIBRARY_DATA, headline=headline)]


def _waiting_briefs(db: Session) -> list[BriefView]:
    query = (
        select(Brief)
        .filter_by(status=BriefStatus.DRAFT)
        .order_by(func.date(Brief.created_at).desc(), Brief.id)
        .limit(MOST_LISTED)
    )
    views = [brief_view(db, brief) for brief in db.scalars(query).all()]
    return [view for view in views if view]


def _todays_cards(db: Session) -> list[CardView]:
    query = (
        select(Card, Brief)
        .join(Brief)
        .where(Card.day == now().astimezone().date(), Brief.status == BriefStatus.DRAFT)
        .order_by(Card.rank)
    )
    cards = []
    for card, brief in db.execute(query).all():
        if view := brief_view(db, brief):
            cards.append(card_view(db, card, view))
    return cards


def _file_as_page(db: Session, view: BriefView) -> WikiPage:
    """Makes a page that quotes the brief's lines, and links to the pages that it touches."""
    page = WikiPage(
        key=f"#brief {view.brief.id}",
        title=view.title,
        kind=PageKind.BRIEF,
        is_edited=True,
        sources=dict(Counter(str(line.source.id) for line in view.lines)),
        latest_at=max(line.document.dated_at for line in view.lines),
    )
    db.add(page)
    db.flush()
    compiler.set_claims(db, page, [(line.passage.id, line.text) for line in view.lines])
    compiler.patch(db, page, Cause.BRIEF_FILED, view.lines[0].source.id)
    for anchor in view.anchors:
        db.add(Edge(from_id=page.id, to_id=anchor.id, relation=Relation.ABOUT, is_compiled=False))
    return page
