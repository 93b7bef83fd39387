"""Sends requests to one service, with its tokens and at its pace."""

import asyncio
import time
from collections import deque
from collections.abc import Mapping
from typing import Annotated, Any
from urllib.parse import urlencode

import msgspec
from msgspec.structs import replace

from assistant.base.clock import now
from assistant.base.errors import NetworkError
from assistant.base.tasks import finish
from assistant.features.health.sync.api import ApiAnswer, HealthApi, RateLimited, TokenRefused, parsed
from assistant.privacy.net import Network
from assistant.privacy.outbound import Errand
from assistant.store.secrets import Secrets

MAX_ANSWER_BYTES = 50 * 10**6
DATA_SILENCE_SECONDS = 60
TOKEN_SILENCE_SECONDS = 20
RENEW_BEFORE_SECONDS = 120
# A sync waits out a rate limit only within these two bounds. Beyond them it ends, and is tried later.
LONGEST_WAIT_SECONDS = 65
MOST_WAITS = 3
LONGEST_PAUSE_SECONDS = 86_400  # whatever a header asks for
MOST_DIGITS_OF_A_PAUSE = 19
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
        self._network = network
        self._secrets = secrets
        self._entry = f"health-{api.name}"  # in the keyring
        self._keys: AccountKeys | None = None
        self._unsaved: AccountKeys | None = None  # the keyring failed after the old tokens had died
        self._sent_at: deque[float] = deque(maxlen=api.per_minute)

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
        was_renewed = False
        waits = 0
        while True:
            keys = self._keys
            if keys is None:
                raise TokenRefused(f"The keyring has no sign-in for {self.api.title}.")
            try:
                if was_renewed or not keys.need_renewal():
                    return await self._ask_for_data(keys, path, fields)
                was_renewed = True
                await self._renew(keys)
            except TokenRefused:
                if was_renewed:
                    raise
                self._keys = replace(keys, expires_at=0)
            except RateLimited as limit:
                waits += 1
                if limit.seconds > LONGEST_WAIT_SECONDS or waits > MOST_WAITS:
                    raise
                if keys.need_renewal():  # it may be the renewal itself that was put off
                    was_renewed = False
                await asyncio.sleep(limit.seconds)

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
        answer = await self._send("POST", url, fields, {}, errand, TOKEN_SILENCE_SECONDS)
        grant = parsed(self.api.title, self.api.content(answer, True), _Grant)
        renewed = replace(
            keys,
            access_token=grant.access_token,
            refresh_token=grant.refresh_token or keys.refresh_token,
            expires_at=now().timestamp() + grant.expires_in,
        )
        await self._save(renewed)

    async def _ask_for_data(self, keys: AccountKeys, path: str, fields: Mapping[str, str]) -> Any:
        await self._keep_pace()
        headers = {"Authorization": f"Bearer {keys.access_token}"}
        errand = Errand(f"Fetching from {self.api.title}")
        url = keys.address + path
        answer = await self._send(self.api.method, url, fields, headers, errand, DATA_SILENCE_SECONDS)
        return self.api.content(answer, False)

    async def _keep_pace(self) -> None:
        """Waits until one more request stays within the service's limit for a minute."""
        if len(self._sent_at) == self._sent_at.maxlen:
            await asyncio.sleep(self._sent_at[0] + 60 - time.monotonic())

    async def _send(
        self,
        method: str,
        url: str,
        fields: Mapping[str, str],
        headers: Mapping[str, str],
        errand: Errand,
        silence_seconds: float,
    ) -> ApiAnswer:
        self._sent_at.append(time.monotonic())
        form = None
        if method == "GET":
            url += f"?{urlencode(fields)}"
        else:
            form = fields
        self._network.require_open(self.api.title)
        async with self._network.request(
            method, url, headers=headers, form=form, silence_seconds=silence_seconds, errand=errand
        ) as response:
            text = await response.text(MAX_ANSWER_BYTES)
            if len(text) >= MAX_ANSWER_BYTES:
                raise NetworkError(f"{self.api.title}'s answer is over 50 MB, which is the limit.")
            pause = response.header("X-RateLimit-Reset") or response.header("Retry-After")
        return ApiAnswer(response.status, _json_or_none(text), _pause_seconds(pause))


def _json_or_none(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return None


def _pause_seconds(header: str) -> int | None:
    if not header.isdecimal() or len(header) > MOST_DIGITS_OF_A_PAUSE:
        return None
    return min(int(header), LONGEST_PAUSE_SECONDS)
