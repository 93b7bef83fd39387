"""The fixed openings of the memory's commands, such as "remember that" and "forget"."""

import re
from functools import partial

from assistant.base import wordings
from assistant.core.tools.step import Call

_pattern = partial(wordings.any_of, "memory_openings")
_REMEMBER = re.compile(rf"(?is){_pattern('remember')}(?!{_pattern('reminiscing')})(.+)")
_FORGET = re.compile(rf"(?i){_pattern('forget')}(?!{_pattern('nothing_stored')})([^\n]{{2,300}}?)[.!]?")
_POLITE_QUESTION = re.compile(r"(?i)^((?:can|could) you .*)\?$")
_ASKS_MORE = re.compile(_pattern("asks_more"), re.IGNORECASE)
_KNOW = re.compile(rf"(?i){_pattern('know')}[.?!]?")


def read_opening(text: str) -> Call | None:
    """The call that the text asks for, if it begins like one of these commands and asks nothing more."""
    order = _POLITE_QUESTION.sub(r"\1", text.replace("’", "'"))
    remembering = _REMEMBER.fullmatch(order)
    if remembering and not _ASKS_MORE.search(remembering[1]):
        return Call("remember", {"text": remembering[1]})
    forgetting = _FORGET.fullmatch(order)
    if forgetting and not _ASKS_MORE.search(forgetting[1]):
        return Call("forget", {"about": forgetting[1]})
    if asking := _KNOW.fullmatch(text):
        topic = asking[1] or ""
        return Call("list_memories", {"about": topic} if topic.lower().startswith("my ") else {})
    return None
