"""Puts a model's tool calls together from the pieces and the places that servers send them in."""

import json
import re
import secrets
from dataclasses import dataclass
from typing import Any

import msgspec

MAX_ARGUMENTS = 100_000
MAX_NESTING = 32
ID_LENGTH = 9  # Mistral takes no other
_FENCE = re.compile(r"\A```\w*\s*|\s*```\Z")
_NAMED_CALL = re.compile(r"[`\[]?(\w+)`?(?:\(|(?::| with)? \{)")  # as in calculate(2 + 2)
_QUOTED_NAME = re.compile(r"\{'name': '(\w+)'")  # as Python would print a call
_TAGGED = re.compile(r"(?<!`)<tool_call>(?=\s*(?:[\[{]|\w+(?:\(|\Z)|\Z))(.*?)(</tool_call>|\Z)", re.DOTALL)


class Fragment(msgspec.Struct, frozen=True):
    """A piece of a tool call, as a server streams it. Any of its fields may be empty."""

    index: object
    id: str
    name: str
    arguments: str


@dataclass
class ModelCall:
    """A call of a tool as a model made it, with its arguments still as text."""

    name: str
    arguments: str = ""
    id: str = ""
    index: object = None
    echo: bool = False  # may be no call, but the last one's name once more

    def parsed(self) -> dict[str, Any] | None:
        """Returns the arguments, or None if they are no whole JSON object."""
        value = decoded(self.arguments.strip() or "{}")
        if isinstance(value, str):  # some encode them twice
            value = decoded(value)
        return value if isinstance(value, dict) else None


def decoded(text: str) -> object:
    """Reads JSON that a model wrote. It returns None for what is invalid, too long or too deeply nested."""
    if len(text) > MAX_ARGUMENTS:
        return None
    try:
        value = msgspec.json.decode(text)
    except (msgspec.MsgspecError, RecursionError):
        return None
    return None if _is_deeper(value, MAX_NESTING) else value


def _is_deeper(value: object, levels: int) -> bool:
    """Whether anything in the value lies inside that many lists or objects."""
    if levels == 0:
        return True
    if isinstance(value, dict):
        value = list(value.values())
    return isinstance(value, list) and any(_is_deeper(member, levels - 1) for member in value)


class CallCollector:
    """Joins the streamed fragments of a reply into calls.

    Servers differ: an index may be missing or always 0, an id missing or repeated, and the name sent with
    every piece.
    """

    def __init__(self) -> None:
        self._calls: list[ModelCall] = []

    def add(self, piece: Fragment) -> None:
        call = self._continued_by(piece)
        is_named_again = False
        if call and call.name and piece.name:
            has_other_id = bool(piece.id and call.id and piece.id != call.id)
            if piece.name != call.name or has_other_id:
                call = None
            elif call.arguments.strip() and call.parsed() is not None:  # that one is complete
                call = None
                is_named_again = True
        if call is None:
            call = ModelCall(piece.name, index=piece.index, echo=is_named_again)
            self._calls.append(call)
        if piece.arguments and call.arguments == "{}":  # a placeholder that came with the name
            call.arguments = ""
        call.name = call.name or piece.name
        call.id = call.id or piece.id
        call.arguments += piece.arguments

    def _continued_by(self, piece: Fragment) -> ModelCall | None:
        """Returns the call that the piece most likely belongs to, by its id and its index."""
        same_place = [call for call in self._calls if piece.index in (None, call.index)]
        same_id = [call for call in same_place if piece.id and call.id == piece.id]
        if candidates := same_id or same_place:
            return candidates[-1]
        if self._calls and not piece.name:
            return self._calls[-1]
        return None

    def finish(self, answer: str, reasoning: str, names: set[str]) -> list[ModelCall]:
        """Returns the streamed calls, or else those that the model wrote as text, each with its own id."""
        streamed = [call for call in self._calls if call.arguments or (call.name and not call.echo)]
        calls = streamed or _tagged(answer) or bare_calls(answer, names)
        if not calls and not answer.strip():  # beside an answer, a call in the reasoning was a mere thought
            calls = _tagged(reasoning)
        seen: set[str] = set()
        for call in calls:
            if not call.id or call.id in seen:
                call.id = secrets.token_hex(ID_LENGTH)[:ID_LENGTH]
            seen.add(call.id)
        return calls


def tags_outside_code(text: str) -> list[re.Match[str]]:
    """Finds the calls' tags that stand in no fenced block of code."""
    return [tag for tag in _TAGGED.finditer(text) if not is_in_code(tag)]


def is_in_code(match: re.Match[str]) -> bool:
    return match.string.count("```", 0, match.start()) % 2 == 1


def _tagged(text: str) -> list[ModelCall]:
    """Reads the calls that a model wrote between tags. One whose tag is never closed is unreadable."""
    return [_written(tag[1]) if tag[2] else _unreadable() for tag in tags_outside_code(text)]


def _unreadable() -> ModelCall:
    """Makes a call that cannot be parsed, so that the model is told that its call went wrong."""
    return ModelCall("", "{")


def bare_calls(text: str, names: set[str]) -> list[ModelCall]:
    """Reads a reply that is nothing but a call of an offered tool. Any form but JSON is unreadable."""
    text = _FENCE.sub("", text.strip())
    if (named := _NAMED_CALL.match(text)) and named[1] in names:
        return [ModelCall(named[1], "{")]
    if not text.startswith("{"):
        return []
    call = _written(text)
    if not call.name and (quoted := _QUOTED_NAME.match(text)):
        call.name = quoted[1]
    return [call] if call.name in names else []


def _written(text: str) -> ModelCall:
    call = decoded(text)
    if not isinstance(call, dict):
        return _unreadable()
    arguments = call.get("arguments", call.get("parameters", {}))
    return ModelCall(str(call.get("name", call.get("tool", ""))), json.dumps(arguments))
