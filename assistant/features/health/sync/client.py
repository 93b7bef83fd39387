"""Requests to one service, with its tokens and at its pace."""

import asyncio
import time
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any
from urllib.parse import urlencode

import msgspec

from assistant.base.clock import now
from assistant.base.errors import NetworkError
from assistant.base.tasks import finish
from assistant.features.health.sync.api import ApiAnswer, HealthApi, RateLimited, TokenRefused, parsed
from assistant.privacy.net import Network
from assistant.privacy.outbound import Errand
from assistant.store.secrets import Secrets

MAX_ANSWER_BYTES, SILENCE_SECONDS, TOKEN_SECONDS = 50 * 10**6, 60, 20
RENEW_BEFORE_SECONDS = 120
LONGEST_WAIT_SECONDS, MOST_WAITS = 65, 3  # within a sync; for a longer wait, it ends
Token = Annotated[str, msgspec.Meta(pattern=r"^[!-~]+\Z", max_length=8000)]  # it goes into a header


class AccountKeys(msgspec.Struct, frozen=True):
    """One entry of the keyring, so that a crash leaves either both old tokens or both new ones."""

    client_id: str
    client_secret: str
    redirect: str
    address: str  # tokens go only to the server that gave them, whatever the settings say later
    access_token: str = ""
    refresh_token: str = ""
    expires_at: float = 0


class _Grant(msgspec.Struct):
    access_token: Token
    refresh_token: Token | None = None
    expires_in: float = 3600


class ApiClient:
    def __init__(self, service: HealthApi, network: Network, secrets: Secrets) -> None:
        self.api, self._network, self._secrets = service, network, secrets
        self._name = f"health-{service.name}"
        self._unsaved: AccountKeys | None = None  # the keyring failed after the old tokens had died
        self._keys: AccountKeys | None = None
        self._sent: deque[float] = deque(maxlen=service.per_minute)

    async def load(self) -> AccountKeys | None:
        """Another process may have renewed the tokens."""
        if self._unsaved:
            await self._save(self._unsaved)
        stored, self._keys = await self._secrets.read(self._name), None
        with suppress(msgspec.DecodeError):
            self._keys = msgspec.json.decode(stored or "", type=AccountKeys)
        return self._keys

    async def forget(self) -> None:
        self._keys = self._unsaved = None
        await self._secrets.set(self._name, None)

    async def _save(self, keys: AccountKeys) -> None:
        self._keys = self._unsaved = keys
        await self._secrets.set(self._name, msgspec.json.encode(keys).decode())
        self._unsaved = None

    async def sign_in(self, keys: AccountKeys, code: str) -> None:
        await self._obtain(
            keys, {"grant_type": "authorization_code", "code": code, "redirect_uri": keys.redirect}
        )

    async def _renew(self, keys: AccountKeys) -> None:
        await self._save(keys)  # the old tokens die with the request, so the keyring must be known to work
        form = {"grant_type": "refresh_token", "refresh_token": keys.refresh_token}
        await finish(
            asyncio.ensure_future(self._obtain(keys, form))
        )  # not even quitting may drop the new ones

    async def _obtain(self, keys: AccountKeys, form: Mapping[str, str]) -> None:
        service, own = self.api, {"client_id": keys.client_id, "client_secret": keys.client_secret}
        form = {**service.token_fields("refresh_token" in form), **form, **own}
        errand = Errand(f"Signing in to {service.title}")
        answer = await self._send("POST", keys.address + service.token_path, form, {}, errand, TOKEN_SECONDS)
        grant = parsed(service.title, service.content(answer, True), _Grant)
        await self._save(
            msgspec.structs.replace(
                keys,
                access_token=grant.access_token,
                refresh_token=grant.refresh_token or keys.refresh_token,
                expires_at=now().timestamp() + grant.expires_in,
            )
        )

    async def fetch(self, path: str, fields: Mapping[str, str]) -> Any:
        was_renewed, waits = False, 0
        while True:
            if (keys := self._keys) is None:
                raise TokenRefused(f"The keyring has no sign-in for {self.api.title}.")
            try:
                if not was_renewed and keys.expires_at - now().timestamp() < RENEW_BEFORE_SECONDS:
                    was_renewed = True
                    await self._renew(keys)
                    continue
                headers = {"Authorization": f"Bearer {keys.access_token}"}
                errand = Errand(f"Fetching from {self.api.title}")
                answer = await self._send(self.api.method, keys.address + path, fields, headers, errand)
                return self.api.content(answer, False)
            except TokenRefused:
                if was_renewed:
                    raise
                self._keys = msgspec.structs.replace(keys, expires_at=0)
            except RateLimited as limit:
                if limit.seconds > LONGEST_WAIT_SECONDS or (waits := waits + 1) > MOST_WAITS:
                    raise
                was_renewed &= keys.expires_at - now().timestamp() >= RENEW_BEFORE_SECONDS
                await asyncio.sleep(limit.seconds)

    async def _send(
        self,
        method: str,
        url: str,
        fields: Mapping[str, str],
        headers: Mapping[str, str],
        errand: Errand,
        silence_seconds: float = SILENCE_SECONDS,
    ) -> ApiAnswer:
        if headers and len(self._sent) == self._sent.maxlen:
            await asyncio.sleep(self._sent[0] + 60 - time.monotonic())
        self._sent.append(time.monotonic())
        url, form = (f"{url}?{urlencode(fields)}", None) if method == "GET" else (url, fields)
        self._network.require_open(self.api.title)
        async with self._network.request(
            method, url, headers=headers, form=form, silence_seconds=silence_seconds, errand=errand
        ) as response:
            if len(text := await response.text(MAX_ANSWER_BYTES)) >= MAX_ANSWER_BYTES:
                raise NetworkError(f"{self.api.title}'s answer is over 50 MB, which is the limit.")
            wait, body = response.header("X-RateLimit-Reset") or response.header("Retry-After"), None
        with suppress(msgspec.DecodeError, RecursionError):
            body = msgspec.json.decode(text)
        return ApiAnswer(
            response.status, body, min(int(wait), 86_400) if wait.isdecimal() and len(wait) < 20 else None
        )
