"""A small network on a sentence's embedding, plus weights on its words. scripts/train_commands.py makes it."""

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
    """As the training sentences are written."""
    return text.lower().rstrip(".!? ")


def word_slots(text: str) -> list[int]:
    words = re.findall(r"[^\W\d]+|\d+|[^\w\s,.']", re.sub(r"\d+", "0", text.replace("'", "")))
    pairs = (f"{first} {second}" for first, second in pairwise(["^", *words, "$"]))
    return sorted({zlib.crc32(each.encode()) % WORD_SLOTS for each in (*words, *pairs)})


def softmax(scores: Array) -> Array:
    powers: Array = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Array = powers / powers.sum(axis=-1, keepdims=True)
    return shares


class Classifier:
    """Its first classes are the commands. Each topic that is no command has a class of its own after them."""

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self.commands: list[str] = weights["commands"].tolist()
        self._weights = {
            name: each.astype(np.float32) for name, each in weights.items() if name != "commands"
        }

    def chances(self, text: str, embedding: Array) -> dict[str, float]:
        weights = self._weights
        hidden = np.maximum(embedding @ weights["hidden"] + weights["hidden_bias"], 0)
        scores = hidden @ weights["output"] + weights["output_bias"]
        scores[: len(self.commands)] += weights["words"][word_slots(text)].sum(axis=0)
        return dict(zip(self.commands, softmax(scores).tolist(), strict=False))

    def nearest_known(self, embedding: Array) -> float:
        """The similarity to the centre of the nearest class."""
        return float((self._weights["centres"] @ embedding).max())
