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
STATE_LENGTH, MINUTES = 8, 10  # WHOOP takes no other length


class Consent:
    def __init__(self, service: HealthApi, keys: AccountKeys) -> None:
        self.api, self.keys = service, keys
        self._state = "".join(
            secrets.choice(string.ascii_letters + string.digits) for _ in range(STATE_LENGTH)
        )
        self._result: asyncio.Future[dict[str, str]] = asyncio.get_running_loop().create_future()
        self.is_listening = False
        query = {"response_type": "code", "client_id": keys.client_id, "redirect_uri": keys.redirect}
        query |= {"scope": service.scope, "state": self._state}
        origin = service.consent_address if keys.address == service.address else keys.address
        self.address = f"{origin}{service.consent_path}?{urlencode(query)}"

    def finish_with(self, address: str) -> None:
        query = {
            name: values[0]
            for name, values in parse_qs(address.strip().partition("?")[2].partition("#")[0]).items()
        }
        if not query.keys() & {"code", "error"}:
            raise InvalidInput(
                "That address has no code in it. Paste the whole one at which the browser ended."
            )
        if query.get("state") != self._state:
            raise InvalidInput("That address is from another attempt. Sign in again with the new link.")
        if not self._result.done():
            self._result.set_result(query)

    async def code(self) -> str:
        try:
            async with asyncio.timeout(MINUTES * 60):
                query = await self._result
        except TimeoutError:
            raise Refused(f"Nobody signed in within {MINUTES} minutes.") from None
        if "code" not in query:
            raise Refused(f"{self.api.title} gave no access: {one_line(query['error'], 80)}.")
        return query["code"]

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        parts, server = urlsplit(self.keys.redirect), None
        with suppress(OSError, ValueError):  # pasting still works
            if parts.scheme == "http" and is_loopback(self.keys.redirect):
                host = "::1" if parts.hostname == "::1" else "127.0.0.1"
                server = await asyncio.start_server(self._answer, host, parts.port or 80)
        self.is_listening = server is not None
        try:
            yield
        finally:
            if server:
                server.close()

    async def _answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, EOFError, IndexError, asyncio.LimitOverrunError, asyncio.CancelledError):
            async with asyncio.timeout(10):
                target = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").split(" ")[1]
            try:
                self.finish_with(target)
                text = "You can close this tab, and go back to Assistant."
            except InvalidInput as error:
                text = str(error)
            head = "HTTP/1.1 200 OK\r\nContent-Type: text/plain; charset=utf-8\r\nConnection: close\r\n\r\n"
            writer.write((head + text).encode())
            await writer.drain()
        writer.close()
