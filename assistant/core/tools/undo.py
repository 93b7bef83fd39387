"""Undoes a change by running the call that was stored with it, so also after a restart or in a terminal."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, timedelta

from msgspec import Struct
from sqlalchemy import Select, select, update
from sqlalchemy.orm import Session

from assistant.base.categories import Category
from assistant.base.clock import now
from assistant.base.errors import Unavailable
from assistant.base.events import Changed, Events, Topic
from assistant.core.tools.executor import ToolExecutor
from assistant.core.tools.step import Call, StepUndone
from assistant.core.tools.tool import Done, Traits, tool
from assistant.store.blanking import ERASED
from assistant.store.database import Database
from assistant.store.tables import ToolExecution

LAST_CHANGE_WITHIN = timedelta(hours=1)  # a bare "undo" must not reach for something long forgotten
LONGEST_UNDO_SECONDS = 900  # that of a large import


class Undoable(Struct, frozen=True):
    """A change that no tool made, such as an edit on a page."""

    made_at: datetime
    undo: Call


class ChangeLog(Struct, frozen=True):
    """Lets a bare "undo" reach a feature's changes that no tool made."""

    last_change: Callable[[], Awaitable[Undoable | None]]


class Undo:
    """Holds the `undo` tool, which reverses one step, or else all that the user's last request changed."""

    def __init__(
        self, database: Database, executor: ToolExecutor, events: Events, change_logs: Sequence[ChangeLog]
    ) -> None:
        self._database = database
        self._executor = executor
        self._events = events
        self._change_logs = change_logs

    @tool(Traits("Undo the last change", "undo", changes=True, internal=True, seconds=LONGEST_UNDO_SECONDS))
    async def undo(self, step: int = 0) -> Done:
        if step:
            return await self._undo_step(step)
        if change := await self._newer_than_any_call():
            return await self._run(change.undo)
        steps = await self._database.read(_steps_of_the_last_request)
        if not steps:
            raise Unavailable("The last hour has no change to undo.")
        results = [await self._undo_step(each) for each in steps]
        return Done(
            "\n".join(done.text for done in results),
            "\n".join(done.details for done in results if done.details),
            categories=frozenset().union(*(done.categories for done in results)),
            names_erased=any(done.names_erased for done in results),
        )

    async def _undo_step(self, step: int) -> Done:
        row = await self._database.write(lambda db: _claim(db, step))
        if row is None or row.undo_call is None:
            raise Unavailable("That is undone already.")
        is_this_step = ToolExecution.tool_exec_id == row.tool_exec_id
        try:
            done = await self._run(Call(**row.undo_call))
        except BaseException:
            release = update(ToolExecution).where(is_this_step).values(undone_at=None)
            await self._database.write(lambda db: db.execute(release))
            raise
        self._events.publish(StepUndone(row.tool_exec_id))
        self._events.publish(Changed(Topic.CHATS))
        # Read again: undoing it may have erased its words.
        # A call that only had ids says "that one", so its result tells better what it was.
        words = ToolExecution.result_summary if "ids" in row.tool_args else ToolExecution.action
        action = await self._database.read(lambda db: db.scalar(select(words).where(is_this_step)))
        said = f"Undone: {action}" if action and action != ERASED else "Undone."
        categories = frozenset(map(Category.named, row.categories))
        if done.names_erased:  # this is the last chance to see it
            return Done("Undone.", done.details, categories=categories, names_erased=True)
        return Done(said, categories=categories)

    async def _newer_than_any_call(self) -> Undoable | None:
        """Returns the last change that no tool made, if no tool has made one since."""
        newest_call = await self._database.read(lambda db: db.scalar(_undoable_call(0)))
        since = newest_call.executed_at if newest_call else now() - LAST_CHANGE_WITHIN
        changes = [await log.last_change() for log in self._change_logs]
        newer = [change for change in changes if change and change.made_at > since]
        return max(newer, key=lambda change: change.made_at, default=None)

    async def _run(self, call: Call) -> Done:
        reverse = self._executor.tools.get(call.name)
        if reverse is None:
            raise Unavailable("That can no longer be undone.")
        return await self._executor.run_limited(reverse, reverse.check(call.args))


def _undoable_call(step: int) -> Select[ToolExecution]:
    """Makes the query for a step that can still be undone: this one, or with 0 the last hour's newest."""
    query = select(ToolExecution).where(
        ToolExecution.undo_call.is_not(None), ToolExecution.undone_at.is_(None)
    )
    if step:
        query = query.where(ToolExecution.tool_exec_id == step)
    else:
        query = query.where(ToolExecution.executed_at > now() - LAST_CHANGE_WITHIN)
    return query.order_by(ToolExecution.tool_exec_id.desc()).limit(1)


def _steps_of_the_last_request(db: Session) -> list[int]:
    """Lists those that can still be undone, the newest first."""
    newest = db.scalar(_undoable_call(0))
    if newest is None:
        return []
    of_its_request = _undoable_call(0).where(ToolExecution.session_id == newest.session_id).limit(None)
    return [row.tool_exec_id for row in db.scalars(of_its_request)]


def _claim(db: Session, step: int) -> ToolExecution | None:
    """Marks a step as undone before it is reversed, so that two clicks cannot reverse it twice."""
    if row := db.scalar(_undoable_call(step)):
        row.undone_at = now()
    return row
