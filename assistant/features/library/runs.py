"""The log of background runs."""

import asyncio
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import StorageError, explain
from assistant.base.events import Changed
from assistant.base.text import count_text
from assistant.base.values import WorkStatus
from assistant.core.search.tables import SearchItem
from assistant.features.library.events import LIBRARY_TOPIC, RUNS_TOPIC
from assistant.features.library.tables import Cursor, Run, Source

if TYPE_CHECKING:
    from assistant.core.core import Core

KEPT = 500  # of each kind
TITLES = {
    "read": "Reading",
    "poll": "Checking",
    "embed": "Indexing by meaning",
    "study": "Finding topics and action items",
    "compile": "Compiling the wiki",
    "polish": "The model's reading of the wiki",
    "lint": "Checking the wiki",
    "rescreen": "Masking secrets again",
    "briefs": "Picking what is worth your time",
}


def _begin(db: Session, kind: str, source_id: int | None, total: int) -> Run:
    oldest = select(Run.id).filter_by(kind=kind).order_by(Run.id.desc()).offset(KEPT).limit(1)
    db.execute(delete(Run).filter_by(kind=kind).where(Run.id <= oldest.scalar_subquery()))
    db.add(
        run := Run(
            kind=kind, source_id=source_id, status=WorkStatus.RUNNING, total=total, process=os.getpid()
        )
    )
    db.flush()
    return run


def state_of(run: Run) -> tuple[WorkStatus, str]:
    import psutil

    if run.status is WorkStatus.RUNNING and not psutil.pid_exists(run.process):
        return WorkStatus.FAILED, "It was cut off, and goes on from where it stood."
    return run.status, run.summary or (f"{run.done:,} of {run.total:,}" if run.total else "")


class Runs:
    def __init__(self, core: "Core") -> None:
        self._core, self._database = core, core.database

    async def cursor(self, kind: str) -> str:
        return (
            await self._database.read(lambda db: db.scalar(select(Cursor.cursor).filter_by(kind=kind))) or ""
        )

    @asynccontextmanager
    async def logged(self, kind: str, source_id: int | None = None, total: int = 0) -> AsyncIterator[Run]:
        """Set the `cursor` and `summary` of what it gives."""
        run = await self._database.write(lambda db: _begin(db, kind, source_id, total))
        self._core.events.publish(Changed(RUNS_TOPIC))
        try:
            yield run
        except BaseException as error:
            why = "It was stopped." if isinstance(error, asyncio.CancelledError) else explain(error)
            with suppress(StorageError):
                await self._save(run, status=WorkStatus.FAILED, summary=why, ended_at=now())
            raise
        else:
            if source_id is None:
                await self._database.write(lambda db: db.merge(Cursor(kind=kind, cursor=run.cursor)))
            status = WorkStatus.DONE if run.status is WorkStatus.RUNNING else run.status
            await self._save(run, status=status, summary=run.summary, ended_at=now())
        finally:
            self._core.events.publish(Changed(LIBRARY_TOPIC))

    async def advance(self, run: Run, done: int, cursor: object = None) -> None:
        run.done, run.cursor = done, run.cursor if cursor is None else str(cursor)
        await self._save(run)
        self._core.events.publish(Changed(RUNS_TOPIC))

    async def _save(self, run: Run, **values: Any) -> None:
        change = (
            update(Run)
            .filter_by(id=run.id)
            .values(done=run.done, total=run.total, cursor=run.cursor, **values)
        )
        await self._database.write(lambda db: db.execute(change))

    async def note_embedded(self, items: Sequence[str]) -> None:
        """The search's own job does that work, a batch at a time."""

        def note(db: Session) -> None:
            left = db.scalar(select(func.count()).select_from(SearchItem).filter_by(embedded_with="")) or 0
            run = db.scalar(select(Run).filter_by(kind="embed", status=WorkStatus.RUNNING))
            run = run or _begin(db, "embed", None, 0)
            run.done, run.cursor, run.process = run.done + len(items), f"item {items[-1]}", os.getpid()
            run.total = run.done + left
            if not left:
                run.status, run.ended_at, run.summary = (
                    WorkStatus.DONE,
                    now(),
                    f"{count_text(run.done, 'item')}.",
                )

        await self._database.write(note)
        self._core.events.publish(Changed(RUNS_TOPIC))

    async def newest(self, limit: int) -> list[tuple[Run, str]]:
        """Each with its title. Those that still run come first."""
        rows = select(Run, Source.title).outerjoin(Source).order_by(Run.id.desc()).limit(limit)
        found = await self._database.read(lambda db: db.execute(rows).all())
        titled = [(run, f"{TITLES.get(run.kind, run.kind)} {title or ''}".strip()) for run, title in found]
        return sorted(titled, key=lambda it: state_of(it[0])[0] is not WorkStatus.RUNNING)
