"""The profile's one SQLite file."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection, Engine, text
from sqlalchemy.orm import Session

from assistant.base.errors import StorageError
from assistant.base.paths import Paths, make_private_folder
from assistant.store import upgrade
from assistant.store.connection import DamagedDatabase, explaining_errors, make_engine
from assistant.store.copying import copy_database
from assistant.store.database_file import kept_copies, opens_with, recovery_keys, tidy
from assistant.store.erasure import Erasures, erase_in, erase_in_copy, scrub, scrub_copy
from assistant.store.keys import LockedDatabase, is_encrypted
from assistant.store.secrets import Secrets

T = TypeVar("T")


class Database:
    """Runs each piece of work as one transaction, in order, on the one thread that talks to SQLite."""

    def __init__(self, paths: Paths, secrets: Secrets) -> None:
        self._paths = paths
        self._secrets = secrets
        self._thread = ThreadPoolExecutor(1, "database")
        self._use(None)

    def _use(self, key: str | None) -> None:
        self.key = key  # None while the file is plain
        self._writer = make_engine(self._paths.database, key=key)
        self._reader = self._writer.execution_options(reading=True)
        self._damage: DamagedDatabase | None = None

    async def open(self) -> None:
        """Unlocks the file if it is encrypted, and brings it up to date."""
        try:
            file = self._paths.database
            keys = await recovery_keys(self._secrets, opening=file) if is_encrypted(file) else []
            await self._on_thread(lambda: self._open(keys))
        except OSError as cause:
            raise StorageError(f"The profile folder {self._paths.home} cannot be used: {cause}") from cause

    async def known_keys(self) -> list[str]:
        """The keys that may open a backup. A locked keyring asks for its password."""
        if self.key:
            return [self.key, *await recovery_keys(None)]
        return await recovery_keys(self._secrets)

    def _open(self, keys: list[str]) -> None:
        file = self._paths.database
        make_private_folder(file.parent)
        with upgrade.lock_of(file), explaining_errors(file):
            key = _key_that_opens(file, keys) if is_encrypted(file) else None
            self._use(key)
            upgrade.prepare(file, self._paths.backups, key=key)
            tidy(self._paths, key)
            # From here on SQLite's own lock keeps another process from replacing the file.
            self._transact(self._reader, lambda db: db.execute(text("SELECT count(*) FROM sqlite_master")))

    async def read(self, work: Callable[[Session], T]) -> T:
        return await self._on_thread(lambda: self._transact(self._reader, work))

    async def write(self, work: Callable[[Session], T]) -> T:
        """Runs the work in a transaction. Once asked for, it happens even if the caller is cancelled."""
        return await asyncio.shield(self._on_thread(lambda: self._transact(self._writer, work)))

    async def catch_up(self) -> None:
        """Lets the tasks that have been started ask for their work, and waits until that is done."""
        asking = asyncio.create_task(self.read(lambda db: None))  # tasks begin in the order of their making
        await asking

    async def erase(self, erasures: Erasures, *, thoroughly: bool = False) -> int:
        """Runs the statements here and in every copy that the app keeps. Returns the rows met here.

        `thoroughly` also overwrites the free space, and removes a copy that cannot be read.
        """

        def work() -> int:
            count = erase_in(self._writer, erasures, rebuild=thoroughly)
            if count or thoroughly:
                with ExitStack() as copies:  # one that fails spares none of the others
                    for copy in kept_copies(self._paths):
                        copies.callback(erase_in_copy, copy, self.key, erasures, thoroughly=thoroughly)
            return count

        return await self._with_files(work)

    async def scrub(self, work: Callable[[Connection], int]) -> int:
        """Like `erase`, for work that must look at each file's own rows. It returns how many it changed."""

        def everywhere() -> int:
            for copy in kept_copies(self._paths):
                scrub_copy(copy, self.key, work)
            return scrub(self._writer, work)  # last, so that its count is still there after a kill

        return await self._with_files(everywhere)

    async def copy_to(self, target: Path) -> None:
        """Makes a backup, encrypted if the database is. Damage is refused, lest it push good ones out."""

        def work() -> None:
            upgrade.check(self._paths.database, self.key)
            copy_database(self._paths.database, self.key, target, self.key)

        await self._with_files(work, in_turn=False)  # a question need not wait for it

    async def replace_file(self, work: Callable[[], T], keys: list[str]) -> T:
        """Close the file for `work`, then open whichever is there with one of `keys`."""

        def replace() -> T:
            self._writer.dispose()
            try:
                return work()
            finally:
                self._open(keys)

        return await self._with_files(replace)

    async def _with_files(self, work: Callable[[], T], *, in_turn: bool = True) -> T:
        def locked() -> T:
            with upgrade.lock_of(self._paths.database), explaining_errors(self._paths.database):
                return work()

        try:
            working = self._on_thread(locked) if in_turn else asyncio.to_thread(locked)
            return await asyncio.shield(working)
        except OSError as cause:
            raise StorageError(f"{cause.filename or 'A file'} cannot be used: {cause.strerror}.") from cause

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
        await self._on_thread(lambda: self._writer.dispose())
        self._thread.shutdown()


def _key_that_opens(file: Path, keys: list[str]) -> str:
    for key in keys:
        if opens_with(file, key):
            return key
    raise LockedDatabase(file)
