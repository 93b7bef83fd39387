"""Offers tools to a model: natively, or as a schema that its reply must follow if it cannot call any."""

import json
from collections.abc import Sequence
from enum import Enum
from typing import Any, TypedDict

from assistant.core.llm.calls import ModelCall, decoded
from assistant.core.llm.prompt import Message
from assistant.core.tools.tool import Tool

NO_TOOL = "none"
CHOICE_TOKENS = 400
LONGEST_CALL_TOKENS = 1000


class Calling(Enum):
    """Whether a model that is offered tools is to call one. The values are the protocol's."""

    MAY = "auto"
    MUST = "required"
    MUST_NOT = "none"  # the tools stay in the prompt, so that a server's cache of it holds


class Function(TypedDict):
    """A tool, as a model is told of it."""

    name: str
    description: str
    parameters: dict[str, Any]


# Left free, a small model often says that it cannot help, or that it has. So it must call something, and one
# of these stands for no tool. It takes the first more readily, which suits tools that change something.
_NO_ARGUMENTS = {"type": "object", "properties": {}}
_EASY_WAY_OUT = Function(
    name="small_talk",
    description="For general knowledge and small talk only. It cannot see or change anything of the user.",
    parameters=_NO_ARGUMENTS,
)
_LAST_WAY_OUT = Function(
    name="none_of_these",
    description="Only if none of the other functions could help at all.",
    parameters=_NO_ARGUMENTS,
)
WAYS_OUT = (_EASY_WAY_OUT["name"], _LAST_WAY_OUT["name"])


def way_out(tools: Sequence[Tool]) -> Function:
    return _EASY_WAY_OUT if any(tool.traits.changes for tool in tools) else _LAST_WAY_OUT


def function_of(tool: Tool, request: str) -> Function:
    return Function(name=tool.name, description=tool.description, parameters=tool.schema_for(request))


def native_options(functions: Sequence[Function], calling: Calling) -> dict[str, object]:
    """Returns the request's options that offer the tools to a model that can call them."""
    if not functions:
        return {}
    options: dict[str, object] = {"tools": [{"type": "function", "function": each} for each in functions]}
    if calling is not Calling.MAY:
        options["tool_choice"] = calling.value
    return options


def native_exchange(
    said: str, reasoning_details: Sequence[dict[str, Any]], made: Sequence[ModelCall], told: Sequence[str]
) -> list[Message]:
    """Writes a round of native calls as messages: the model's reply, and then each call's result."""
    calls = []
    replies = []
    for call, result in zip(made, told, strict=True):
        # Arguments that were no JSON go back as none: a server would refuse the whole request over them.
        function = {"name": call.name or "unknown", "arguments": json.dumps(call.parsed() or {})}
        calls.append({"id": call.id, "type": "function", "function": function})
        replies.append({"role": "tool", "tool_call_id": call.id, "content": result})
    reply: Message = {"role": "assistant", "content": said, "tool_calls": calls}
    if reasoning_details:  # Gemini refuses the results without the signature in them
        reply["reasoning_details"] = _joined(reasoning_details)
    return [reply, *replies]


def _joined(pieces: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """A text or a summary streams in pieces, of which the last may hold its signature."""
    blocks: list[dict[str, Any]] = []
    for piece in pieces:
        field = {"reasoning.text": "text", "reasoning.summary": "summary"}.get(str(piece.get("type")))
        last = blocks[-1] if blocks else {}
        if field and all(last.get(key) == piece.get(key) for key in ("type", "index")):
            words = f"{last.get(field) or ''}{piece.get(field) or ''}"
            last |= {key: value for key, value in piece.items() if value} | {field: words}
        else:
            blocks.append(dict(piece))
    return blocks


def choice_instructions(functions: Sequence[Function]) -> str:
    """Tells a model that cannot call tools to pick one of these, as JSON."""
    lines = ["Pick the tool that does what the user asks, and give its arguments, as JSON. The tools:"]
    for function in functions:
        parameters = ", ".join(function["parameters"].get("properties", ()))
        lines.append(f"- {function['name']}({parameters}): {function['description']}")
    lines.append(f"- {NO_TOOL}(): Nothing is left to do but to answer in words.")
    return "\n".join(lines)


def choice_options(functions: Sequence[Function], *, may_decline: bool) -> dict[str, object]:
    """Returns the request's options that hold the reply to one choice of a tool, with its arguments."""
    choices = [_choice_schema(function["name"], function["parameters"]) for function in functions]
    if may_decline:
        no_arguments = {"type": "object", "properties": {}, "additionalProperties": False}
        choices.append(_choice_schema(NO_TOOL, no_arguments))
    named = {"name": "tool_call", "schema": {"anyOf": choices}}
    return {"response_format": {"type": "json_schema", "json_schema": named}, "max_tokens": CHOICE_TOKENS}


def _choice_schema(name: str, arguments: object) -> object:
    return {
        "type": "object",
        "properties": {"tool": {"const": name}, "arguments": _without_lengths(arguments)},
        "required": ["tool", "arguments"],
        "additionalProperties": False,
    }


def _without_lengths(schema: object) -> object:
    """Drops the limits of length. llama.cpp refuses a long repetition, and the executor checks them."""
    if not isinstance(schema, dict):
        return schema
    return {
        key: _without_lengths(value) for key, value in schema.items() if key not in ("maxLength", "maxItems")
    }


def chosen_call(reply: str) -> list[ModelCall]:
    """Reads the model's choice: one call, or none if it declined or wrote something else."""
    choice = decoded(reply)
    if not isinstance(choice, dict) or choice.get("tool", NO_TOOL) == NO_TOOL:
        return []
    return [ModelCall(str(choice["tool"]), json.dumps(choice.get("arguments", {})))]


def plain_exchange(made: Sequence[ModelCall], results: Sequence[str]) -> list[Message]:
    """Writes a round of calls as ordinary messages, for a model that cannot call tools.

    The calls stand in the user's message: a model imitates what stands in its own.
    """
    lines = [f"[{call.name} {call.arguments}: {result}]" for call, result in zip(made, results, strict=True)]
    return [
        {"role": "assistant", "content": "One moment."},
        {"role": "user", "content": "\n".join([*lines, "Tell me briefly what came of my request."])},
    ]
