"""Tells how much a sentence of a diary matters, whether it is good or bad, and whom and where it names.

Each is a linear function of MiniLM's vectors, which scripts/train_diary.py fits. It runs in a worker.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from assistant.base.paths import RESOURCES
from assistant.core.commands.classifier import Array, softmax
from assistant.core.commands.tagger import token_features
from assistant.core.language.linear_heads import LinearHead
from assistant.core.language.tokens import Token, tokens_of
from assistant.inference.minilm import MiniLM, loaded

WEIGHTS = RESOURCES / "diary.npz"
VALENCES = "-=+"
OTHER = "other"
PERSON = "person"
PLACE = "place"
WORD_KINDS = (OTHER, PERSON, PLACE)
SURE_OF_A_NAME = 0.7
MOST_PIECES_A_WORD = 1.9  # the model cuts the words of another language into more
_WITHIN_A_TITLE = re.compile(r"\w [A-Z][a-z]+ $")  # what stands before the last word of a film's name


class SentenceReading(NamedTuple):
    """What is read from one sentence. With these defaults, nothing is known of it."""

    matters: float = 0  # the log of the odds that it tells a main event
    valence: float = 0  # from -1 to 1
    names: Sequence[tuple[str, str]] = ()  # each PERSON or PLACE, with its words as they are written


class SentenceModel:
    """MiniLM with the three sets of weights."""

    def __init__(self, encoder: MiniLM, weights: Mapping[str, Array]) -> None:
        self._encoder = encoder
        self._matters = LinearHead(weights, "matters")
        self._valence = LinearHead(weights, "valence")
        self._names = weights["names"].astype(np.float32)  # its last row is the bias

    def knows_language_of(self, text: str) -> bool:
        words = [token.word for token in tokens_of(text) if token.word.isalpha()][:200]
        pieces = self._encoder.read(" ".join(words)).piece_ids[1:-1]
        is_latin = 2 * sum(word.isascii() for word in words) > len(words)
        return is_latin and len(pieces) <= MOST_PIECES_A_WORD * len(words)

    def read(self, sentence: str) -> SentenceReading:
        encoded = self._encoder.read(sentence)
        valences = self._valence.scores(sentence, encoded.embedding)
        [[bad, _, good]] = softmax(valences[np.newaxis]).tolist()
        tokens = tokens_of(sentence)
        features = token_features(tokens, self._encoder.pieces_of(encoded), encoded.vectors)
        names = _names_in(sentence, tokens, softmax(features @ self._names[:-1] + self._names[-1]))
        return SentenceReading(self._matters.log_odds(sentence, encoded.embedding), good - bad, names)


def _names_in(sentence: str, tokens: Sequence[Token], chances: Array) -> list[tuple[str, str]]:
    def kind_of(index: int) -> str:
        can_be_one = tokens[index].word.isalpha() and tokens[index].word != "the"
        return WORD_KINDS[int(chances[index].argmax())] if can_be_one else OTHER

    names = []
    for kind, run in groupby(range(len(tokens)), kind_of):
        indexes = list(run)
        start = tokens[indexes[0]].start
        is_sure = chances[indexes, WORD_KINDS.index(kind)].max() >= SURE_OF_A_NAME
        if kind != OTHER and is_sure and not _WITHIN_A_TITLE.search(sentence[:start]):
            names.append((kind, sentence[start : tokens[indexes[-1]].end]))
    return names


@cache
def sentence_model(folder: str) -> SentenceModel:
    """`folder` holds MiniLM."""
    return SentenceModel(loaded(Path(folder)), np.load(WEIGHTS))
