"""Tells which command a sentence is, by a small network on its embedding and by weights on its words.

scripts/train_commands.py makes the weights.
"""

import re
import zlib
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from assistant.base.paths import RESOURCES

WEIGHTS = RESOURCES / "commands.npz"
WORD_SLOTS = 2**14
Array = np.ndarray[Any, np.dtype[Any]]


def normalised(text: str) -> str:
    """Puts a sentence in the form in which the training sentences are written."""
    return text.lower().rstrip(".!? ")


def word_slots(text: str) -> list[int]:
    """Returns the rows of the words' weights that the sentence's words, and pairs of words, hash to."""
    words = re.findall(r"[^\W\d]+|\d+|[^\w\s,.']", re.sub(r"\d+", "0", text.replace("'", "")))
    pairs = (f"{first} {second}" for first, second in pairwise(["^", *words, "$"]))
    return sorted({zlib.crc32(feature.encode()) % WORD_SLOTS for feature in (*words, *pairs)})


def softmax(scores: Array) -> Array:
    powers: Array = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Array = powers / powers.sum(axis=-1, keepdims=True)
    return shares


class Classifier:
    """The trained network. Its classes are the commands, and then one for each topic that is no command."""

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self.commands: list[str] = weights["commands"].tolist()
        self._weights = {
            name: array.astype(np.float32) for name, array in weights.items() if name != "commands"
        }

    def chances(self, text: str, embedding: Array) -> dict[str, float]:
        """Returns each command's probability. What they leave of 1 is that of the other topics."""
        weights = self._weights
        hidden = np.maximum(embedding @ weights["hidden"] + weights["hidden_bias"], 0)
        scores = hidden @ weights["output"] + weights["output_bias"]
        scores[: len(self.commands)] += weights["words"][word_slots(text)].sum(axis=0)
        return dict(zip(self.commands, softmax(scores).tolist(), strict=False))

    def nearest_known(self, embedding: Array) -> float:
        """Returns the sentence's similarity to the centre of the nearest class."""
        return float((self._weights["centres"] @ embedding).max())
