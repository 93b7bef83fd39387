"""The official MCP client, in one worker for each server. The connection stays open between calls."""

import json
import os
import ssl
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from http import HTTPStatus
from pathlib import Path
from typing import Any, TextIO, TypeVar, cast

import httpx2  # noqa: TID251  (the app passes the privacy gate before each call of this worker)
import truststore
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError, MCPError

from assistant.base.errors import Unavailable
from assistant.base.text import one_line

T = TypeVar("T")
MAX_TOOLS = 500
MAX_RESULT = 100_000  # characters
MAX_EXPLANATION = 300
LAST_WORDS_BYTES = 2000  # of a program's standard error
SHORTEST_SECRET = 8
_REFUSALS = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)


def list_tools(launch: dict[str, Any], use_proxy: bool) -> list[dict[str, Any]]:
    """The name, description and schema of each of the server's tools."""
    return _connection.run(launch, use_proxy, _list_all_pages)


def call_tool(launch: dict[str, Any], use_proxy: bool, name: str, args: dict[str, Any]) -> tuple[str, bool]:
    """Calls a tool, and returns its result as text and whether that is an error."""
    result = _connection.run(launch, use_proxy, lambda client: client.call_tool(name, args))
    text = "\n".join(_text_of(part) for part in result.content)
    if not text and result.structured_content:
        text = json.dumps(result.structured_content)
    return text[:MAX_RESULT], bool(result.is_error)


def close() -> None:
    _connection.close()


async def _list_all_pages(client: Client) -> list[dict[str, Any]]:
    tools: list[dict[str, Any]] = []
    cursor = None
    while len(tools) < MAX_TOOLS:
        page = await client.list_tools(cursor=cursor)
        for tool in page.tools:
            tools.append(
                {"name": tool.name, "description": tool.description or "", "schema": tool.input_schema}
            )
        cursor = page.next_cursor
        if not cursor:
            break
    return tools[:MAX_TOOLS]


def _text_of(part: Any) -> str:
    """The text of one part of a result, or only its kind where it has none, as with a picture."""
    holder = getattr(part, "resource", part)
    return getattr(holder, "text", None) or f"[{part.type}]"


def _without_secrets(text: str, launch: dict[str, Any]) -> str:
    values = [*launch.get("env", {}).values(), *launch.get("headers", {}).values(), launch.get("url", "")]
    for word in " ".join(values).split():
        if len(word) >= SHORTEST_SECRET:
            text = text.replace(word, "[hidden]")
    return text


def _first_cause(error: BaseException) -> BaseException:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error


class _ServerConnection:
    """This process's one connection. It is made by the first request, and lasts until the process exits."""

    def __init__(self) -> None:
        self._stack = ExitStack()
        self._portal = self._stack.enter_context(start_blocking_portal())
        self._stderr = tempfile.TemporaryFile("a+", errors="replace")  # noqa: SIM115  (open until the exit)
        self._last_status: int | None = None
        self._client: Client | None = None
        self._is_on_this_machine = False

    def run(self, launch: dict[str, Any], use_proxy: bool, work: Callable[[Client], Awaitable[T]]) -> T:
        """Does `work` with the client, and turns any failure into a sentence for the user."""
        try:
            if self._client is None:
                self._client = self._connect(launch, use_proxy)
            return self._portal.call(work, self._client)
        except BaseException as error:  # a lost transport cancels the call
            raise Unavailable(self._explained(error, launch)) from None

    def close(self) -> None:
        """Closes a program's input and gives it a moment to end, or ends a session on this machine."""
        if self._is_on_this_machine:  # to end one elsewhere would be a request that no gate has passed
            self._stack.close()

    def _connect(self, launch: dict[str, Any], use_proxy: bool) -> Client:
        """The older handshake comes first: servers on early SDKs die of the newer one's first request."""
        self._is_on_this_machine = "command" in launch or not use_proxy
        try:
            return self._connect_by("legacy", launch, use_proxy)
        except Exception as error:
            cause = _first_cause(error)
            if isinstance(cause, ConnectionClosedError) or not isinstance(cause, MCPError):
                raise
        return self._connect_by("auto", launch, use_proxy)

    def _connect_by(self, mode: str, launch: dict[str, Any], use_proxy: bool) -> Client:
        if "url" in launch:
            trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            http = httpx2.AsyncClient(
                headers=launch["headers"], verify=trust, trust_env=use_proxy, timeout=None
            )
            http.event_hooks["response"].append(self._note_status)
            transport = streamable_http_client(launch["url"], http_client=http)
        else:
            transport = stdio_client(StdioServerParameters(**launch), cast(TextIO, self._stderr))
        return self._stack.enter_context(
            self._portal.wrap_async_context_manager(Client(transport, mode=mode))
        )

    async def _note_status(self, response: httpx2.Response) -> None:
        self._last_status = response.status_code

    def _explained(self, error: BaseException, launch: dict[str, Any]) -> str:
        error = _first_cause(error)
        if isinstance(error, FileNotFoundError) and "command" in launch:
            if Path(launch["cwd"]).is_dir():
                return f"The program {launch['command']} was not found."
            return f"The folder {launch['cwd']} was not found."
        if self._last_status in _REFUSALS:
            return "It refused the request. Give it an Authorization header with a valid token."
        text = str(error).rstrip(".") or "The connection was lost"
        if last_words := self._last_line_of_stderr():
            text = f"{text}. {last_words}"
        return one_line(_without_secrets(text, launch), MAX_EXPLANATION)

    def _last_line_of_stderr(self) -> str:
        size = os.fstat(self._stderr.fileno()).st_size
        self._stderr.seek(max(size - LAST_WORDS_BYTES, 0))
        lines = self._stderr.read().strip().splitlines()
        return lines[-1] if lines else ""


_connection = _ServerConnection()
