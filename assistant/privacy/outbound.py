"""The list of what has left this machine."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from msgspec import Struct
from sqlalchemy import select, update
from sqlalchemy.orm import Session

from assistant.base.categories import Category
from assistant.base.clock import now
from assistant.base.events import Changed, Events, Forgetting, Topic
from assistant.base.tasks import Tasks
from assistant.store.database import Database
from assistant.store.tables import OutboundRequest

CONTENTS_KEPT = 50
NO_REQUESTS = "No request is on record. Forgetting and erasing clear this list too."


class Errand(Struct, frozen=True):
    """What the list says of a request."""

    purpose: str
    categories: frozenset[Category] = frozenset()
    ends_at: str = ""  # the machine that it reaches, where its address may not tell
    has_secret_address: bool = False  # so the list shows only its host


UNEXPLAINED = Errand("A request")


@dataclass
class Tally:
    """How much came back, which whoever makes the request fills in."""

    received: int | None = None  # None where another program makes the request


class OutboundLog:
    """Records each request that leaves this machine."""

    def __init__(self, database: Database, events: Events) -> None:
        self._database = database
        self._events = events
        self._tasks = Tasks()
        self._contents: deque[tuple[OutboundRequest, str]] = deque(maxlen=CONTENTS_KEPT)
        events.subscribe(self._on_event)

    def _on_event(self, event: object) -> None:
        if isinstance(event, Forgetting):
            self._contents.clear()

    def content_of(self, request: OutboundRequest) -> str:
        """Exactly what was sent, without its headers. It is in memory only, for the latest requests."""
        return next((text for row, text in tuple(self._contents) if row.sent_at == request.sent_at), "")

    @contextmanager
    def entry(self, destination: str, errand: Errand, sent_bytes: int, content: str = "") -> Iterator[Tally]:
        """Lists the request made inside it. That is written first, so an attempt shows however it ends."""
        row = OutboundRequest(
            destination=destination,
            purpose=errand.purpose,
            categories=sorted(errand.categories),
            sent_bytes=sent_bytes,
            sent_at=now(),
        )
        self._contents.append((row, content))
        tally = Tally()

        def complete(db: Session) -> None:
            this_row = update(OutboundRequest).filter_by(request_id=row.request_id)
            db.execute(this_row.values(received_bytes=tally.received))

        self._write(lambda db: db.add(row))
        try:
            yield tally
        finally:
            self._write(complete)

    def _write(self, work: Callable[[Session], object]) -> None:
        async def write() -> None:
            await self._database.write(work)
            self._events.publish(Changed(Topic.REQUESTS))

        self._tasks.start(write())

    async def flush(self) -> None:
        """Waits until every entry is written."""
        await self._tasks.wait()

    async def newest(self, limit: int | None = None) -> list[OutboundRequest]:
        query = select(OutboundRequest).order_by(OutboundRequest.request_id.desc()).limit(limit)
        return await self._database.read(lambda db: list(db.scalars(query)))
