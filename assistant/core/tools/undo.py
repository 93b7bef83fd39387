"""A change is recorded with the call that reverses it, so Undo works after a restart and from a command."""

from datetime import timedelta

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import Unavailable
from assistant.base.events import Changed, Events, Topic
from assistant.core.tools.executor import ToolExecutor
from assistant.core.tools.step import StepUndone
from assistant.core.tools.tool import Done, Traits, tool
from assistant.store.database import Database
from assistant.store.tables import ToolExecution

LAST_CHANGE_WITHIN = timedelta(hours=1)  # a bare "undo" must not reach for something long forgotten


class Undo:
    def __init__(self, database: Database, executor: ToolExecutor, events: Events) -> None:
        self._database, self._executor, self._events = database, executor, events

    @tool(Traits("Undo the last change", "undo", changes=True, internal=True))
    async def undo(self, step: int = 0) -> Done:
        row = await self._database.write(lambda db: _claim(db, step))
        if row is None or row.undo_call is None:
            raise Unavailable("That is undone already." if step else "The last hour has no change to undo.")
        try:
            if (reverse := self._executor.tools.get(row.undo_call["name"])) is None:
                raise Unavailable("That can no longer be undone.")
            await self._executor.run_limited(reverse, reverse.check(row.undo_call["args"]))
        except BaseException:
            release = update(ToolExecution).filter_by(tool_exec_id=row.tool_exec_id).values(undone_at=None)
            await self._database.write(lambda db: db.execute(release))
            raise
        self._events.publish(StepUndone(row.tool_exec_id))
        self._events.publish(Changed(Topic.CHATS))
        return Done(f"Undone: {row.action}" if row.action else "Undone.")


def _claim(db: Session, step: int) -> ToolExecution | None:
    """Marked before it is reversed, so that two clicks cannot reverse it twice."""
    query = select(ToolExecution).where(
        ToolExecution.undo_call.is_not(None), ToolExecution.undone_at.is_(None)
    )
    recent = ToolExecution.executed_at > now() - LAST_CHANGE_WITHIN
    query = query.where(ToolExecution.tool_exec_id == step if step else recent)
    if row := db.scalar(query.order_by(ToolExecution.tool_exec_id.desc()).limit(1)):
        row.undone_at = now()
    return row
