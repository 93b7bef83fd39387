"""What `net` hands back: enough to read a reply, and no way to make another request."""

from collections.abc import AsyncIterator

import httpx
from httpx_sse import EventSource


class Response:
    def __init__(self, response: httpx.Response) -> None:
        self._response = response
        self.status = response.status_code

    def header(self, name: str) -> str:
        return str(self._response.headers.get(name, ""))

    def blocks(self) -> AsyncIterator[bytes]:
        return self._response.aiter_bytes()

    async def text(self, max_bytes: int) -> str:
        """The start of the body; the rest is not read."""
        body = bytearray()
        async for block in self.blocks():
            body += block
            if len(body) >= max_bytes:
                break
        return body[:max_bytes].decode(errors="replace")

    async def events(self) -> AsyncIterator[str]:
        """The data of each server-sent event."""
        async for event in EventSource(self._response).aiter_sse():
            if event.data:
                yield event.data
