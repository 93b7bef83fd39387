"""The `mcpServers` JSON that other programs use, as people paste it."""

import json
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import msgspec

from assistant.base.errors import InvalidInput, Unavailable

MAX_CONFIG = 200_000
MAX_SERVERS = 50
EXAMPLE = '{"mcpServers": {"notes": {"command": "npx", "args": ["-y", "notes-server"]}}}'
_VARIABLE = re.compile(r"\$\{(?:env:)?(\w+)\}")
_HARMLESS = re.compile(r"[a-zA-Z]{1,8}|\d{1,5}|~?/[\w ./-]*")  # a word, a small number or a path
_SECRET_ARGUMENT = re.compile(
    r"key|token|secret|pass|pwd|pin\b|auth|bearer|://[^/]*@|\b(?:sk|pat|gh[pos])[-_]\w{10}", re.IGNORECASE
)


class Launch(msgspec.Struct, omit_defaults=True):
    command: str = ""
    args: list[str | int | float] = []
    env: dict[str, str | int | float | bool] = {}
    cwd: str | None = None
    url: str = ""
    headers: dict[str, str] = {}

    @property
    def place(self) -> str:
        return Path(self.command).name or urlsplit(self.url).hostname or ""

    @property
    def may_hold_secret(self) -> bool:
        """A reference to an environment variable is none."""
        pairs = [(name, str(each)) for name, each in (*self.env.items(), *self.headers.items())]
        values = [
            each for name, each in pairs if _SECRET_ARGUMENT.search(name) or not _HARMLESS.fullmatch(each)
        ]
        if any(_VARIABLE.sub("", each).strip() not in ("", "Bearer") for each in values):
            return True
        return bool(
            re.search(r"[?@]|/[\w-]{20,}", self.url)
            or any(_SECRET_ARGUMENT.search(str(each)) for each in self.args)
        )

    def filled_in(self) -> dict[str, Any]:
        def fill(value: object) -> str:
            try:
                return _VARIABLE.sub(
                    lambda name: os.environ[name[1]], value if isinstance(value, str) else json.dumps(value)
                )
            except KeyError as missing:
                raise Unavailable(f"The environment variable {missing.args[0]} is not set.") from None

        if self.url:
            return {
                "url": fill(self.url),
                "headers": {name: fill(each) for name, each in self.headers.items()},
            }
        variables = {name: fill(each) for name, each in self.env.items()}
        return {
            "command": fill(self.command),
            "args": list(map(fill, self.args)),
            "env": variables,
            "cwd": self.cwd or str(Path.home()),
        }


def parse_servers(text: str) -> dict[str, Launch]:
    if len(text) > MAX_CONFIG:
        raise InvalidInput(f"This is too long: the limit is {MAX_CONFIG:,} characters.")
    text = re.sub(r"^```\w*|```$", "", text.strip().lstrip("\ufeff")).strip().rstrip(",")
    try:
        pasted = json.loads(
            f"{{{text}}}" if text.startswith('"') else text
        )  # a piece cut out of a larger file
    except (ValueError, RecursionError) as cause:
        where = (
            f"{cause.msg}, in line {cause.lineno}" if isinstance(cause, json.JSONDecodeError) else "too deep"
        )
        raise InvalidInput(f"This is not JSON ({where}). It should look like {EXAMPLE}") from None
    for wrapper in ("mcp", "mcpServers", "servers"):
        pasted = pasted.get(wrapper, pasted) if isinstance(pasted, dict) else pasted
    if not isinstance(pasted, dict) or not all(isinstance(each, dict) for each in pasted.values()):
        raise InvalidInput(f"Each server needs a name and its settings, as in {EXAMPLE}")
    servers = {name.strip(): _launch(name, each) for name, each in pasted.items() if not each.get("disabled")}
    if not 0 < len(servers) <= MAX_SERVERS:
        raise InvalidInput(f"Paste from 1 to {MAX_SERVERS} servers that are not disabled.")
    return servers


def _launch(name: str, given: dict[str, Any]) -> Launch:
    if not name.strip() or len(name) > 100 or not name.isprintable():
        raise InvalidInput("A server's name must be one line of up to 100 characters.")
    try:
        launch = msgspec.convert(
            given | {"url": given.get("url") or given.get("serverUrl") or given.get("httpUrl") or ""}, Launch
        )
    except msgspec.ValidationError as cause:
        raise InvalidInput(f"“{name}” cannot be read: {cause}.") from None
    if given.get("type") == "sse":
        raise InvalidInput(
            f"“{name}” uses the old SSE transport. Give its streamable HTTP address, often ending in /mcp."
        )
    if bool(launch.command) == bool(launch.url) or (
        launch.url and not re.match(r"https?://(?:[\w$]|\[[\da-f:]+\])", launch.url)
    ):
        raise InvalidInput(f"“{name}” needs either a command, or a url that starts with http:// or https://.")
    return launch
