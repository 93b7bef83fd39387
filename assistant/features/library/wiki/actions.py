"""Finds what somebody took on in a meeting, and what a note lists as next steps. It knows only English."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from assistant.base import wordings
from assistant.features.library.documents import Genre
from assistant.features.library.wiki.names import StudiedPassage, quotable_sentences
from assistant.features.library.wiki.words import plain_words

MOST_ACTIONS = 30  # of one document
LONGEST_ACTION = 400


class FoundAction(NamedTuple):
    """An action item, before it is stored."""

    passage_id: int
    text: str
    owner: str
    due: str  # as it was said


def actions_in(genre: Genre, passages: Sequence[StudiedPassage]) -> list[FoundAction]:
    """The action items of one document, each only once."""
    actions: dict[str, FoundAction] = {}
    for passage in passages:
        for words, owner in _words_and_owners(genre, passage):
            actions[words] = FoundAction(
                passage.id, words[:LONGEST_ACTION], owner or _owner_in(words), _due_in(words)
            )
    return list(actions.values())[:MOST_ACTIONS]


@cache
def _pattern(section: str) -> re.Pattern[str]:
    return re.compile(wordings.any_of("library_actions", section))


def _words_and_owners(genre: Genre, passage: StudiedPassage) -> Iterator[tuple[str, str]]:
    if genre is Genre.TRANSCRIPT:
        yield from _said_in(passage)
    elif genre is Genre.NOTE and _pattern("heading").fullmatch(passage.place):
        for line in passage.text.splitlines():
            is_ticked = line.startswith("✓")
            if not is_ticked and line != passage.place:
                yield line, ""


def _said_in(turn: StudiedPassage) -> Iterator[tuple[str, str]]:
    for sentence in quotable_sentences(turn.text):
        if labelled := _pattern("labelled").search(sentence):
            yield sentence[labelled.end() :], labelled["named"] or ""
            continue
        taken_on = _pattern("taken_on").search(sentence)
        if taken_on is None or _pattern("only_talk").search(sentence):
            continue
        named = taken_on["named"] or ""
        if named.lower() in plain_words():  # "It will", "That will"
            continue
        if taken_on["own"]:
            yield sentence, turn.speaker
        else:
            yield sentence, taken_on["asked"] or named


def _owner_in(words: str) -> str:
    """The name in "Maja to send the draft", but not the word in "Remember to send the draft"."""
    owner = _pattern("owner").match(words)
    if owner is None or owner["named"].lower() in plain_words():
        return ""
    return owner["named"]


def _due_in(words: str) -> str:
    if date := _pattern("due_date").search(words):
        return date["due"]
    if day := _pattern("due_day").search(words):
        return day["due"].lower()
    return ""
