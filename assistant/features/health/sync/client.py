"""Sends requests to one service, with its tokens and at its pace."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any
from urllib.parse import urlencode

import msgspec
from msgspec.structs import replace

from assistant.base.clock import now
from assistant.base.tasks import finish
from assistant.core.sync.answers import KeyRefused, parsed
from assistant.core.sync.requests import PacedRequests, waiting_out_limits
from assistant.features.health.sync.api import HealthApi
from assistant.privacy.net import Network
from assistant.privacy.outbound import Errand
from assistant.store.secrets import Secrets

TOKEN_SILENCE_SECONDS = 20
RENEW_BEFORE_SECONDS = 120
Token = Annotated[str, msgspec.Meta(pattern=r"^[!-~]+\Z", max_length=8000)]  # it goes into a header


class AccountKeys(msgspec.Struct, frozen=True):
    """An account's secrets, as one entry of the keyring: a crash leaves both old tokens or both new ones."""

    client_id: str
    client_secret: str
    redirect: str
    address: str  # tokens go only to the server that gave them, whatever the settings say later
    access_token: str = ""
    refresh_token: str = ""
    expires_at: float = 0

    def need_renewal(self) -> bool:
        return self.expires_at - now().timestamp() < RENEW_BEFORE_SECONDS


class _Grant(msgspec.Struct):
    """The answer to a request for tokens."""

    access_token: Token
    refresh_token: Token | None = None
    expires_in: float = 3600


class ApiClient:
    """Keeps one account's tokens alive, and fetches with them."""

    def __init__(self, api: HealthApi, network: Network, secrets: Secrets) -> None:
        self.api = api
        self._requests = PacedRequests(api.title, network, api.per_minute)
        self._secrets = secrets
        self._entry = f"health-{api.name}"  # in the keyring
        self._keys: AccountKeys | None = None
        self._unsaved: AccountKeys | None = None  # the keyring failed after the old tokens had died

    async def load(self) -> AccountKeys | None:
        """Reads the keys anew, since another process may have renewed the tokens."""
        if self._unsaved:
            await self._save(self._unsaved)
        stored = await self._secrets.read(self._entry)
        try:
            self._keys = msgspec.json.decode(stored or "", type=AccountKeys)
        except msgspec.DecodeError:
            self._keys = None
        return self._keys

    async def forget(self) -> None:
        """Deletes the keys, here and in the keyring."""
        self._keys = None
        self._unsaved = None
        await self._secrets.set(self._entry, None)

    async def sign_in(self, keys: AccountKeys, code: str) -> None:
        """Exchanges the code that the browser brought back for the first tokens."""
        form = {"grant_type": "authorization_code", "code": code, "redirect_uri": keys.redirect}
        await self._obtain_tokens(keys, {**self.api.sign_in_fields, **form})

    async def fetch(self, path: str, fields: Mapping[str, str]) -> Any:
        """The content of one answer. Tokens that are old or refused are renewed, once."""
        return await waiting_out_limits(lambda: self._fetch_with_live_tokens(path, fields))

    async def _fetch_with_live_tokens(self, path: str, fields: Mapping[str, str]) -> Any:
        if not self._known_keys().need_renewal():
            with suppress(KeyRefused):
                return await self._ask_for_data(self._known_keys(), path, fields)
        await self._renew(replace(self._known_keys(), expires_at=0))
        return await self._ask_for_data(self._known_keys(), path, fields)

    def _known_keys(self) -> AccountKeys:
        if self._keys is None:
            raise KeyRefused(f"The keyring has no sign-in for {self.api.title}.")
        return self._keys

    async def _save(self, keys: AccountKeys) -> None:
        self._keys = keys
        self._unsaved = keys
        await self._secrets.set(self._entry, msgspec.json.encode(keys).decode())
        self._unsaved = None

    async def _renew(self, keys: AccountKeys) -> None:
        await self._save(keys)  # the old tokens die with the request, so the keyring must be known to work
        form = {**self.api.renewal_fields, "grant_type": "refresh_token", "refresh_token": keys.refresh_token}
        renewal = asyncio.ensure_future(self._obtain_tokens(keys, form))
        await finish(renewal)  # not even quitting may drop the new ones

    async def _obtain_tokens(self, keys: AccountKeys, form: Mapping[str, str]) -> None:
        fields = {**form, "client_id": keys.client_id, "client_secret": keys.client_secret}
        errand = Errand(f"Signing in to {self.api.title}")
        url = keys.address + self.api.token_path
        answer = await self._requests.send(
            "POST", url, errand, form=fields, silence_seconds=TOKEN_SILENCE_SECONDS
        )
        grant = parsed(self.api.title, self.api.content(answer, True), _Grant)
        renewed = replace(
            keys,
            access_token=grant.access_token,
            refresh_token=grant.refresh_token or keys.refresh_token,
            expires_at=now().timestamp() + grant.expires_in,
        )
        await self._save(renewed)

    async def _ask_for_data(self, keys: AccountKeys, path: str, fields: Mapping[str, str]) -> Any:
        await self._requests.keep_pace()
        headers = {"Authorization": f"Bearer {keys.access_token}"}
        errand = Errand(f"Fetching from {self.api.title}")
        url = keys.address + path
        if self.api.method == "GET":
            answer = await self._requests.send("GET", f"{url}?{urlencode(fields)}", errand, headers=headers)
        else:
            answer = await self._requests.send("POST", url, errand, headers=headers, form=fields)
        return self.api.content(answer, False)
