"""`proactive_message_log`, and a copy of it in memory."""

from contextlib import suppress
from typing import Any

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import StorageError
from assistant.base.events import Changed, Events, Topic
from assistant.base.values import NudgeOutcome
from assistant.core.nudges.table import ProactiveMessage
from assistant.store.database import Database

MOST_READ = 2000


class NudgeLog:
    def __init__(self, database: Database, events: Events) -> None:
        self._database, self._events = database, events
        self.rows: tuple[ProactiveMessage, ...] = ()  # the oldest first; replaced whole, so for any thread

    async def load(self) -> None:
        newest = select(ProactiveMessage).order_by(ProactiveMessage.nudge_id.desc()).limit(MOST_READ)
        self.rows = await self._database.read(lambda db: tuple(reversed(db.scalars(newest).all())))

    def find(self, nudge_id: int) -> ProactiveMessage | None:
        return next((each for each in self.rows if each.nudge_id == nudge_id), None)

    async def add(self, row: ProactiveMessage) -> int:
        def add(db: Session) -> int:
            db.add(row)
            db.flush()
            return row.nudge_id

        nudge_id = await self._database.write(add)
        self.rows += (row,)
        return nudge_id

    async def remove(self, nudge_id: int) -> None:
        await self._database.write(
            lambda db: db.execute(delete(ProactiveMessage).filter_by(nudge_id=nudge_id))
        )
        await self.load()

    async def record(self, nudge_id: int, outcome: NudgeOutcome) -> None:
        await self._change(ProactiveMessage.nudge_id == nudge_id, outcome=outcome, answered_at=now())

    async def record_unasked(self, nudge_id: int, outcome: NudgeOutcome) -> None:
        """For what the user did not do, which is not worth an error."""
        with suppress(StorageError):
            await self.record(nudge_id, outcome)

    async def clear(self, nudge_id: int) -> None:
        await self._change(ProactiveMessage.nudge_id == nudge_id, is_cleared=True)

    async def forgive(self, trigger: str) -> None:
        await self._change(ProactiveMessage.trigger == trigger, is_forgiven=True)

    async def _change(self, which: ColumnElement[bool], **values: Any) -> None:
        await self._database.write(
            lambda db: db.execute(update(ProactiveMessage).where(which).values(**values))
        )
        await self.load()
        self._events.publish(Changed(Topic.NUDGES))
