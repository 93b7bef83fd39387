"""Takes the keys of erased accounts out of the keyring. It loads no table, and so costs the start nothing."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from sqlalchemy import Select, column, select, table

from assistant.base.errors import Unavailable
from assistant.base.events import Events, Forgetting
from assistant.store.database import Database


class ConnectedServices:
    """Knows which services one table of accounts holds, and which of them an erasure has taken."""

    def __init__(
        self,
        database: Database,
        events: Events,
        table_name: str,
        disconnect: Callable[[str], Awaitable[None]],
    ) -> None:
        self._database = database
        self._query: Select[str] = select(column("service")).select_from(table(table_name))
        self._disconnect = disconnect
        self._before_erasure: asyncio.Future[set[str]] | None = None
        events.subscribe(self._on_event)

    def _on_event(self, event: object) -> None:
        if event == Forgetting():
            self._before_erasure = asyncio.ensure_future(self.names())

    async def names(self) -> set[str]:
        return await self._database.read(lambda db: set(db.scalars(self._query)))

    async def drop_erased_keys(self) -> None:
        reading = self._before_erasure
        if reading is None:
            return
        self._before_erasure = None
        for name in await reading - await self.names():
            with suppress(Unavailable):
                await self._disconnect(name)
