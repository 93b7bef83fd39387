"""Reading an English entry by its words alone. It finds only what is said outright, and no patterns."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import cast

import msgspec

from assistant.base import wordings
from assistant.base.text import one_line
from assistant.core.language.sentences import sentences_of
from assistant.features.journal.reading import (
    LONGEST_QUOTE,
    Behavior,
    EntryFinding,
    EntryReading,
    Need,
    NeedStatus,
    Valence,
)

WORDINGS = "journal_entries"
MOST_SENTENCES = 300
LONGEST_SUMMARY = 200
SHORT_SENTENCE = 40  # characters; a first one that is shorter does not sum an entry up alone
# How many characters before a match are searched for its subject, and for a denial.
SUBJECT_REACH = 200
DENIAL_REACH = 60
# Confidences.
WHEN_NAMED = 0.85
BY_WORDS = 0.6  # a word can have another sense
# Whether a match counts, given its sentence and the part of that before it.
Counts = Callable[[str, str], bool]


def read_all(texts: list[str]) -> list[object]:
    """The reading of each text, as JSON. It runs in a worker."""
    return [msgspec.to_builtins(read_words(text)) for text in texts]


def read_words(text: str) -> EntryReading:
    """Finds the domains, emotions, behaviors and needs that the entry's words name."""
    sentences = sentences_of(text)[:MOST_SENTENCES]
    return EntryReading(
        summary=_summary(sentences),
        domains=list(_domains(sentences)),
        emotions=list(_emotions(sentences)),
        behaviors=list(_behaviors(sentences)),
        needs=list(_needs(sentences)),
    )


def says(section: str, text: str) -> bool:
    """Whether the text has any of the wordings in this section of the journal's word lists."""
    return bool(wordings.wording(WORDINGS, section).search(wordings.plain(text)))


def names_loss(text: str) -> bool:
    """Whether the text tells of a death, or of a wish to die."""
    return says("loss", text)


def _summary(sentences: Sequence[str]) -> str:
    begins_shortly = bool(sentences) and len(sentences[0]) < SHORT_SENTENCE
    opening = sentences[:2] if begins_shortly else sentences[:1]
    return one_line(" ".join(opening), LONGEST_SUMMARY)


def _domains(sentences: Sequence[str]) -> Iterator[EntryFinding]:
    for label, pattern in wordings.table(WORDINGS, "domains").items():
        if quote := _first_with(pattern, sentences):
            yield EntryFinding(label, BY_WORDS, quote)


def _emotions(sentences: Sequence[str]) -> Iterator[EntryFinding]:
    i_feel = wordings.any_of(WORDINGS, "i_feel")
    occasion = wordings.any_of(WORDINGS, "occasion")
    for label, words in wordings.table(WORDINGS, "emotions").items():
        if quote := _first_with(rf"{i_feel}(?:{words})(?! {occasion})", sentences, _has_happened):
            yield EntryFinding(label, WHEN_NAMED, quote)


def _behaviors(sentences: Sequence[str]) -> Iterator[Behavior]:
    for key, pattern in wordings.table(WORDINGS, "behaviors").items():
        label, valence = key.split(", ")
        if quote := _first_with(pattern, sentences, _has_happened_to_the_writer):
            yield Behavior(label, BY_WORDS, quote, cast(Valence, valence))


def _needs(sentences: Sequence[str]) -> Iterator[Need]:
    for key, pattern in wordings.table(WORDINGS, "needs").items():
        label, status = key.split(", ")
        if quote := _first_with(pattern, sentences, _has_happened_to_the_writer):
            yield Need(label, BY_WORDS, quote, cast(NeedStatus, status))


def _first_with(pattern: str, sentences: Sequence[str], counts: Counts | None = None) -> str:
    """The first sentence that has the pattern where it `counts`, as a quote. Empty where none has."""
    whole_words = re.compile(rf"\b(?:{pattern})\b")
    for sentence in sentences:
        plain = sentence.lower().replace("’", "'")
        match = whole_words.search(plain)
        if match and (counts is None or counts(plain, plain[: match.start()])):
            return sentence[:LONGEST_QUOTE]
    return ""


def _has_happened(sentence: str, before: str) -> bool:
    is_denied = re.search(wordings.any_of(WORDINGS, "denied"), before[-DENIAL_REACH:])
    is_planned = re.search(wordings.any_of(WORDINGS, "planned"), sentence)
    return not is_denied and not is_planned


def _has_happened_to_the_writer(sentence: str, before: str) -> bool:
    is_the_writers = re.search(wordings.any_of(WORDINGS, "by_the_writer"), before[-SUBJECT_REACH:])
    return bool(is_the_writers) and _has_happened(sentence, before)
