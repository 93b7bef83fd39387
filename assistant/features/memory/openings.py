"""The fixed openings of the memory's commands, such as "remember that" and "forget"."""

import re

from assistant.core.tools.step import Call

_PLEASE = r"(?:(?:please|and|also|now|ok|okay|can you|could you),? )*"
# "Remember to" sets a reminder, and "remember when" asks.
_REMEMBER = re.compile(
    rf"(?:{_PLEASE}(?:remember|keep in mind|memori[sz]e)(?:,? that,? |(?: this)?[:,] *| (?=(?:I|my|our|we)\b))|(?:don't|do not) forget that (?=I am|I'm|my ))"
    r"(?!(?:time|movie|film|song|book|day|night|guy|place|thing|one|show|episode) (?!is\b))(.+)",
    re.IGNORECASE | re.DOTALL,
)
_FORGET = re.compile(
    rf"{_PLEASE}forget (?:(?:everything|what|all) (?:I (?:said|told you)|you know) about |the fact that |about |that )?"
    r"(?!(?:about )?(?:it|that|this|everything|all|the last|the previous|the above|previous)\b)([^\n]{2,300}?)[.!]?",
    re.IGNORECASE,
)
_POLITE_QUESTION = re.compile(r"(?i)^((?:can|could) you .*)\?$")
_ASKS_MORE = re.compile(
    r"(?i)\?|(?:[,.;]| and| so| then) (?:what|which|how|where|tell|give|show|suggest|help|write|let's)\b|for (?:a (?:second|moment|minute|while)|now)\b"
)
_KNOW = re.compile(
    r"(?:what (?:do|did) you (?:know|remember) about (me|myself|my [^?]{1,100})|what do you remember|(?:show|list)(?: me)? (?:my|your) memories)[.?!]?",
    re.IGNORECASE,
)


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
