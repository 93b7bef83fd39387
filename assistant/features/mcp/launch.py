"""How one MCP server is started or reached, and whether those settings may hold a secret."""

import json
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import msgspec

from assistant.base.errors import Unavailable

_VARIABLE = re.compile(r"\$\{(?:env:)?(\w+)\}")
_HARMLESS_VALUE = re.compile(r"[a-zA-Z]{1,8}|\d{1,5}|~?/[\w ./-]*")  # a word, a small number or a path
_HINT_OF_A_SECRET = re.compile(
    r"key|token|secret|pass|pwd|pin\b|auth|bearer|://[^/]*@|\b(?:sk|pat|gh[pos])[-_]\w{10}", re.IGNORECASE
)
_SECRET_IN_ADDRESS = re.compile(r"[?@]|/[\w-]{20,}")  # a query, a login or a long token


class Launch(msgspec.Struct, omit_defaults=True):
    """A server's settings: either a program to start, or an address."""

    command: str = ""
    args: list[str | int | float] = []
    env: dict[str, str | int | float | bool] = {}
    cwd: str | None = None
    url: str = ""
    headers: dict[str, str] = {}

    @property
    def place(self) -> str:
        """The name of its program or its host."""
        return Path(self.command).name or urlsplit(self.url).hostname or ""

    @property
    def may_hold_secret(self) -> bool:
        """Whether the settings belong in the keyring rather than the database."""
        named_values = [*self.env.items(), *self.headers.items()]
        if any(_may_be_secret(name, str(value)) for name, value in named_values):
            return True
        if _SECRET_IN_ADDRESS.search(self.url):
            return True
        return any(_HINT_OF_A_SECRET.search(str(argument)) for argument in self.args)

    def filled_in(self) -> dict[str, Any]:
        """The settings as the client takes them, with each ${NAME} taken from the environment."""
        if self.url:
            return {
                "url": _fill_in(self.url),
                "headers": {name: _fill_in(value) for name, value in self.headers.items()},
            }
        return {
            "env": {name: _fill_in(value) for name, value in self.env.items()},
            "command": _fill_in(self.command),
            "args": [_fill_in(argument) for argument in self.args],
            "cwd": self.cwd or str(Path.home()),
        }


def _may_be_secret(name: str, value: str) -> bool:
    if _HARMLESS_VALUE.fullmatch(value) and not _HINT_OF_A_SECRET.search(name):
        return False
    written_out = _VARIABLE.sub("", value).strip()  # a reference to an environment variable is no secret
    return written_out not in ("", "Bearer")


def _fill_in(value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value)
    try:
        return _VARIABLE.sub(lambda variable: os.environ[variable[1]], text)
    except KeyError as missing:
        raise Unavailable(f"The environment variable {missing.args[0]} is not set.") from None
