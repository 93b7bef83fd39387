from collections import Counter
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

import msgspec
from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import InvalidInput
from assistant.base.text import count_text, listed, one_line
from assistant.core.extension.briefing import BriefingItem, Headline
from assistant.features.library.briefs import gathering
from assistant.features.library.briefs.inputs import Cluster
from assistant.features.library.briefs.screening import Screening
from assistant.features.library.briefs.tables import Brief, Card, Status
from assistant.features.library.briefs.wording import BriefView, CardView, brief_view, card_view, outline_of
from assistant.features.library.data import LIBRARY_DATA
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.library.runs import Runs
from assistant.features.library.settings import WEIGHTS
from assistant.features.library.tables import StoredDocument
from assistant.features.library.wiki import compiler
from assistant.features.library.wiki.tables import Cause, Edge, Page, PageKind, Relation
from assistant.features.memory.data import MEMORY_DATA
from assistant.features.memory.tables import Memory
from assistant.store.announced import AnnouncedWrite
from assistant.store.schema import row_with

if TYPE_CHECKING:
    from assistant.core.core import Core

LISTED = 30


def _file(db: Session, view: BriefView) -> None:
    documents = Counter(str(each.source.id) for each in view.lines)
    page = Page(
        key=f"#brief {view.brief.id}",
        title=view.title,
        kind=PageKind.BRIEF,
        is_edited=True,
        sources=dict(documents),
    )
    page.latest_at = max(each.document.dated_at for each in view.lines)
    db.add(page)
    db.flush()
    compiler.set_claims(db, page, [(each.passage.id, each.text) for each in view.lines])
    compiler.patch(db, page, Cause.BRIEF_FILED, view.lines[0].source.id)
    db.add_all(
        Edge(from_id=page.id, to_id=it.id, relation=Relation.ABOUT, is_compiled=False) for it in view.anchors
    )
    view.brief.page_id = page.id


class Briefs:
    def __init__(self, core: "Core", runs: Runs) -> None:
        self._core, self._database, self._runs = core, core.database, runs
        self._write = AnnouncedWrite(core.database, core.events, LIBRARY_TOPIC)
        self._screening = Screening(core)

    async def inputs(self) -> str:
        """Empty while nothing is new."""
        newest = (
            gathering.new_documents(func.max(StoredDocument.id)),
            select(func.max(Memory.memory_id)),
            select(func.max(Page.id)),
        )
        document, memory, page = await self._database.read(
            lambda db: [db.scalar(each) or 0 for each in newest]
        )
        return f"{now().astimezone():%Y-%m-%d}, document {document}, memory {memory}, page {page}" * bool(
            document
        )

    async def refresh(self) -> None:
        async with self._runs.logged("briefs") as run:
            run.cursor, folder = await self.inputs(), self._core.search.model_folder
            inputs, get = await self._database.read(gathering.gather), self._core.settings.get
            inputs.weights = get(WEIGHTS[0]) / 100, get(WEIGHTS[1]) / 100
            given = msgspec.to_builtins(inputs)
            ranked = await self._core.background_worker.call(
                f"{__package__}.ranking:rank", 300, given=given, folder=folder and str(folder)
            )
            clusters = await self._screening.admitted(msgspec.convert(ranked, list[Cluster]), inputs)
            briefs, cards = await self._database.write(partial(gathering.save, clusters))
            run.summary = f"{count_text(briefs, 'new brief')} and {count_text(cards, 'new card')}."

    async def drafts(self) -> list[BriefView]:
        rows = (
            select(Brief)
            .filter_by(status=Status.DRAFT)
            .order_by(func.date(Brief.created_at).desc(), Brief.id)
            .limit(LISTED)
        )
        views = await self._database.read(
            lambda db: [brief_view(db, each) for each in db.scalars(rows).all()]
        )
        sieve = await self._screening.sieve()
        return [shown for each in views if each and (shown := sieve.brief(each))]

    async def cards(self) -> list[CardView]:
        rows = (
            select(Card, Brief)
            .join(Brief)
            .where(Card.day == now().astimezone().date(), Brief.status == Status.DRAFT)
        )

        def read(db: Session) -> list[CardView]:
            found = db.execute(rows.order_by(Card.rank)).all()
            return [card_view(db, card, view) for card, brief in found if (view := brief_view(db, brief))]

        views, sieve = await self._database.read(read), await self._screening.sieve()
        return [shown for each in views if (shown := sieve.card(each))]

    async def open(self, brief_id: int) -> None:
        """For self-tuning, to which that is a take-up."""
        first = update(Brief).filter_by(id=brief_id, opened_at=None).values(opened_at=now())
        if not self._core.privacy.is_on:
            await self._database.write(lambda db: db.execute(first))

    async def outline(self, brief_id: int) -> tuple[str, str]:
        """A title and a text for a draft to begin with."""
        card = next((each for each in await self.cards() if each.card.brief_id == brief_id), None)
        view = (
            card.brief if card else next((it for it in await self.drafts() if it.brief.id == brief_id), None)
        )
        if view is None:
            raise InvalidInput(f"No brief {brief_id} is waiting.")
        await self.open(brief_id)
        return view.title, outline_of(view, card.angles if card else [])

    async def decide(self, brief_id: int, status: Status) -> int | None:
        """Gives the page of one that is filed. A draft again takes a dismissal back."""

        def change(db: Session) -> int | None:
            brief = row_with(db, Brief, brief_id, "brief")
            if (view := brief_view(db, brief)) is None:
                raise InvalidInput(f"There is no brief {brief_id}.")
            if status is Status.FILED and brief.page_id is None:
                _file(db, view)
            brief.status, brief.decided_at = status, now()
            return brief.page_id

        return await self._write(change)

    async def briefing(self, start: datetime) -> list[BriefingItem]:
        if start.date() != now().astimezone().date() or not (cards := await self.cards()):
            return []
        details = [
            line
            for each in cards
            for line in (
                f"Worth your time: {each.brief.title}",
                *(f"  {name}: {' '.join(text.splitlines())}" for name, text in each.parts.items()),
            )
        ]
        also = frozenset({MEMORY_DATA} if any(each.card.memory_id for each in cards) else ())
        headline = Headline(count_text(len(cards), "new read"), LIBRARY_DATA, tuple(details), also=also)
        return [
            BriefingItem(
                f"Worth your time: {listed([f'“{one_line(it.brief.title, 55)}”' for it in cards])}",
                LIBRARY_DATA,
                headline=headline,
            )
        ]
