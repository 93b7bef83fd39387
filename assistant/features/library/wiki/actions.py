"""Finds what somebody took on in a meeting, and the tasks that a note lists. It knows only English."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from assistant.base import wordings
from assistant.features.library.documents import Genre
from assistant.features.library.wiki.names import StudiedPassage, quotable_sentences
from assistant.features.library.wiki.prose import Studied
from assistant.features.library.wiki.words import plain_words, topic_words

MOST_ACTIONS = 30  # of one document
LONGEST_ACTION = 400
LEAST_WORDS_OF_A_TASK = 8  # that is left with the speaker; with fewer, nobody knows what it is


class FoundAction(NamedTuple):
    """An action item, before it is stored."""

    passage_id: int
    text: str
    owner: str
    due: str  # as it was said


def actions_in(document: Studied) -> list[FoundAction]:
    """The action items of one document, each only once."""
    actions: dict[str, FoundAction] = {}
    for passage, words, owner in _taken_on_in(document):
        actions[words] = FoundAction(
            passage.id, words[:LONGEST_ACTION], owner or _owner_in(words), _due_in(words)
        )
    return list(actions.values())[:MOST_ACTIONS]


def _taken_on_in(document: Studied) -> Iterator[tuple[StudiedPassage, str, str]]:
    """Each with its words and its owner. Where a call comes with its own list, that list is all."""
    lists = [passage for passage in document.passages if _pattern("heading").fullmatch(passage.place)]
    is_a_meeting = _is_a_meeting(document)
    if document.genre is Genre.TRANSCRIPT and not lists:
        for turn in document.passages:
            for words, owner in taken_on_aloud(turn.text, turn.speaker):
                if is_a_meeting or _due_in(words) or not _pattern("taken_on").search(words):
                    yield turn, words, owner
    elif document.genre in (Genre.TRANSCRIPT, Genre.NOTE):
        for passage in lists:
            for line in _open_tasks(passage, is_a_meeting=is_a_meeting):
                yield passage, line, passage.speaker


@cache
def _pattern(section: str) -> re.Pattern[str]:
    return re.compile(wordings.any_of("library_actions", section))


def _is_a_meeting(document: Studied) -> bool:
    """A talk or a tutorial has one voice. A note tells by its title, its tags or its properties."""
    if document.genre is Genre.TRANSCRIPT:
        has_attendees = any(_pattern("attendees").match(line.text) for line in document.properties())
        return has_attendees or len({passage.speaker for passage in document.passages if passage.speaker}) > 1
    labels = [document.title, *document.facts.tags, *(line.text for line in document.properties())]
    openings = (
        line for passage in document.passages[:2] for line in (passage.place, *passage.text.split("\n"))
    )
    return any(map(_pattern("meeting").search, labels)) or any(map(_pattern("attendees").match, openings))


def _open_tasks(passage: StudiedPassage, *, is_a_meeting: bool) -> Iterator[str]:
    """Outside a meeting, "next steps" and "let's open" are how a manual speaks, and nobody takes them on."""
    are_all_tasks = is_a_meeting or _pattern("own_heading").fullmatch(passage.place)
    for line in passage.text.splitlines():
        is_open = not line.startswith("✓") and line != passage.place
        if is_open and (are_all_tasks or _is_taken_on(line)):
            yield line


def _is_taken_on(line: str) -> bool:
    taken_on = _pattern("taken_on").match(line)
    return bool(_owner_in(line) or _due_in(line) or (taken_on and taken_on["own"]))


def taken_on_aloud(turn: str, speaker: str) -> Iterator[tuple[str, str]]:
    """The sentences of a turn in which somebody takes a task on, each with who does, where that is plain."""
    sentences = quotable_sentences(turn)
    for before, sentence in zip(["", *sentences], sentences, strict=False):
        if left := _pattern("left_with_me").search(sentence):
            words = sentence if left["what"] else f"{before} {sentence}".strip()  # which says what "that" is
            if len(words.split()) >= LEAST_WORDS_OF_A_TASK:
                yield words, speaker
            continue
        if labelled := _pattern("labelled").search(sentence):
            yield sentence[labelled.end() :], labelled["named"] or ""
            continue
        taken_on = _pattern("taken_on").search(sentence)
        if taken_on is None or _pattern("only_talk").search(sentence):
            continue
        named = taken_on["named"] or ""
        if named.lower() in plain_words():  # "It will", "That will"
            continue
        if taken_on["own"] or taken_on["promised"]:
            yield sentence, speaker
        else:
            yield sentence, taken_on["asked"] or named


def _owner_in(words: str) -> str:
    """The name in "Maja to send the draft", but not the word in "Remember to send the draft"."""
    owner = _pattern("owner").match(words)
    if owner is None or owner["named"].lower() in plain_words() | topic_words("orders"):
        return ""
    return owner["named"]


def _due_in(words: str) -> str:
    if date := _pattern("due_date").search(words):
        return date["due"]
    if day := _pattern("due_day").search(words):
        return day["due"].lower()
    return ""
