"""Offers tools to a model: natively, or as a schema that its reply must follow if it cannot call any."""

import json
from collections.abc import Sequence

from assistant.core.llm.calls import ModelCall, decoded
from assistant.core.llm.prompt import Message
from assistant.core.tools.tool import Tool

NO_TOOL = "none"
CHOICE_TOKENS = 400


def native_options(tools: Sequence[Tool]) -> dict[str, object]:
    """Returns the request's options that offer the tools to a model that can call them."""
    if not tools:
        return {}
    functions = [
        {"name": tool.name, "description": tool.description, "parameters": tool.schema} for tool in tools
    ]
    return {"tools": [{"type": "function", "function": function} for function in functions]}


def native_exchange(said: str, made: Sequence[ModelCall], told: Sequence[str]) -> list[Message]:
    """Writes a round of native calls as messages: the model's reply, and then each call's result."""
    calls = []
    replies = []
    for call, result in zip(made, told, strict=True):
        # Arguments that were no JSON go back as none: a server would refuse the whole request over them.
        function = {"name": call.name or "unknown", "arguments": json.dumps(call.parsed() or {})}
        calls.append({"id": call.id, "type": "function", "function": function})
        replies.append({"role": "tool", "tool_call_id": call.id, "content": result})
    return [{"role": "assistant", "content": said, "tool_calls": calls}, *replies]


def choice_instructions(tools: Sequence[Tool]) -> str:
    """Tells a model that cannot call tools to pick one of these, as JSON."""
    lines = ["Pick the tool that does what the user asks, and give its arguments, as JSON. The tools:"]
    for tool in tools:
        parameters = ", ".join(tool.schema.get("properties", ()))
        lines.append(f"- {tool.name}({parameters}): {tool.description}")
    lines.append(f"- {NO_TOOL}(): Nothing is left to do but to answer in words.")
    return "\n".join(lines)


def choice_options(tools: Sequence[Tool], *, may_decline: bool) -> dict[str, object]:
    """Returns the request's options that hold the reply to one choice of a tool, with its arguments."""
    choices = [_choice_schema(tool.name, tool.schema) for tool in tools]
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
    """Writes a round of calls as ordinary messages, for a model that cannot call tools."""
    calls = ", ".join(f"{call.name} with {call.arguments}" for call in made)
    told = "\n".join(results)
    return [
        {"role": "assistant", "content": f"I call {calls}."},
        {"role": "user", "content": f"The result: {told}\n\nTell me briefly what came of my request."},
    ]
