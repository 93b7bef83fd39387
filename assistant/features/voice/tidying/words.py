"""A dictation as a row of words, each with the marks around it."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from assistant.base import wordings
from assistant.base.text import capitalised

WORDINGS = "dictation"
_PARTS = re.compile(r"([\"“(\[]*)(.*?)([,.;:!?…\"”)\]—–-]*)", re.DOTALL)
_ENDS_A_SENTENCE = re.compile(r"[!?]|(?<!\.)\.(?!\.)")
_ABBREVIATION = re.compile(r"(?:\w\.)+\w|mr|mrs|ms|dr|st|vs")


class Word(NamedTuple):
    """What stands between two spaces."""

    before: str
    text: str
    after: str

    @property
    def key(self) -> str:
        """As the word lists have it."""
        return self.text.lower().replace("’", "'")

    @property
    def ends_a_sentence(self) -> bool:
        is_abbreviated = self.after.startswith(".") and _ABBREVIATION.fullmatch(self.key)
        return bool(_ENDS_A_SENTENCE.search(self.after[1:] if is_abbreviated else self.after))

    def is_among(self, section: str) -> bool:
        return self.key in wordings.words(WORDINGS, section)


def words_of(text: str) -> list[Word]:
    return [Word(*parts.groups()) for parts in map(_PARTS.fullmatch, text.split()) if parts]


def text_of(words: Sequence[Word]) -> str:
    return " ".join("".join(word) for word in words)


def begins_a_sentence(words: Sequence[Word], place: int) -> bool:
    return place == 0 or words[place - 1].ends_a_sentence


def start_of_clause(words: Sequence[Word], place: int) -> int:
    """The place after the last mark that stands before this one."""
    while place > 0 and not words[place - 1].after:
        place -= 1
    return place


def phrase_at(words: Sequence[Word], place: int, section: str) -> str:
    """The longest of a section's phrases that begins there, with no mark inside it. Empty if none does."""
    for phrase in _by_first_word(section).get(words[place].key, ()):
        said = words[place : place + phrase.count(" ") + 1]
        if " ".join(word.key for word in said) == phrase and not any(word.after for word in said[:-1]):
            return phrase
    return ""


@cache
def _by_first_word(section: str) -> dict[str, list[str]]:
    phrases = (line.partition(" = ")[0] for line in wordings.lines(WORDINGS, section))
    found: dict[str, list[str]] = {}
    for phrase in sorted(phrases, key=len, reverse=True):
        found.setdefault(phrase.partition(" ")[0], []).append(phrase)
    return found


def small_kind_of(word: Word) -> str:
    """Such as "article" or "day". Empty for a word that is on no list."""
    return "number" if re.match(r"\W?\d", word.text) else _kinds().get(word.key, "")


@cache
def _kinds() -> dict[str, str]:
    kinds = wordings.lines(WORDINGS, "kinds")
    return {word: kind for kind in kinds for word in wordings.words(WORDINGS, kind)}


def without(words: Sequence[Word], start: int, stop: int) -> list[Word]:
    """Takes some words out. A sentence keeps its capital, and the last one its end."""
    earlier = list(words[:start])
    later = list(words[stop:])
    if later:
        following = later[0]._replace(before=words[start].before + later[0].before)
        if begins_a_sentence(words, start):
            following = _with_capital(following) if words[start].text[:1].isupper() else following
        elif words[stop - 1].ends_a_sentence:
            following = _without_capital(following)
        later[0] = following
    elif earlier and not earlier[-1].ends_a_sentence:
        earlier[-1] = earlier[-1]._replace(after=words[-1].after.strip(","))
    return earlier + later


def _with_capital(word: Word) -> Word:
    return word._replace(text=capitalised(word.text)) if word.text.islower() else word  # not "iPhone"


def _without_capital(word: Word) -> Word:
    """Any word but a small one may be a name."""
    is_small = small_kind_of(word) not in ("", "day", "month") and not re.match(r"I\b", word.text)
    return word._replace(text=word.text.lower()) if is_small and word.text.istitle() else word
