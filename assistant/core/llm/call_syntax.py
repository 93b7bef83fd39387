"""Keeps a model's calls, and the tags of its prompt, out of the text that the user sees."""

import re

from assistant.core.llm.calls import bare_calls, is_in_code, tags_outside_code
from assistant.core.llm.reasoning import CLOSE, begun_tag_length

OPEN_TAG = "<tool_call>"
# As much of {"name" or {"tool" as has come, in a fence or not.
_START_OF_BARE_CALL = re.compile(r'\s*(?:`{1,3}\w*\s*\Z|(?:```\w*\s*)?\{\s*(?:\Z|["\'](?:\Z|n|t)))')
_STRAY_LINE = re.compile(r'(?m)^ *(?:\{ *"name": *"(?P<name>\w+)".*\}|</think>) *(?:\n|\Z)')
_CALL_IN_PROSE = re.compile(r'\{\s*"name":\s*"(\w+)",\s*"arguments"')
_START_OF_STRAY_CALL = re.compile(r'\{\s*(?:"(?:n[^}]{0,80})?)?\Z')
_OUR_TAGS = ("context", "sources", "tool_response", "tools")
_OUR_TAG = re.compile(rf"(?<!`)</?(?:{'|'.join(_OUR_TAGS)})>\n?|(?<!`)</tool_call>")


def without_calls(text: str, names: set[str], *, finished: bool) -> str:
    """Returns the part of a reply that is for the user.

    Until it ends, what may become a call is held back.
    """
    if bare_calls(text, names):
        return ""
    if OPEN_TAG in text:
        for tag in reversed(tags_outside_code(text)):
            text = (text[: tag.start()] + text[tag.end() :]).strip()
    text = _OUR_TAG.sub(lambda tag: tag[0] if is_in_code(tag) else "", text)
    text = _STRAY_LINE.sub(lambda line: "" if _is_stray(line, names) else line[0], text).lstrip()
    for call in _CALL_IN_PROSE.finditer(text):
        if call[1] in names and not is_in_code(call):
            return text[: call.start()]
    if finished:
        return text
    if names and (begun := _START_OF_STRAY_CALL.search(text)) and not is_in_code(begun):
        return text[: begun.start()]
    if names and (_START_OF_BARE_CALL.match(text) or _may_name_a_tool(text, names)):
        return ""
    tags = (
        OPEN_TAG,
        CLOSE,
        *(f"<{slash}{name}>" for name in (*_OUR_TAGS, "tool_call") for slash in ("", "/")),
    )
    return text[: len(text) - max(begun_tag_length(text, tag) for tag in tags)]


def _is_stray(line: re.Match[str], names: set[str]) -> bool:
    """Whether the line is a call that lacks its tags, or ends a thought that never began."""
    if is_in_code(line):
        return False
    if line["name"]:
        return line["name"] in names
    return "<think>" not in line.string


def _may_name_a_tool(text: str, names: set[str]) -> bool:
    """Whether the reply so far could go on to be a call such as `calculate(2 + 2)`."""
    start = text.strip().lstrip("`[").replace("`", "").removesuffix(":")
    return any(f"{name} with".startswith(start) for name in names)
