"""Tells whether each word says what, when or which, by a small network on its vector and its neighbours'.

scripts/train_commands.py makes the weights.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate

import numpy as np

from assistant.base.paths import RESOURCES
from assistant.core.commands.classifier import Array, softmax
from assistant.core.commands.sentence import Tags
from assistant.core.language.tokens import Token

TAGGER_WEIGHTS = RESOURCES / "slots.npz"
TAGS = ("other", "what", "when", "which")


def token_features(tokens: Sequence[Token], pieces: Sequence[str], vectors: Array) -> Array:
    """A row for each token: the vector of its first piece, between those of the tokens beside it."""
    # The tokenizer gives no offsets, so both are lined up by their count of letters and digits.
    piece_ends = list(accumulate(0 if piece.startswith("[") else _letters_in(piece) for piece in pieces))
    token_starts = accumulate((_letters_in(token.word) for token in tokens), initial=0)
    rows = []
    for token, start in zip(tokens, token_starts, strict=False):
        row = bisect_right(piece_ends, start)
        rows.append(min(row - 1 if token.is_mark else row, len(pieces) - 1))
    padded = vectors[[0, *rows, -1]]
    return np.hstack([padded[:-2], padded[1:-1], padded[2:]])


def _letters_in(word: str) -> int:
    return sum(character.isalnum() for character in word)


class Tagger:
    """The trained network."""

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self._weights = {name: array.astype(np.float32) for name, array in weights.items()}

    def tags(self, features: Array) -> Tags:
        weights = self._weights
        hidden = np.maximum(features @ weights["hidden"] + weights["hidden_bias"], 0)
        chances = softmax(hidden @ weights["output"] + weights["output_bias"])
        return dict(zip(TAGS, chances.T.tolist(), strict=True))
