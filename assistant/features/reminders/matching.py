"""Finds the things whose text the user's words name."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from assistant.base import wordings
from assistant.base.text import listed
from assistant.core.language.stems import stem
from assistant.features.reminders.tables import ListItem

T = TypeVar("T")


def items_named(texts: Sequence[str], items: Sequence[ListItem]) -> dict[str, list[ListItem]]:
    """For each of the texts, the items that it may mean."""
    joined = listed(texts)  # "salt and pepper" was split in two, but may be one item
    if whole := [item for item in items if item.text.casefold() == joined.casefold()]:
        return {joined: whole}
    return {text: closest(text, items, lambda item: item.text) for text in texts}


def closest(text: str, things: Sequence[T], text_of: Callable[[T], str]) -> list[T]:
    """The things that match most closely: exactly, by the same words, or by having all of the words."""
    if exact := [thing for thing in things if text_of(thing).casefold() == text.casefold()]:
        return exact
    wanted = _stems_of(text)
    if with_same_words := [thing for thing in things if _stems_of(text_of(thing)) == wanted]:
        return with_same_words
    return [thing for thing in things if wanted <= _stems_of(text_of(thing))]


def sharing_words(text: str, items: Sequence[ListItem]) -> list[ListItem]:
    """The items that have most of the text's words."""
    wanted = _stems_of(text)
    return [item for item in items if 2 * len(wanted & _stems_of(item.text)) > len(wanted)]


def has_same_words(one: str, other: str) -> bool:
    return _stems_of(one) == _stems_of(other)


def _stems_of(text: str) -> frozenset[str]:
    """The stems of all but the small words. A text with no others matches only itself."""
    words = set(re.findall(r"\w+", text.casefold())) - wordings.words("reminders", "small_words")
    if not words:
        return frozenset({text})
    return frozenset(stem(word) for word in words)
