"""Connecting an account, and keeping it in step."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from sqlalchemy import delete, select, update

from assistant.base.clock import moment_text, now
from assistant.base.errors import InvalidInput, NetworkError, PrivacyRefusal, Unavailable
from assistant.base.locks import holding
from assistant.core.extension.popups import Popup, PopupWithdrawn
from assistant.core.importing.importer import unrecorded
from assistant.core.importing.report import Imported
from assistant.core.tools.step import Call
from assistant.features.health.coach import Coach
from assistant.features.health.events import HEALTH_TOPIC
from assistant.features.health.intake import Intake
from assistant.features.health.settings import ADDRESSES
from assistant.features.health.sync.client import Client, Keys
from assistant.features.health.sync.consent import DEFAULT_REDIRECT, Consent
from assistant.features.health.sync.service import RateLimited, TokenRefused
from assistant.features.health.sync.whoop import WHOOP
from assistant.features.health.sync.withings import WITHINGS
from assistant.features.health.tables import Account
from assistant.native.programs import open_with_default_app
from assistant.privacy.net import host_of
from assistant.privacy.outbound import Errand
from assistant.store.announced import AnnouncedWrite

if TYPE_CHECKING:
    from assistant.core.core import Core

SERVICES = {each.name: each for each in (WHOOP, WITHINGS)}
EVERY, WHILE_WAITING, FIRST_RETRY, LONGEST_RETRY = (timedelta(minutes=each) for each in (60, 10, 2, 360))
MORNING = range(4, 12)  # the hours in which the day's recovery is waited for
MAX_KEY = 500


def status_text(account: Account) -> str:
    if account.next_sync_at is None:
        return f"Paused. {account.problem} Connect it again."
    if account.problem:
        return f"{account.problem} The next try is {moment_text(account.next_sync_at)}."
    return (
        f"Synced {moment_text(account.synced_at)}." if account.synced_at else "Connected, and not synced yet."
    )


class Accounts:
    def __init__(self, core: "Core", coach: Coach) -> None:
        self._core, self._coach, self._database = core, coach, core.database
        self._write = AnnouncedWrite(core.database, core.events, HEALTH_TOPIC)
        self._clients = {name: Client(each, core.network, core.secrets) for name, each in SERVICES.items()}

    def _alone(self, name: str) -> AbstractAsyncContextManager[None]:
        """Two processes that renew the same tokens would kill each other's."""
        return holding(self._core.paths.home / f"{name}.lock")

    async def all(self) -> Sequence[Account]:
        return await self._database.read(
            lambda db: db.scalars(select(Account).order_by(Account.service)).all()
        )

    async def _find(self, name: str) -> Account | None:
        return next((each for each in await self.all() if each.service == name), None)

    async def known_keys(self, name: str) -> Keys | None:
        async with self._alone(name):
            return await self._clients[name].load()

    @asynccontextmanager
    async def consent(
        self, name: str, client_id: str = "", secret: str = "", redirect: str = ""
    ) -> AsyncIterator[Consent]:
        """What is left empty stays as it was. The keyring is tried first, since a code lasts only seconds."""
        service, known = SERVICES[name], await self.known_keys(name)
        self._core.network.require_open(service.title)
        address = self._core.settings.get(ADDRESSES[name]) or service.address
        known = known if known and known.address == address else Keys("", "", DEFAULT_REDIRECT, address)
        client_id = client_id.strip() or known.client_id
        secret = secret.strip() or known.client_secret * (client_id == known.client_id)
        keys = Keys(client_id, secret, redirect.strip() or known.redirect, address)
        if not all(0 < len(each) <= MAX_KEY and each.isprintable() for each in (client_id, secret)):
            raise InvalidInput(
                f"The client ID and the secret of your own app are needed: see {service.developer_page}."
            )
        if not _is_address(keys.redirect):
            raise InvalidInput(f"The redirect must be a whole address, such as {DEFAULT_REDIRECT}.")
        consent = Consent(service, keys)
        async with consent.listening():
            yield consent

    async def open_browser(self, consent: Consent) -> None:
        errand, address = Errand(f"Signing in to {consent.service.title}"), consent.address
        with self._core.network.leaving_for(host_of(address), errand, len(address), address):
            await open_with_default_app(address)

    async def complete(self, consent: Consent) -> None:
        name, code = consent.service.name, await consent.code()
        async with self._alone(name):
            await self._clients[name].sign_in(consent.keys, code)
            account = await self._find(name) or Account(service=name)
            account.next_sync_at, account.problem, account.failures = now(), "", 0
            await self._write(lambda db: db.merge(account))
        self._core.events.publish(PopupWithdrawn(f"reconnect {name}"))

    async def disconnect(self, name: str) -> None:
        """What was fetched stays."""
        async with self._alone(name):
            await self._write(lambda db: db.execute(delete(Account).filter_by(service=name)))
            await self._clients[name].forget()

    async def due(self) -> list[str]:
        """A time far ahead was set by a wrong clock."""
        waiting = (
            (each.service, each.next_sync_at - now()) for each in await self.all() if each.next_sync_at
        )
        return [name for name, wait in waiting if not timedelta() < wait <= timedelta(days=1)]

    async def sync(self, name: str) -> Imported:
        """The cursor moves only once every page is in. A failure is noted on the account, and raised."""
        client = self._clients[name]
        async with self._alone(name):
            if (account := await self._find(name)) is None:
                raise Unavailable(f"{client.service.title} is not connected.")
            if account.next_sync_at is None:
                raise TokenRefused(f"{client.service.title}: {status_text(account)}")
            self._core.network.require_open(client.service.title)
            intake, cursor = Intake(unrecorded(self._database, client.service.title)), account.cursor
            try:
                await client.load()
                async for page in client.service.pages(client.fetch, account.cursor):
                    if (await self._find(name)) is None:
                        raise Unavailable("The account was erased meanwhile.")
                    await intake.take(page.batches)
                    intake.result.skipped += page.skipped
                    cursor = page.cursor
            except PrivacyRefusal:
                raise
            except (TokenRefused, NetworkError, Unavailable) as error:
                await self._note_failure(account, error)
                raise
            finally:
                await self._coach.catch_up()
            await self._change(
                account,
                cursor=cursor,
                synced_at=now(),
                next_sync_at=await self._next(name),
                problem="",
                failures=0,
            )
        return intake.result

    async def _next(self, name: str) -> datetime:
        awaits_recovery = name == WHOOP.name and (await self._coach.standing()).plan.zone is None
        return now() + (WHILE_WAITING if awaits_recovery and now().astimezone().hour in MORNING else EVERY)

    async def _note_failure(self, account: Account, error: Exception) -> None:
        if isinstance(error, TokenRefused):
            await self._change(account, next_sync_at=None, problem=str(error))
            title, choice = SERVICES[account.service].title, ("Reconnect", Call("show_health_accounts"))
            text = "Nothing new is fetched until you connect it again."
            self._core.events.publish(
                Popup(f"reconnect {account.service}", "plug", f"{title} is paused", text, (choice,))
            )
            return
        wait = min(FIRST_RETRY * 2 ** min(account.failures, 10), LONGEST_RETRY)
        wait = max(wait, timedelta(seconds=error.seconds)) if isinstance(error, RateLimited) else wait
        await self._change(
            account, next_sync_at=now() + wait, problem=str(error), failures=account.failures + 1
        )

    async def _change(self, account: Account, **values: Any) -> None:
        await self._write(lambda db: db.execute(update(Account).filter_by(id=account.id).values(values)))


def _is_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        return (
            bool(parts.scheme and parts.hostname and parts.port != 0)
            and len(text) <= MAX_KEY
            and text.isprintable()
        )
    except ValueError:
        return False
