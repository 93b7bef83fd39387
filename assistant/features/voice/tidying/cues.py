"""Finds the words with which a speaker may be correcting themselves, such as "no wait"."""

from collections.abc import Sequence
from typing import NamedTuple

from assistant.base import wordings
from assistant.features.voice.tidying.stumbles import is_filler
from assistant.features.voice.tidying.words import WORDINGS, Word, phrase_at

FILLER = "um"


class Cue(NamedTuple):
    """A run of such words. The slip ends before it, and the correction follows it."""

    start: int
    stop: int
    phrases: tuple[str, ...]  # every filler is "um"

    @property
    def is_only_a_filler(self) -> bool:
        return set(self.phrases) == {FILLER}


def next_cue(words: Sequence[Word], start: int) -> Cue | None:
    """The first at or after that place."""
    while start < len(words):
        phrases: list[str] = []
        stop = start
        while stop < len(words) and (phrase := _phrase_at(words, stop)):
            phrases.append(phrase)
            stop += phrase.count(" ") + 1
        if not set(phrases) <= wordings.words(WORDINGS, "beside_a_cue"):
            return Cue(start, stop, tuple(phrases))
        start = max(stop, start + 1)
    return None


def _phrase_at(words: Sequence[Word], place: int) -> str:
    if is_filler(words, place):
        return FILLER
    if words[place].is_among("beside_a_cue"):
        return words[place].key
    return phrase_at(words, place, "cues")
