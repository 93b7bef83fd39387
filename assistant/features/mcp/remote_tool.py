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

CALL_SECONDS = 60
MAX_DESCRIPTION = 1000
_WRITTEN_AS_JSON = ("integer", "number", "boolean")
MAX_NAME = 64  # as the chat protocol allows


def tool_name(server: str, name: str, *, distinct: bool = False) -> str:
    """The two underscores keep it apart from every built-in tool."""
    plain = re.sub(r"[^a-z0-9_-]", "_", f"{server}__{name}".lower())
    if len(plain) <= MAX_NAME and not distinct:
        return plain
    return f"{plain[: MAX_NAME - 9]}_{zlib.crc32(f'{server}/{name}'.encode()):08x}"


def _tidied(args: Arguments, schema: dict[str, Any]) -> Arguments:
    """Models send null for "not given", and numbers as text."""
    tidy = {
        name: each for name, each in args.items() if each is not None or name in schema.get("required", ())
    }
    for name, value in tidy.items():
        declared = schema["properties"].get(name)
        if isinstance(value, str) and isinstance(declared, dict) and declared.get("type") in _WRITTEN_AS_JSON:
            with contextlib.suppress(msgspec.DecodeError):
                tidy[name] = msgspec.json.decode(value)
    return tidy


class RemoteTool(Tool):
    """What a server says of its own tools is not trusted: each counts as one that changes things."""

    def __init__(
        self, name: str, server: str, listed: dict[str, Any], call: Callable[[str, Arguments], Awaitable[Any]]
    ) -> None:
        words = re.sub(r"[_-]+|(?<=[a-z])(?=[A-Z])", " ", listed["name"])
        cues = " ".join(
            [server, *words.split()[1:]] if " " in words else [server, words]
        )  # not the verb, which is common
        traits = Traits(
            one_line(words, 60).capitalize(),
            "plug",
            default=Policy.ASK,
            changes=True,
            outside_text=True,
            cues=cues,
            seconds=CALL_SECONDS,
        )
        super().__init__(name, one_line(listed["description"] or words, MAX_DESCRIPTION), traits, server)
        self._listed, self._call = listed, call

    @property
    def schema(self) -> dict[str, Any]:
        return {"properties": {}, **self._listed["schema"]}

    def check(self, args: Arguments) -> Arguments:
        from jsonschema import Draft202012Validator, exceptions, validators
        from referencing import Registry

        try:
            args = _tidied(args, self.schema)
            # With an empty registry, a reference in the schema is never fetched.
            validator = validators.validator_for(self.schema, Draft202012Validator)(
                self.schema, registry=Registry()
            )
            fault = exceptions.best_match(validator.iter_errors(args))
        except Exception as cause:  # a faulty schema can fail in any way
            raise Unavailable(
                f"{self.group} describes this tool's arguments in a way that cannot be checked."
            ) from cause
        if fault:
            raise InvalidInput(
                f"{self.traits.title} cannot take these arguments: {one_line(fault.message, 200)}."
            )
        return args

    def describe(self, args: Arguments) -> tuple[str, str]:
        lines = [f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in args.items()]
        return f"{self.traits.title}, with {self.group}", "\n".join(lines)

    async def run(self, args: Arguments) -> Done:
        text, failed = await self._call(self._listed["name"], args)
        return Done(
            f"{self.group} {'reported an error' if failed else 'answered'}{':' if text else '.'}",
            text,
            failed=failed,
        )
