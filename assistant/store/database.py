import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import TypeVar

from sqlalchemy import Engine
from sqlalchemy.orm import Session

from assistant.base.errors import StorageError
from assistant.base.paths import Paths
from assistant.store import upgrade
from assistant.store.connection import DamagedDatabase, explaining_errors, make_engine

T = TypeVar("T")


class Database:
    """Runs each piece of work as one transaction, in order, on the one thread that talks to SQLite."""

    def __init__(self, paths: Paths) -> None:
        self._paths = paths
        self._thread = ThreadPoolExecutor(1, "database")
        self._writer = make_engine(paths.database)
        self._reader = self._writer.execution_options(reading=True)
        self._damage: DamagedDatabase | None = None

    async def open(self) -> None:
        try:
            await self._on_thread(lambda: upgrade.prepare(self._paths.database, self._paths.backups))
        except OSError as cause:
            raise StorageError(f"The profile folder {self._paths.home} cannot be used: {cause}") from cause

    async def read(self, work: Callable[[Session], T]) -> T:
        return await self._on_thread(lambda: self._transact(self._reader, work))

    async def write(self, work: Callable[[Session], T]) -> T:
        """Once asked for, a write happens even if the caller is cancelled."""
        return await asyncio.shield(self._on_thread(lambda: self._transact(self._writer, work)))

    async def purge_deleted(self) -> None:
        """Empty the write-ahead log, where deleted text would linger."""

        def checkpoint() -> None:
            with (
                explaining_errors(self._paths.database),
                closing(self._writer.raw_connection()) as connection,
            ):
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

        await self._on_thread(checkpoint)

    def _transact(self, engine: Engine, work: Callable[[Session], T]) -> T:
        if self._damage and engine is self._writer:
            raise self._damage
        try:
            with (
                explaining_errors(self._paths.database),
                Session(engine, expire_on_commit=False) as db,
                db.begin(),
            ):
                return work(db)
        except DamagedDatabase as damage:
            self._damage = damage
            raise

    def _on_thread(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def close(self) -> None:
        await self._on_thread(self._writer.dispose)
        self._thread.shutdown()
