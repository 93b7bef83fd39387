"""The feature's parts. Each loads on first use, so that it costs nothing until there is health data."""

import asyncio
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING

from sqlalchemy import text

from assistant.base.errors import NetworkError, Refused, Unavailable
from assistant.base.events import Changed, Forgetting
from assistant.features.health.events import HEALTH_TOPIC
from assistant.store.presence import has_rows

if TYPE_CHECKING:
    from assistant.core.core import Core
    from assistant.features.health.coach import Coach
    from assistant.features.health.labs.reports import Reports
    from assistant.features.health.sync.accounts import Accounts

MEASURED = ("cycles", "sleep", "workout", "withings_weight", "withings_heart_rate")


class Health:
    def __init__(self, core: "Core") -> None:
        self._core, self._known = core, dict[str, bool]()
        self._before_erasure: asyncio.Future[set[str]] | None = None
        core.events.subscribe(self._on_event)

    def _on_event(self, event: object) -> None:
        if event == Changed(HEALTH_TOPIC):
            self._known = {}
        elif event == Forgetting():
            self._before_erasure = asyncio.ensure_future(self._connected())

    @cached_property
    def coach(self) -> "Coach":
        from assistant.features.health.coach import Coach

        return Coach(self._core)

    @cached_property
    def accounts(self) -> "Accounts":
        from assistant.features.health.sync.accounts import Accounts

        return Accounts(self._core, self.coach)

    @cached_property
    def reports(self) -> "Reports":
        from assistant.features.health.labs.reports import Reports

        return Reports(self._core)

    async def has_data(self) -> bool:
        if "data" not in (known := self._known):
            known["data"] = await self._core.database.read(partial(has_rows, MEASURED))
        return known["data"]

    async def _connected(self) -> set[str]:
        listed = text("SELECT service FROM health_accounts")
        return await self._core.database.read(lambda db: set(db.scalars(listed)))

    async def drop_erased_keys(self) -> None:
        """An account that was erased leaves nothing in the keyring."""
        before, self._before_erasure = self._before_erasure, None
        for name in await before - await self._connected() if before else ():
            with suppress(Unavailable):
                await self.accounts.disconnect(name)

    async def account_problems(self) -> list[str]:
        if not await self._connected():
            return []
        from assistant.features.health.sync.accounts import SERVICES, status_text

        return [
            f"{SERVICES[it.service].title}: {status_text(it)}"
            for it in await self.accounts.all()
            if it.problem
        ]

    async def accounts_due(self, limit: int) -> list[str]:
        may_sync = not self._core.privacy.is_on and await self._connected()
        return (await self.accounts.due())[:limit] if may_sync else []

    async def sync(self, names: list[str]) -> None:
        for name in names:
            with suppress(NetworkError, Refused, Unavailable):  # the account shows it, and sets the next try
                await self.accounts.sync(name)
