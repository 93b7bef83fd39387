"""Reads the `mcpServers` JSON that other programs use, as people paste it."""

import json
import re
from typing import Any

import msgspec

from assistant.base.errors import InvalidInput
from assistant.features.mcp.launch import Launch

MAX_CONFIG = 200_000  # characters
MAX_SERVERS = 50
MAX_SERVER_NAME = 100
EXAMPLE = '{"mcpServers": {"notes": {"command": "npx", "args": ["-y", "notes-server"]}}}'
_WRAPPING_KEYS = ("mcp", "mcpServers", "servers")  # the outermost first
_CODE_FENCE = re.compile(r"^```\w*|```$")
_WEB_ADDRESS = re.compile(r"https?://(?:[\w$]|\[[\da-f:]+\])")


def parse_servers(text: str) -> dict[str, Launch]:
    """The settings of each server that is not disabled, by its name."""
    if len(text) > MAX_CONFIG:
        raise InvalidInput(f"This is too long: the limit is {MAX_CONFIG:,} characters.")
    servers = {}
    for name, settings in _unwrapped(_decoded(text)).items():
        if not settings.get("disabled"):
            servers[name.strip()] = _launch(name, settings)
    if not 0 < len(servers) <= MAX_SERVERS:
        raise InvalidInput(f"Paste from 1 to {MAX_SERVERS} servers that are not disabled.")
    return servers


def _decoded(text: str) -> object:
    text = text.strip().lstrip("\ufeff")
    text = _CODE_FENCE.sub("", text).strip().rstrip(",")
    if text.startswith('"'):  # a piece cut out of a larger file
        text = "{" + text + "}"
    try:
        return json.loads(text)
    except json.JSONDecodeError as cause:
        fault = f"{cause.msg}, in line {cause.lineno}"
    except (ValueError, RecursionError):
        fault = "too deep"
    raise InvalidInput(f"This is not JSON ({fault}). It should look like {EXAMPLE}")


def _unwrapped(pasted: object) -> dict[str, dict[str, Any]]:
    for key in _WRAPPING_KEYS:
        if isinstance(pasted, dict) and key in pasted:
            pasted = pasted[key]
    if not isinstance(pasted, dict) or not all(isinstance(settings, dict) for settings in pasted.values()):
        raise InvalidInput(f"Each server needs a name and its settings, as in {EXAMPLE}")
    return pasted


def _launch(name: str, settings: dict[str, Any]) -> Launch:
    if not name.strip() or len(name) > MAX_SERVER_NAME or not name.isprintable():
        raise InvalidInput(f"A server's name must be one line of up to {MAX_SERVER_NAME} characters.")
    url = settings.get("url") or settings.get("serverUrl") or settings.get("httpUrl") or ""
    try:
        launch = msgspec.convert(settings | {"url": url}, Launch)
    except msgspec.ValidationError as cause:
        raise InvalidInput(f"“{name}” cannot be read: {cause}.") from None
    if settings.get("type") == "sse":
        raise InvalidInput(
            f"“{name}” uses the old SSE transport. Give its streamable HTTP address, often ending in /mcp."
        )
    is_program = launch.command and not launch.url
    is_address = _WEB_ADDRESS.match(launch.url) and not launch.command
    if not (is_program or is_address):
        raise InvalidInput(f"“{name}” needs either a command, or a url that starts with http:// or https://.")
    return launch
