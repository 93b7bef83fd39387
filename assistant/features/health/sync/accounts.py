"""Connects an account, and keeps it in step."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from pathlib import Path
from urllib.parse import urlsplit

from assistant.base.clock import now
from assistant.base.errors import InvalidInput, Unavailable
from assistant.base.events import Events
from assistant.core.importing.importer import Saving, unrecorded
from assistant.core.importing.report import Imported
from assistant.core.sync.keeper import SyncKeeper
from assistant.core.tools.step import Call
from assistant.features.health.coach import Coach
from assistant.features.health.events import HEALTH_TOPIC
from assistant.features.health.intake import RecordIntake
from assistant.features.health.settings import ADDRESSES
from assistant.features.health.sync.api import HealthApi
from assistant.features.health.sync.client import AccountKeys, ApiClient
from assistant.features.health.sync.consent import DEFAULT_REDIRECT, Consent
from assistant.features.health.sync.whoop import WHOOP
from assistant.features.health.sync.withings import WITHINGS
from assistant.features.health.tables import Account
from assistant.native.programs import open_with_default_app
from assistant.privacy.addresses import host_of
from assistant.privacy.net import Network
from assistant.privacy.outbound import Errand
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database
from assistant.store.secrets import Secrets
from assistant.store.settings import SettingsManager

APIS = {api.name: api for api in (WHOOP, WITHINGS)}
SYNC_EVERY = timedelta(hours=1)
SYNC_EVERY_WHILE_WAITING = timedelta(minutes=10)
MORNING = range(4, 12)  # the hours in which the day's recovery is waited for
LONGEST_KEY = 500  # characters


def status_line(account: Account) -> str:
    """The account's status, after the name of its service."""
    return f"{APIS[account.service].title}: {account.status}"


class Accounts:
    """The user's accounts at WHOOP and Withings. Each goes by the name of its service."""

    def __init__(
        self,
        database: Database,
        events: Events,
        settings: SettingsManager,
        network: Network,
        secrets: Secrets,
        lock_folder: Path,
        coach: Coach,
    ) -> None:
        self._database = database
        self._settings = settings
        self._network = network
        self._coach = coach
        self._write = AnnouncedWrite(database, events, HEALTH_TOPIC)
        titles = {name: api.title for name, api in APIS.items()}
        reconnect = Call("show_health_accounts")
        self._keeper = SyncKeeper(Account, titles, self._write, network, lock_folder, reconnect)
        self.all = self._keeper.all
        self.due = self._keeper.due
        self.examine = self._keeper.examine
        self._clients = {name: ApiClient(api, network, secrets) for name, api in APIS.items()}

    async def problems(self) -> list[str]:
        """A line for each account whose last sync failed."""
        return [status_line(account) for account in await self.all() if account.problem]

    async def known_keys(self, name: str) -> AccountKeys | None:
        """What the keyring holds for this service."""
        async with self._keeper.alone(name):
            return await self._clients[name].load()

    @asynccontextmanager
    async def consent(
        self, name: str, client_id: str = "", secret: str = "", redirect: str = ""
    ) -> AsyncIterator[Consent]:
        """Begins a sign-in, and listens for the browser's return. A key left empty stays as it was."""
        api = APIS[name]
        known = await self.known_keys(name)  # the keyring is tried first, since a code lasts only seconds
        self._network.require_open(api.title)
        address = self._settings.get(ADDRESSES[name]) or api.address
        if known is None or known.address != address:
            known = AccountKeys("", "", DEFAULT_REDIRECT, address)
        keys = _overlaid(known, client_id.strip(), secret.strip(), redirect.strip())
        _require_usable(keys, api)
        consent = Consent(api, keys)
        async with consent.listening():
            yield consent

    async def open_browser(self, consent: Consent) -> None:
        """Opens the page on which the user signs in, by way of the gate."""
        errand = Errand(f"Signing in to {consent.api.title}")
        address = consent.address
        with self._network.leaving_for(host_of(address), errand, len(address), address):
            await open_with_default_app(address)

    async def complete(self, consent: Consent) -> None:
        """Waits until the user has signed in, and then stores the tokens and the account."""
        name = consent.api.name
        code = await consent.code()
        async with self._keeper.alone(name):
            await self._clients[name].sign_in(consent.keys, code)
            account = await self._keeper.find(name) or Account(service=name)
            account.resume()
            await self._write(lambda db: db.merge(account))
        self._keeper.withdraw_popup(name)

    async def disconnect(self, name: str) -> None:
        """Forgets the account and its keys. What was fetched stays."""
        async with self._keeper.alone(name):
            await self._keeper.remove(name)
            await self._clients[name].forget()

    async def sync(self, name: str) -> Imported:
        """Fetches what is new. A failure is noted on the account, and raised."""
        saving = unrecorded(self._database, APIS[name].title)
        async with self._keeper.syncing(name) as account:
            try:
                cursor = await self._fetch_pages(account, saving)
            finally:
                await self._coach.catch_up()
            wait = SYNC_EVERY_WHILE_WAITING if await self._awaits_recovery(account) else SYNC_EVERY
            await self._keeper.note_success(account, wait, cursor=cursor)
        return saving.report

    async def _fetch_pages(self, account: Account, saving: Saving) -> datetime | None:
        """Stores every page, and returns the new cursor. The stored one moves only once all are in."""
        client = self._clients[account.service]
        intake = RecordIntake(saving)
        cursor = account.cursor
        await client.load()
        async for page in client.api.pages(client.fetch, account.cursor):
            if await self._keeper.find(account.service) is None:
                raise Unavailable("The account was erased meanwhile.")
            await intake.take(page.batches)
            saving.report.skipped += page.skipped
            cursor = page.cursor
        return cursor

    async def _awaits_recovery(self, account: Account) -> bool:
        if account.service != WHOOP.name or now().astimezone().hour not in MORNING:
            return False
        standing = await self._coach.standing()
        return standing.plan.zone is None


def _overlaid(known: AccountKeys, client_id: str, secret: str, redirect: str) -> AccountKeys:
    """The typed keys, and the known ones for those left empty. A secret stays only with its own ID."""
    client_id = client_id or known.client_id
    if not secret and client_id == known.client_id:
        secret = known.client_secret
    return AccountKeys(client_id, secret, redirect or known.redirect, known.address)


def _require_usable(keys: AccountKeys, api: HealthApi) -> None:
    if not (_is_key(keys.client_id) and _is_key(keys.client_secret)):
        raise InvalidInput(
            f"The client ID and the secret of your own app are needed: see {api.developer_page}."
        )
    if not (_is_key(keys.redirect) and _is_whole_address(keys.redirect)):
        raise InvalidInput(f"The redirect must be a whole address, such as {DEFAULT_REDIRECT}.")


def _is_key(text: str) -> bool:
    return 0 < len(text) <= LONGEST_KEY and text.isprintable()


def _is_whole_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        return bool(parts.scheme and parts.hostname and parts.port != 0)
    except ValueError:
        return False
