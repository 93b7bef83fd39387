"""The log of the nudges that were shown, and of how the user answered them."""

from contextlib import suppress
from typing import Any

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import StorageError
from assistant.base.events import Changed, Events, Topic
from assistant.base.values import NudgeOutcome
from assistant.core.nudges.tables import ProactiveMessage
from assistant.store.database import Database

MOST_READ = 2000


class NudgeLog:
    """Writes `proactive_message_log`, and keeps its newest rows in memory for the arbiter and the windows."""

    def __init__(self, database: Database, events: Events) -> None:
        self._database = database
        self._events = events
        # The oldest comes first. The tuple is replaced whole, so any thread may read it.
        self.rows: tuple[ProactiveMessage, ...] = ()

    async def load(self) -> None:
        newest = select(ProactiveMessage).order_by(ProactiveMessage.nudge_id.desc()).limit(MOST_READ)
        rows = await self._database.read(lambda db: db.scalars(newest).all())
        self.rows = tuple(reversed(rows))

    def find(self, nudge_id: int) -> ProactiveMessage | None:
        return next((row for row in self.rows if row.nudge_id == nudge_id), None)

    async def add(self, row: ProactiveMessage) -> int:
        """Stores a nudge that is about to show, and returns its id."""

        def add(db: Session) -> int:
            db.add(row)
            db.flush()
            return row.nudge_id

        nudge_id = await self._database.write(add)
        self.rows += (row,)
        return nudge_id

    async def remove(self, nudge_id: int) -> None:
        """Deletes a nudge that did not show after all."""
        deletion = delete(ProactiveMessage).filter_by(nudge_id=nudge_id)
        await self._database.write(lambda db: db.execute(deletion))
        await self.load()

    async def record(self, nudge_id: int, outcome: NudgeOutcome) -> None:
        """Stores what came of a nudge."""
        await self._change(ProactiveMessage.nudge_id == nudge_id, outcome=outcome, answered_at=now())

    async def record_unasked(self, nudge_id: int, outcome: NudgeOutcome) -> None:
        """Stores an outcome that the user did not choose. If that fails, it is not worth an error."""
        with suppress(StorageError):
            await self.record(nudge_id, outcome)

    async def clear(self, nudge_id: int) -> None:
        """Takes a nudge off the Today page."""
        await self._change(ProactiveMessage.nudge_id == nudge_id, is_cleared=True)

    async def forgive(self, trigger: str) -> None:
        """Marks a trigger's past nudges, so that nothing is learnt from them any more."""
        await self._change(ProactiveMessage.trigger == trigger, is_forgiven=True)

    async def _change(self, which: ColumnElement[bool], **values: Any) -> None:
        change = update(ProactiveMessage).where(which).values(**values)
        await self._database.write(lambda db: db.execute(change))
        await self.load()
        self._events.publish(Changed(Topic.NUDGES))
