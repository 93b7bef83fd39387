"""A tool of an MCP server, as the executor and a model see it."""

import contextlib
import json
import re
import zlib
from collections.abc import Awaitable, Callable
from typing import Any

import msgspec

from assistant.base.errors import InvalidInput, Unavailable
from assistant.base.text import one_line
from assistant.core.tools.tool import Arguments, Done, Policy, Tool, Traits
from assistant.features.mcp.tables import ToolListing

CALL_SECONDS = 60
MAX_NAME = 64  # as the chat protocol allows
MAX_TITLE = 60
MAX_DESCRIPTION = 1000
MAX_FAULT = 200
_WRITTEN_AS_JSON = ("integer", "number", "boolean")

# Given the server's name for a tool, and the arguments. Returns the result, and whether that is an error.
CallServer = Callable[[str, Arguments], Awaitable[tuple[str, bool]]]


def tool_name(server: str, name: str) -> str:
    """The name under which the executor knows a server's tool."""
    joined = _joined(server, name)
    return joined if len(joined) <= MAX_NAME else distinct_tool_name(server, name)


def distinct_tool_name(server: str, name: str) -> str:
    """A name that ends in a checksum, for a tool whose usual name is too long or taken."""
    checksum = zlib.crc32(f"{server}/{name}".encode())
    ending = f"_{checksum:08x}"
    return _joined(server, name)[: MAX_NAME - len(ending)] + ending


def _joined(server: str, name: str) -> str:
    """The two underscores keep the name apart from every built-in tool's."""
    return re.sub(r"[^a-z0-9_-]", "_", f"{server}__{name}".lower())


class RemoteTool(Tool):
    """A tool that runs on a server.

    What a server says of its own tools is not trusted: each counts as one that changes things.
    """

    def __init__(self, name: str, server: str, listing: ToolListing, call_server: CallServer) -> None:
        in_words = re.sub(r"[_-]+|(?<=[a-z])(?=[A-Z])", " ", listing["name"])
        traits = Traits(
            one_line(in_words, MAX_TITLE).capitalize(),
            "plug",
            default=Policy.ASK,
            changes=True,
            outside_text=True,
            cues=_cues(server, in_words),
            seconds=CALL_SECONDS,
        )
        description = one_line(listing["description"] or in_words, MAX_DESCRIPTION)
        super().__init__(name, description, traits, server)
        self._listing = listing
        self._call_server = call_server

    @property
    def schema(self) -> dict[str, Any]:
        return {"properties": {}, **self._listing["schema"]}

    def check(self, args: Arguments) -> Arguments:
        from jsonschema import Draft202012Validator, exceptions, validators
        from referencing import Registry

        try:
            args = _tidied(args, self.schema)
            validator_class = validators.validator_for(self.schema, Draft202012Validator)
            # With an empty registry, a reference in the schema is never fetched.
            validator = validator_class(self.schema, registry=Registry())
            fault = exceptions.best_match(validator.iter_errors(args))
        except Exception as cause:  # a faulty schema can fail in any way
            raise Unavailable(
                f"{self.group} describes this tool's arguments in a way that cannot be checked."
            ) from cause
        if fault:
            why = one_line(fault.message, MAX_FAULT)
            raise InvalidInput(f"{self.traits.title} cannot take these arguments: {why}.")
        return args

    def describe(self, args: Arguments) -> tuple[str, str]:
        lines = [f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in args.items()]
        return f"{self.traits.title}, with {self.group}", "\n".join(lines)

    async def run(self, args: Arguments) -> Done:
        text, is_error = await self._call_server(self._listing["name"], args)
        verb = "reported an error" if is_error else "answered"
        mark = ":" if text else "."
        return Done(f"{self.group} {verb}{mark}", text, failed=is_error)


def _cues(server: str, name_in_words: str) -> str:
    """The words of a request that suggest this tool. A leading verb is too common to be one."""
    if " " not in name_in_words:
        return f"{server} {name_in_words}"
    after_the_verb = name_in_words.split()[1:]
    return " ".join([server, *after_the_verb])


def _tidied(args: Arguments, schema: dict[str, Any]) -> Arguments:
    """Mends two habits of models: they send null for "not given", and numbers as text."""
    tidy = {}
    for name, value in args.items():
        if value is None and name not in schema.get("required", ()):
            continue
        tidy[name] = value
        declared = schema["properties"].get(name)
        if isinstance(value, str) and isinstance(declared, dict) and declared.get("type") in _WRITTEN_AS_JSON:
            with contextlib.suppress(msgspec.DecodeError):
                tidy[name] = msgspec.json.decode(value)
    return tidy
