"""Talking to MCP servers. Each starts when it is asked for something, and exits when it is idle."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

import msgspec

from assistant.base.categories import Category
from assistant.base.errors import AssistantError, Unavailable
from assistant.base.events import Events
from assistant.core.tools.tool import Arguments
from assistant.features.mcp.tables import ToolListing
from assistant.features.mcp.tools import CALL_SECONDS
from assistant.inference.worker import Worker
from assistant.privacy.addresses import host_of, is_loopback
from assistant.privacy.manager import PRIVACY_MODE
from assistant.privacy.net import Network
from assistant.privacy.outbound import Errand
from assistant.store.settings import SettingChanged

if TYPE_CHECKING:
    from assistant.features.mcp.launch import Launch

LIST_SECONDS = 90  # a first start may download the server
_CLIENT = "assistant.features.mcp.client"


class McpConnections:
    """Keeps a worker process for each server, and takes every request to it through the privacy gate."""

    def __init__(self, network: Network, events: Events, new_worker: Callable[[], Worker]) -> None:
        self._network = network
        self._new_worker = new_worker
        self._workers: dict[str, Worker] = {}  # by the server's name
        events.subscribe(self._on_event)

    def require_open(self, server: str, launch: "Launch") -> None:
        """Raises if the gate would refuse a request to this server now."""
        if not is_loopback(launch.url):
            self._network.require_open(server)

    async def list_tools(self, server: str, launch: "Launch") -> list[ToolListing]:
        listings: list[ToolListing] = await self._ask(server, launch, "list_tools", LIST_SECONDS, {})
        return listings

    async def call_tool(self, server: str, launch: "Launch", name: str, args: Arguments) -> tuple[str, bool]:
        """Returns the result as text, and whether the server calls it an error."""
        request = {"name": name, "args": args}
        seconds = CALL_SECONDS + 1  # the executor's own limit ends the call first
        text, is_error = await self._ask(server, launch, "call_tool", seconds, request)
        return text, is_error

    def stop(self, server: str) -> None:
        """Ends the server's connection, if it has one. The next request starts afresh."""
        if server in self._workers:
            self._workers[server].dismiss()

    async def close(self) -> None:
        await asyncio.gather(*(worker.close() for worker in self._workers.values()))

    def _on_event(self, event: object) -> None:
        if event == SettingChanged(PRIVACY_MODE):
            for worker in self._workers.values():
                worker.stop()

    async def _ask(
        self, server: str, launch: "Launch", function: str, seconds: float, request: Arguments
    ) -> Any:
        filled_in = launch.filled_in()
        url = filled_in.get("url", "")
        if server not in self._workers:
            self._workers[server] = self._new_worker()
            self._workers[server].last_call = f"{_CLIENT}:close"
        worker = self._workers[server]
        with self._gate(server, url, request):
            try:
                return await worker.call(
                    f"{_CLIENT}:{function}",
                    seconds,
                    launch=filled_in,
                    use_proxy=not is_loopback(url),
                    **request,
                )
            except AssistantError as cause:
                self.stop(server)
                raise Unavailable(f"The server “{server}” failed. {cause}") from cause

    def _gate(self, server: str, url: str, request: Arguments) -> AbstractContextManager[object]:
        """A program on this machine may send anything anywhere, so a request to it counts as leaving."""
        if is_loopback(url):
            return nullcontext()
        if request:
            errand = Errand("Calling an MCP tool", frozenset({Category.CHATS}))
        else:
            errand = Errand("Listing MCP tools")
        host = host_of(url) or "a program on this machine"
        sent = msgspec.json.encode(request)
        return self._network.leaving_for(f"{server} ({host})", errand, len(sent), sent.decode())
