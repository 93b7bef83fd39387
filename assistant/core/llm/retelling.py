"""Checks that a sentence only shortens a writer's own words, and puts them in the second person.

A small model's slips use no word of their own: they swap two people, or make a deed of a joke or a plan.
So the words must keep their order and their form, and only whole clauses may be left out.
"""

import re
from typing import NamedTuple

from assistant.base import wordings
from assistant.core.language.sentences import sentences_of

WORDINGS = "support"
WRITER = "you"
WRITERS = "your"
_PIECE = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+(?:'[^\W\d_]+)?|[,;:()–—]| - ")


class _Word(NamedTuple):
    """A word that carries meaning. Clauses and sentences are numbered through the whole text."""

    text: str
    clause: int
    sentence: int


def only_shortens(sentence: str, text: str) -> bool:
    """Whether the sentence is some of the text's clauses, in their order, each with its own subject."""
    said = _words_of(sentence)
    written = _words_of(text)
    for start in range(len(written)):
        if _opens_a_clause(written, start):
            kept = _kept_from(start, said, written)
            if kept and _ends_a_clause(written, kept[-1]) and not _drops_a_doubt(written, kept):
                return True
    return False


def _kept_from(start: int, said: list[_Word], written: list[_Word]) -> list[int]:
    """The places of the sentence's words in the text, from `start` on. Empty where it strays."""
    kept: list[int] = []
    at = start
    before = _Word("", 0, 0)
    for word in said:
        if at < len(written) and written[at].text == word.text:
            is_in_the_next_sentence = kept and written[kept[-1]].sentence != written[at].sentence
            goes_on = before.clause == word.clause and before.text not in (WRITER, WRITERS)
            if is_in_the_next_sentence and goes_on:  # which would make one statement of two
                return []
            kept.append(at)
            at += 1
        elif word.text in (WRITER, WRITERS) and _leaves_the_writer_out(written, at, before.text):
            pass
        elif kept and before.clause != word.clause and (later := _later_clause_with(word.text, written, at)):
            kept.append(later)
            at = later + 1
        elif word.text not in wordings.words(WORDINGS, "joining"):
            return []
        before = word
    return kept


def _leaves_the_writer_out(written: list[_Word], at: int, before: str) -> bool:
    """As a diary does in "Signed the lease" and in "Omar rang", but not in "Dan came home, cooked"."""
    if before in wordings.words(WORDINGS, "addressing"):
        return True
    if at == len(written) or written[at].text in wordings.words(WORDINGS, "subjects"):
        return False
    return at == 0 or written[at - 1].sentence != written[at].sentence


def _later_clause_with(subject: str, written: list[_Word], at: int) -> int | None:
    """Where a later clause opens with the writer. After a gap, "she" or a bare verb could be anyone's."""
    if subject != WRITER or not _ends_a_clause(written, at - 1):
        return None
    for later in range(at, len(written)):
        if written[later].text == WRITER and _opens_a_clause(written, later):
            return later
    return None


def _drops_a_doubt(written: list[_Word], kept: list[int]) -> bool:
    """Whether a word such as "if" or "dreamt" is left out of a sentence that is retold."""
    sentences = {written[at].sentence for at in kept}
    left_out = {word.text for at, word in enumerate(written) if word.sentence in sentences and at not in kept}
    return bool(left_out & wordings.words(WORDINGS, "doubting"))


def _opens_a_clause(written: list[_Word], at: int) -> bool:
    return at == 0 or written[at - 1].clause != written[at].clause


def _ends_a_clause(written: list[_Word], at: int) -> bool:
    return at == len(written) - 1 or _opens_a_clause(written, at + 1)


def _words_of(text: str) -> list[_Word]:
    """Each in the form that a sentence in the second person would have."""
    words = []
    clause = 0
    for number, sentence in enumerate(sentences_of(text)):
        clause += 1
        for piece in _PIECE.findall(wordings.plain(sentence)):
            if not piece[0].isalnum() or piece in wordings.words(WORDINGS, "opening_a_clause"):
                clause += 1
                continue
            parts = [part for part in _spelt_out(piece) if part not in wordings.words(WORDINGS, "slight")]
            words += [_Word(part, clause, number) for part in parts]
    return words


def _spelt_out(word: str) -> list[str]:
    """The words that it stands for: "I'll" gives "you" and "will"."""
    same = {**wordings.table(WORDINGS, "same"), **wordings.table(WORDINGS, "numbers")}
    if word.replace("'", "") in wordings.words(WORDINGS, "denying"):
        return ["not"]
    parts = word.replace(",", "").split("'")
    return [same.get(part, part) for part in parts]
