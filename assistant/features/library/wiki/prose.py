"""A document as the wiki studies it: its sentences, and the tests of what can be a topic's name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from assistant.core.files.dates import DATE
from assistant.features.library.documents import LINKS, PROPERTIES, Facts, Genre
from assistant.features.library.wiki.names import (
    FULL_SENTENCE_WORDS,
    StudiedPassage,
    key_of,
    pattern_for,
    quotable_sentences,
)
from assistant.features.library.wiki.words import plain_words, topic_words

LONGEST_NAME = 80
LONGEST_PROPERTY = 400
LEAST_WORDS_OF_A_CLAIM = 4
WORDS_OF_A_PERSONS_NAME = range(2, 5)
_LABELLED = re.compile(r"(?:\S+ ){0,2}\S+: .*[^.!]")  # such as "Author: Ann Lee"


class PlacedSentence(NamedTuple):
    """A sentence, or a line of a note's properties, with the passage that it is in."""

    passage_id: int
    text: str

    @property
    def word_count(self) -> int:
        return len(self.text.split())


class Studied(msgspec.Struct, array_like=True):
    """A stored document, as the worker gets it."""

    genre: Genre
    title: str
    author: str
    facts: Facts
    passages: list[StudiedPassage]

    def prose(self) -> list[PlacedSentence]:
        """The sentences of its running text."""
        sentences = []
        for passage in self.passages:
            if passage.place not in (PROPERTIES, LINKS):
                sentences += sentences_in(passage)
        return sentences

    def properties(self) -> list[PlacedSentence]:
        """The lines of its front matter."""
        lines = []
        for passage in self.passages:
            if passage.place == PROPERTIES:
                texts = passage.text.splitlines()
                lines += [PlacedSentence(passage.id, text[:LONGEST_PROPERTY]) for text in texts]
        return lines


def sentences_in(passage: StudiedPassage) -> list[PlacedSentence]:
    return [PlacedSentence(passage.id, text) for text in quotable_sentences(passage.text)]


def says_something(text: str) -> bool:
    """Whether it can be a claim: a statement, and no fragment, label, question or step of an instruction."""
    words = text.split()
    is_closed = text.rstrip("\"'”’)").endswith((".", "!", "…", "。"))
    least_words = LEAST_WORDS_OF_A_CLAIM if is_closed else FULL_SENTENCE_WORDS
    if len(words) < least_words and not text.endswith("。"):  # which ends a sentence with no spaces
        return False
    is_an_order = words[0].lower() in topic_words("orders") and words[0].istitle()
    return not is_an_order and not text.endswith(("?", ":")) and not _LABELLED.fullmatch(text)


def names_something(name: str) -> bool:
    """Whether it could be a page's title: it is no date, no template's gap, and not only common words."""
    if len(name) > LONGEST_NAME or "{{" in name:
        return False
    has_a_letter = re.search(r"[^\W\d]", name)
    if not has_a_letter or re.search(DATE, name):
        return False
    return not all(map(_says_nothing, key_of(name).split()))


def _says_nothing(word: str) -> bool:
    is_plain = word in plain_words() or f"{word}s" in plain_words()  # its key has lost a final s
    return is_plain or word in topic_words("vague") or word.isdigit() or len(word) < 2


def looks_like_a_person(name: str) -> bool:
    if len(name.split()) not in WORDS_OF_A_PERSONS_NAME or not name[0].isupper():
        return False
    return topic_words("no_person").isdisjoint(name.lower().split()) and not re.search(r"[\d@]", name)


def sentence_with(name: str, sentences: Sequence[PlacedSentence]) -> PlacedSentence | None:
    """The first full statement that has the name, or else the best of what has it."""
    pattern = pattern_for(name)
    start = name[:3].lower()  # looking for it is much quicker than the pattern
    holding = [
        sentence for sentence in sentences if start in sentence.text.lower() and pattern.search(sentence.text)
    ]
    for sentence in holding:
        if sentence.word_count >= FULL_SENTENCE_WORDS and says_something(sentence.text):
            return sentence
    return max(
        holding, key=lambda sentence: (says_something(sentence.text), len(sentence.text)), default=None
    )
