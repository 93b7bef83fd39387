"""The words of a fact that carry its meaning, and the form that they take in a stored key."""

import re

from assistant.base import wordings
from assistant.core.search.words import stop_words

WORDINGS = "memory_facts"
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|s)$")


def keywords_of(text: str) -> set[str]:
    """The text's words in lower case and in one spelling, without those that say nothing of its subject."""
    spelled_alike = text.casefold().replace("favourite", "favorite").replace("colour", "color")
    return set(re.findall(r"\w+", spelled_alike)) - stop_words() - wordings.words(WORDINGS, "fillers")


def key_parts_of(text: str) -> list[str]:
    """The keywords as a memory's subject and a preference's key hold them: sorted, and without endings.

    This form must never change, which is why no library's stemmer makes it. A declined preference is kept
    only as a hash of it, and would come back. To compare words, use `facts.stems_of`.
    """
    return sorted({_ENDING.sub("", word) for word in keywords_of(text)})
