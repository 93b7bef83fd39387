"""The log of the library's background runs, which its Activity tab shows."""

import asyncio
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from assistant.base import wordings
from assistant.base.clock import now
from assistant.base.errors import StorageError, explain
from assistant.base.events import Changed, Events
from assistant.base.text import count_text
from assistant.base.values import WorkStatus
from assistant.core.search.tables import SearchItem
from assistant.features.library.events import LIBRARY_TOPIC, RUNS_TOPIC
from assistant.features.library.tables import LibraryRun, RunCursor, StoredSource
from assistant.store.database import Database

MOST_KEPT = 500  # of each kind


class TitledRun(NamedTuple):
    """A run, with the words that name its work and its source."""

    run: LibraryRun
    title: str


def state_of(run: LibraryRun) -> tuple[WorkStatus, str]:
    """The run's status, and a line about it. A run whose process has died counts as failed."""
    import psutil

    if run.status is WorkStatus.RUNNING and not psutil.pid_exists(run.process):
        return WorkStatus.FAILED, "It was cut off, and goes on from where it stood."
    progress = f"{run.done:,} of {run.total:,}" if run.total else ""
    return run.status, run.summary or progress


class Runs:
    """Logs each run with its progress, and remembers how far each kind of run has come."""

    def __init__(self, database: Database, events: Events) -> None:
        self._database = database
        self._events = events

    async def cursor(self, kind: str) -> str:
        """The state of its inputs that this kind of run last finished. Empty if it has never run."""
        query = select(RunCursor.cursor).filter_by(kind=kind)
        return await self._database.read(lambda db: db.scalar(query)) or ""

    @asynccontextmanager
    async def logged(
        self, kind: str, source_id: int | None = None, total: int = 0
    ) -> AsyncIterator[LibraryRun]:
        """Logs the work inside as one run. Set the `cursor` and `summary` of the run that it gives."""
        run = await self._database.write(lambda db: _begin(db, kind, source_id, total))
        self._events.publish(Changed(RUNS_TOPIC))
        try:
            yield run
        except BaseException as error:
            why = "It was stopped." if isinstance(error, asyncio.CancelledError) else explain(error)
            with suppress(StorageError):
                await self._save(run, status=WorkStatus.FAILED, summary=why, ended_at=now())
            raise
        else:
            if source_id is None:
                await self._database.write(lambda db: db.merge(RunCursor(kind=kind, cursor=run.cursor)))
            status = WorkStatus.DONE if run.status is WorkStatus.RUNNING else run.status
            await self._save(run, status=status, summary=run.summary, ended_at=now())
        finally:
            self._events.publish(Changed(LIBRARY_TOPIC))

    async def advance(self, run: LibraryRun, done: int, cursor: str | None = None) -> None:
        """Saves and announces a run's progress."""
        run.done = done
        if cursor is not None:
            run.cursor = cursor
        await self._save(run)
        self._events.publish(Changed(RUNS_TOPIC))

    async def _save(self, run: LibraryRun, **values: Any) -> None:
        change = (
            update(LibraryRun)
            .filter_by(id=run.id)
            .values(done=run.done, total=run.total, cursor=run.cursor, **values)
        )
        await self._database.write(lambda db: db.execute(change))

    async def note_embedded(self, items: Sequence[str]) -> None:
        """Logs a batch that Search's own job has indexed by meaning. The batches add up to one run."""
        await self._database.write(partial(_note_embedded, items))
        self._events.publish(Changed(RUNS_TOPIC))

    async def newest(self, limit: int) -> list[TitledRun]:
        """The latest runs. Those that are still going come first."""
        query = (
            select(LibraryRun, StoredSource.title)
            .outerjoin(StoredSource)
            .order_by(LibraryRun.id.desc())
            .limit(limit)
        )
        rows = await self._database.read(lambda db: db.execute(query).all())
        titled = [TitledRun(run, _title_of(run, source_title)) for run, source_title in rows]
        return sorted(titled, key=_has_ended)


def _title_of(run: LibraryRun, source_title: str | None) -> str:
    work = wordings.table("library", "run_titles").get(run.kind, run.kind)
    return f"{work} {source_title or ''}".strip()


def _has_ended(titled: TitledRun) -> bool:
    status, _ = state_of(titled.run)
    return status is not WorkStatus.RUNNING


def _begin(db: Session, kind: str, source_id: int | None, total: int) -> LibraryRun:
    """Adds a run, and drops the oldest of its kind."""
    ids = select(LibraryRun.id).filter_by(kind=kind).order_by(LibraryRun.id.desc())
    newest_to_drop = ids.offset(MOST_KEPT).limit(1).scalar_subquery()
    db.execute(delete(LibraryRun).filter_by(kind=kind).where(LibraryRun.id <= newest_to_drop))
    run = LibraryRun(
        kind=kind, source_id=source_id, status=WorkStatus.RUNNING, total=total, process=os.getpid()
    )
    db.add(run)
    db.flush()
    return run


def _note_embedded(items: Sequence[str], db: Session) -> None:
    left = db.scalar(select(func.count()).select_from(SearchItem).filter_by(embedded_with="")) or 0
    run = db.scalar(select(LibraryRun).filter_by(kind="embed", status=WorkStatus.RUNNING))
    if run is None:
        run = _begin(db, "embed", None, 0)
    run.done += len(items)
    run.total = run.done + left
    run.cursor = f"item {items[-1]}"
    run.process = os.getpid()
    if not left:
        run.status = WorkStatus.DONE
        run.ended_at = now()
        run.summary = f"{count_text(run.done, 'item')}."
