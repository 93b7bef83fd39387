"""The official MCP client, in one worker for each server. The connection stays open between calls."""

import json
import os
import tempfile
from collections import deque
from collections.abc import Callable, Coroutine
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TextIO, cast

import httpx2  # noqa: TID251  (the app passes the privacy gate before each call of this worker)
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

from assistant.base.errors import Unavailable
from assistant.base.text import one_line

MAX_TOOLS = 500
MAX_RESULT = 100_000
_stack = ExitStack()
_portal = _stack.enter_context(start_blocking_portal())
_complaints = _stack.enter_context(tempfile.TemporaryFile("a+", errors="replace"))  # noqa: SIM115
_statuses: deque[int] = deque(maxlen=1)
_connected: list[Client] = []


async def _note_status(response: httpx2.Response) -> None:
    _statuses.append(response.status_code)


def _connect(launch: dict[str, Any], use_proxy: bool) -> Client:
    if "url" in launch:
        http = httpx2.AsyncClient(headers=launch["headers"], trust_env=use_proxy, timeout=None)
        http.event_hooks["response"].append(_note_status)
        transport = streamable_http_client(launch["url"], http_client=http)
    else:
        transport = stdio_client(StdioServerParameters(**launch), cast(TextIO, _complaints))
    return _stack.enter_context(_portal.wrap_async_context_manager(Client(transport)))


def _with_client(
    launch: dict[str, Any], use_proxy: bool, work: Callable[[Client], Coroutine[Any, Any, Any]]
) -> Any:
    try:
        if not _connected:
            _connected.append(_connect(launch, use_proxy))
        return _portal.call(work, _connected[0])
    except BaseException as error:  # a lost transport cancels the call
        raise Unavailable(_explained(error, launch)) from None


def _explained(error: BaseException, launch: dict[str, Any]) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, FileNotFoundError) and "command" in launch:
        missing = (
            f"program {launch['command']}" if Path(launch["cwd"]).is_dir() else f"folder {launch['cwd']}"
        )
        return f"The {missing} was not found."
    if _statuses and _statuses[-1] in (401, 403):
        return "It refused the request. Give it an Authorization header with a valid token."
    _complaints.seek(max(os.fstat(_complaints.fileno()).st_size - 2000, 0))
    last_words = _complaints.read().strip().splitlines()[-1:]
    text = ". ".join([str(error).rstrip(".") or "The connection was lost", *last_words])
    secrets = [*launch.get("env", {}).values(), *launch.get("headers", {}).values(), launch.get("url", "")]
    for secret in (word for each in secrets for word in each.split() if len(word) >= 8):
        text = text.replace(secret, "[hidden]")
    return one_line(text, 300)


def list_tools(launch: dict[str, Any], use_proxy: bool) -> list[dict[str, Any]]:
    async def work(client: Client) -> list[dict[str, Any]]:
        tools: list[dict[str, Any]] = []
        cursor = None
        while len(tools) < MAX_TOOLS:
            page = await client.list_tools(cursor=cursor)
            tools += [
                {"name": each.name, "description": each.description or "", "schema": each.input_schema}
                for each in page.tools
            ]
            if not (cursor := page.next_cursor):
                break
        return tools[:MAX_TOOLS]

    listed: list[dict[str, Any]] = _with_client(launch, use_proxy, work)
    return listed


def call_tool(launch: dict[str, Any], use_proxy: bool, name: str, args: dict[str, Any]) -> tuple[str, bool]:
    """The result as text, and whether it is an error."""
    result = _with_client(launch, use_proxy, lambda client: client.call_tool(name, args))
    parts = [
        getattr(getattr(each, "resource", each), "text", None) or f"[{each.type}]" for each in result.content
    ]
    text = "\n".join(parts) or (json.dumps(result.structured_content) if result.structured_content else "")
    return text[:MAX_RESULT], bool(result.is_error)
