"""The browser's part of signing in: it comes back to a port of ours, or the user pastes where it ended."""

import asyncio
import secrets
import string
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from urllib.parse import parse_qs, urlencode, urlsplit

from assistant.base.errors import InvalidInput, Refused
from assistant.base.text import one_line
from assistant.features.health.sync.api import HealthApi
from assistant.features.health.sync.client import AccountKeys
from assistant.privacy.addresses import is_loopback

DEFAULT_REDIRECT = "http://localhost:8765/callback"
STATE_LENGTH = 8  # WHOOP takes no other
MINUTES_TO_SIGN_IN = 10
REQUEST_SECONDS = 10
_RESPONSE_HEAD = "HTTP/1.1 200 OK\r\nContent-Type: text/plain; charset=utf-8\r\nConnection: close\r\n\r\n"


class Consent:
    """One attempt to sign in. The user opens `address`, and the browser's return gives the `code`."""

    def __init__(self, api: HealthApi, keys: AccountKeys) -> None:
        self.api = api
        self.keys = keys
        self._state = _random_state()
        self._returned: asyncio.Future[dict[str, str]] = asyncio.get_running_loop().create_future()

    @property
    def address(self) -> str:
        """The page on which the user allows the access."""
        is_stand_in = self.keys.address != self.api.address
        origin = self.keys.address if is_stand_in else self.api.consent_address
        query = {
            "response_type": "code",
            "client_id": self.keys.client_id,
            "redirect_uri": self.keys.redirect,
            "scope": self.api.scope,
            "state": self._state,
        }
        return f"{origin}{self.api.consent_path}?{urlencode(query)}"

    def finish_with(self, address: str) -> None:
        """Takes the address at which the browser ended. Raises InvalidInput unless it is this attempt's."""
        query = _query_of(address)
        if "code" not in query and "error" not in query:
            raise InvalidInput(
                "That address has no code in it. Paste the whole one at which the browser ended."
            )
        if query.get("state") != self._state:
            raise InvalidInput("That address is from another attempt. Sign in again with the new link.")
        if not self._returned.done():
            self._returned.set_result(query)

    async def code(self) -> str:
        """Waits for the browser's return, and gives the code that is exchanged for tokens."""
        try:
            async with asyncio.timeout(MINUTES_TO_SIGN_IN * 60):
                query = await self._returned
        except TimeoutError:
            raise Refused(f"Nobody signed in within {MINUTES_TO_SIGN_IN} minutes.") from None
        if "code" not in query:
            raise Refused(f"{self.api.title} gave no access: {one_line(query['error'], 80)}.")
        return query["code"]

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        """Answers at the redirect address meanwhile, if that is on this machine."""
        server = await self._start_server()
        try:
            yield
        finally:
            if server:
                server.close()

    async def _start_server(self) -> asyncio.Server | None:
        redirect = urlsplit(self.keys.redirect)
        with suppress(OSError, ValueError):  # pasting still works
            if redirect.scheme == "http" and is_loopback(self.keys.redirect):
                host = "::1" if redirect.hostname == "::1" else "127.0.0.1"
                return await asyncio.start_server(self._answer_browser, host, redirect.port or 80)
        return None

    async def _answer_browser(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, EOFError, IndexError, asyncio.LimitOverrunError, asyncio.CancelledError):
            async with asyncio.timeout(REQUEST_SECONDS):
                request = await reader.readuntil(b"\r\n\r\n")
            path = request.decode("latin-1").split(" ")[1]  # as in "GET /callback?code=… HTTP/1.1"
            try:
                self.finish_with(path)
                text = "You can close this tab, and go back to Assistant."
            except InvalidInput as error:
                text = str(error)
            writer.write((_RESPONSE_HEAD + text).encode())
            await writer.drain()
        writer.close()


def _random_state() -> str:
    alphabet = string.ascii_letters + string.digits
    return "".join(secrets.choice(alphabet) for _ in range(STATE_LENGTH))


def _query_of(address: str) -> dict[str, str]:
    """The first value of each field. It takes any text, since the user may paste anything."""
    _, _, after_path = address.strip().partition("?")
    query, _, _ = after_path.partition("#")
    return {name: values[0] for name, values in parse_qs(query).items()}
