"""Whether a text that is imported again is the stored one, changed, or another in its place."""

import re
from collections import Counter

SHARED_FROM = 0.7  # of the shorter text's words
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")  # Chinese and Japanese have no spaces


def _words(text: str) -> Counter[str]:
    return Counter(_WORD.findall(text.casefold()))


def overlap(one: str, other: str) -> float:
    """How much of the shorter text is in the longer, from 0 to 1."""
    first = _words(one)
    second = _words(other)
    return (first & second).total() / max(min(first.total(), second.total()), 1)


def retained(old: str, new: str) -> float:
    """How much of the old text is in the new, from 0 to 1."""
    words = _words(old)
    return (words & _words(new)).total() / max(words.total(), 1)


def loses_words(old: str, new: str) -> bool:
    return bool(_words(old) - _words(new))
