"""Offering tools to a model: natively, or as a schema that its reply must follow."""

import json
from collections.abc import Sequence

from assistant.core.llm.calls import ModelCall, decoded
from assistant.core.llm.prompt import Message
from assistant.core.tools.tool import Tool

NO_TOOL = "none"
CHOICE_TOKENS = 400


def native_options(tools: Sequence[Tool]) -> dict[str, object]:
    functions = [
        {"name": each.name, "description": each.description, "parameters": each.schema} for each in tools
    ]
    return {"tools": [{"type": "function", "function": each} for each in functions]} if tools else {}


def native_exchange(said: str, made: Sequence[ModelCall], told: Sequence[str]) -> list[Message]:
    results = list(zip(made, told, strict=True))
    # Arguments that were no JSON go back as none: a server would refuse the whole request over them.
    functions = [
        (call.id, {"name": call.name or "unknown", "arguments": json.dumps(call.parsed() or {})})
        for call, _ in results
    ]
    calls = [{"id": call_id, "type": "function", "function": function} for call_id, function in functions]
    replies = [{"role": "tool", "tool_call_id": call.id, "content": result} for call, result in results]
    return [{"role": "assistant", "content": said, "tool_calls": calls}, *replies]


def choice_instructions(tools: Sequence[Tool]) -> str:
    lines = [
        f"- {each.name}({', '.join(each.schema.get('properties', ()))}): {each.description}" for each in tools
    ]
    return "\n".join(
        [
            "Pick the tool that does what the user asks, and give its arguments, as JSON. The tools:",
            *lines,
            f"- {NO_TOOL}(): Nothing is left to do but to answer in words.",
        ]
    )


def choice_options(tools: Sequence[Tool], *, may_decline: bool) -> dict[str, object]:
    def choice(name: str, arguments: object) -> object:
        properties = {"tool": {"const": name}, "arguments": _without_lengths(arguments)}
        return {
            "type": "object",
            "properties": properties,
            "required": list(properties),
            "additionalProperties": False,
        }

    nothing = choice(NO_TOOL, {"type": "object", "properties": {}, "additionalProperties": False})
    schema = {"anyOf": [*(choice(each.name, each.schema) for each in tools), *[nothing] * may_decline]}
    named = {"name": "tool_call", "schema": schema}
    return {"response_format": {"type": "json_schema", "json_schema": named}, "max_tokens": CHOICE_TOKENS}


def _without_lengths(schema: object) -> object:
    """llama.cpp refuses a grammar with a long repetition. The executor checks lengths anyway."""
    if not isinstance(schema, dict):
        return schema
    return {
        key: _without_lengths(value) for key, value in schema.items() if key not in ("maxLength", "maxItems")
    }


def chosen_call(reply: str) -> list[ModelCall]:
    choice = decoded(reply)
    if not isinstance(choice, dict) or choice.get("tool", NO_TOOL) == NO_TOOL:
        return []
    return [ModelCall(str(choice["tool"]), json.dumps(choice.get("arguments", {})))]


def plain_exchange(made: Sequence[ModelCall], results: Sequence[str]) -> list[Message]:
    calls = ", ".join(f"{call.name} with {call.arguments}" for call in made)
    told = "\n".join(results)
    return [
        {"role": "assistant", "content": f"I call {calls}."},
        {"role": "user", "content": f"The result: {told}\n\nTell me briefly what came of my request."},
    ]
