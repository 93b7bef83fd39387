"""Finding the stored thing that the user's words name."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")
_SMALL_WORDS = {"a", "an", "the", "my", "some", "to", "for", "about", "of", "at", "on"}


def words_of(text: str) -> frozenset[str]:
    """Without case, small words and common endings."""
    words = set(re.findall(r"\w+", text.casefold())) - _SMALL_WORDS
    return frozenset(re.sub(r"(?<=\w\w\w)(?:ies|ing|es|s|e|y)$", "", word) for word in words) or frozenset(
        {text}
    )


def named(wanted: str, things: Sequence[T], text_of: Callable[[T], str]) -> list[T]:
    """Those that match most closely: exactly, by the same words, or by having all of the words."""
    words = words_of(wanted)
    return (
        [each for each in things if text_of(each).casefold() == wanted.casefold()]
        or [each for each in things if words_of(text_of(each)) == words]
        or [each for each in things if words <= words_of(text_of(each))]
    )
