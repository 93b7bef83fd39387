"""What `net` hands back: enough to read a reply, and no way to make another request."""

from collections.abc import AsyncIterator

import httpx
from httpx_sse import EventSource

from assistant.base.errors import NetworkError
from assistant.base.text import size_text


class Response:
    """The status, headers and body of a reply."""

    def __init__(self, response: httpx.Response) -> None:
        self._response = response
        self.status = response.status_code
        self.url = str(response.url)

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

    async def whole(self, max_bytes: int) -> bytes:
        """The unpacked body, up to the limit. What is packed twice could fill the memory in one block."""
        body = bytearray()
        if "," in self.header("Content-Encoding"):
            raise NetworkError("The answer is compressed more than once, and was not unpacked.")
        async for block in self.blocks():
            body += block
            if len(body) > max_bytes:
                raise NetworkError(f"The answer is over {size_text(max_bytes)}, which is the limit.")
        return bytes(body)

    async def events(self) -> AsyncIterator[str]:
        """The data of each server-sent event."""
        async for event in EventSource(self._response).aiter_sse():
            if event.data:
                yield event.data
