"""Runs one sync of an account at a time, and notes how it has ended."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any, Generic, TypeVar

from sqlalchemy import delete, select, update

from assistant.base.clock import now
from assistant.base.errors import NetworkError, Unavailable
from assistant.base.locks import holding
from assistant.core.extension.findings import Finding, Standing
from assistant.core.popups import Popup, PopupWithdrawn
from assistant.core.sync.answers import KeyRefused, RateLimited
from assistant.core.sync.standing import SyncStanding
from assistant.core.tools.step import Call
from assistant.privacy.net import Network
from assistant.store.announced import AnnouncedWrite

A = TypeVar("A", bound=SyncStanding)
FIRST_RETRY = timedelta(minutes=2)
LONGEST_RETRY = timedelta(hours=6)
MOST_DOUBLINGS = 10


class SyncKeeper(Generic[A]):
    """Keeps one table of accounts. Each goes by the name of its service, by which `titles` has its title."""

    def __init__(
        self,
        table: type[A],
        titles: Mapping[str, str],
        write: AnnouncedWrite,
        network: Network,
        lock_folder: Path,
        reconnect: Call,
    ) -> None:
        self._table = table
        self._titles = titles
        self._write = write
        self._network = network
        self._lock_folder = lock_folder
        self._reconnect = reconnect

    async def all(self) -> Sequence[A]:
        query = select(self._table).order_by(self._table.service)
        return await self._write.database.read(lambda db: db.scalars(query).all())

    async def find(self, name: str) -> A | None:
        query = select(self._table).filter_by(service=name)
        return await self._write.database.read(lambda db: db.scalar(query))

    async def due(self) -> list[str]:
        """The names of the accounts whose time to sync has come."""
        return [account.service for account in await self.all() if account.is_due]

    def status_line(self, account: A) -> str:
        return f"{self._titles[account.service]}: {account.status}"

    async def examine(self) -> AsyncIterator[Finding]:
        """The accounts' lines in `doctor`."""
        for account in await self.all():
            standing = Standing.LIMITED if account.problem else Standing.OK
            yield Finding(self._titles[account.service], standing, account.status)

    def alone(self, name: str) -> AbstractAsyncContextManager[None]:
        """Locks other processes out, which would store the same twice, or kill each other's tokens."""
        return holding(self._lock_folder / f"{name}.lock")

    @asynccontextmanager
    async def syncing(self, name: str) -> AsyncIterator[A]:
        """A failure inside is noted on the account, and raised."""
        title = self._titles[name]
        async with self.alone(name):
            account = await self.find(name)
            if account is None:
                raise Unavailable(f"{title} is not connected.")
            if account.next_sync_at is None:
                raise KeyRefused(self.status_line(account))
            if account.must_wait:
                raise NetworkError(account.status)
            self._network.require_open(title)
            try:
                yield account
            except KeyRefused as error:
                await self._pause(account, error)
                raise
            except (NetworkError, Unavailable) as error:
                await self._retry_later(account, error)
                raise

    async def note_success(self, account: A, next_in: timedelta, **more: Any) -> None:
        await self.change(
            account, synced_at=now(), next_sync_at=now() + next_in, problem="", failures=0, **more
        )

    async def change(self, account: A, **values: Any) -> None:
        this_account = update(self._table).filter_by(service=account.service)
        await self._write(lambda db: db.execute(this_account.values(values)))

    async def remove(self, name: str) -> None:
        await self._write(lambda db: db.execute(delete(self._table).filter_by(service=name)))
        self.withdraw_popup(name)

    def withdraw_popup(self, name: str) -> None:
        self._write.events.publish(PopupWithdrawn(_popup_key(name)))

    async def _pause(self, account: A, error: KeyRefused) -> None:
        await self.change(account, next_sync_at=None, problem=str(error))
        title = f"{self._titles[account.service]} is paused"
        text = "Nothing new is fetched until you connect it again."
        choices = (("Reconnect", self._reconnect),)
        self._write.events.publish(Popup(_popup_key(account.service), "plug", title, text, choices))

    async def _retry_later(self, account: A, error: Exception) -> None:
        next_try = now() + min(FIRST_RETRY * 2 ** min(account.failures, MOST_DOUBLINGS), LONGEST_RETRY)
        retry_after = None
        if isinstance(error, RateLimited):
            retry_after = now() + timedelta(seconds=error.seconds)
            next_try = max(next_try, retry_after)
        await self.change(
            account,
            next_sync_at=next_try,
            retry_after=retry_after,
            problem=str(error),
            failures=account.failures + 1,
        )


def _popup_key(name: str) -> str:
    return f"reconnect {name}"
