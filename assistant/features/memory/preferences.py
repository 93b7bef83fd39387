"""Finds the preferences that show in a question, such as "keep it short" or "I love jazz"."""

import hashlib
import re
from collections.abc import Iterator

from msgspec import Struct

from assistant.base import wordings
from assistant.features.memory.keywords import key_parts_of

WORDINGS = "memory_preferences"
_IN_QUOTES = re.compile(r'"[^"]*"|“[^”]*”')


class Preference(Struct, frozen=True):
    """Something that the user likes or dislikes, worded as a memory."""

    key: str  # its other wordings share it; it is stored, so its form must not change
    text: str


def preferences_in(question: str) -> Iterator[Preference]:
    """Those that the user asks for or states. What stands in quotes is another's."""
    own_words = _IN_QUOTES.sub("", question.replace("’", "'"))
    asked_for = wordings.table(WORDINGS, "asked_for")
    for text, pattern in asked_for.items():
        if re.search(rf"\b(?:{pattern})\b", own_words, re.IGNORECASE):
            yield Preference(_hashed(text), text)
    for said in re.finditer(wordings.any_of(WORDINGS, "said"), own_words, re.IGNORECASE):
        text = f"I{said['statement'][1:].rstrip()}"
        is_liked = bool(said["liking"])
        if text in asked_for:
            yield Preference(_hashed(text), text)
        elif parts := key_parts_of(said["thing"]):
            yield Preference(_hashed(f"{is_liked} {parts}"), text)


def _hashed(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:16]
