"""The way to the feature's parts. Each loads on first use, so it costs nothing until there is health data."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING

from assistant.base.errors import NetworkError, Refused, Unavailable
from assistant.base.events import Changed, Events
from assistant.core.sync.erased import ConnectedServices
from assistant.features.health.events import HEALTH_TOPIC
from assistant.privacy.manager import PrivacyManager
from assistant.store.database import Database
from assistant.store.presence import has_rows

if TYPE_CHECKING:
    from assistant.features.health.coach import Coach
    from assistant.features.health.labs.reports import LabReports
    from assistant.features.health.sync.accounts import Accounts

MEASURED = ("cycles", "sleep", "workout", "withings_weight", "withings_heart_rate")  # names of tables


class Health:
    """Holds the coach, the accounts and the lab reports, and answers what it can without loading them."""

    def __init__(
        self,
        database: Database,
        events: Events,
        privacy: PrivacyManager,
        make_coach: Callable[[], "Coach"],
        make_accounts: Callable[["Coach"], "Accounts"],
    ) -> None:
        self._database = database
        self._events = events
        self._privacy = privacy
        self._make_coach = make_coach
        self._make_accounts = make_accounts
        self._has_data: bool | None = None  # None until it has been read
        self._changes = 0
        self.connected = ConnectedServices(
            database, events, "health_accounts", lambda name: self.accounts.disconnect(name)
        )
        events.subscribe(self._on_event)

    def _on_event(self, event: object) -> None:
        if event == Changed(HEALTH_TOPIC):
            self._has_data = None
            self._changes += 1

    @cached_property
    def coach(self) -> "Coach":
        return self._make_coach()

    @cached_property
    def accounts(self) -> "Accounts":
        return self._make_accounts(self.coach)

    @cached_property
    def reports(self) -> "LabReports":
        from assistant.features.health.labs.reports import LabReports

        return LabReports(self._database, self._events)

    async def has_data(self) -> bool:
        """Whether any measurement is stored. Lab reports do not count."""
        if self._has_data is not None:
            return self._has_data
        changes_before = self._changes
        has_data = await self._database.read(partial(has_rows, MEASURED))
        if self._changes == changes_before:  # or the answer may be out of date already
            self._has_data = has_data
        return has_data

    async def account_problems(self) -> list[str]:
        """A line for each account whose last sync failed."""
        if not await self.connected.names():
            return []
        return await self.accounts.problems()

    async def accounts_due(self, limit: int) -> list[str]:
        """The names of the accounts that should be synced now."""
        if self._privacy.is_on or not await self.connected.names():
            return []
        due = await self.accounts.due()
        return due[:limit]

    async def sync(self, names: list[str]) -> None:
        """Syncs these accounts as a background job."""
        for name in names:
            with suppress(NetworkError, Refused, Unavailable):  # the account shows it, and sets the next try
                await self.accounts.sync(name)
