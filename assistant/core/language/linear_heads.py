"""Small classifiers, each a linear function of a text's embedding and its words. They run in a worker."""

import re
import zlib
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np

Array = np.ndarray[Any, np.dtype[np.float32]]
_TOKEN = re.compile(r"\w+(?:'\w+)?|[^\w\s]")


def features_of(text: str) -> set[str]:
    """The text's words, their first five letters, and their pairs. Stored weights were trained on these."""
    words = _TOKEN.findall(text.lower().replace("’", "'"))
    pairs = (f"{first} {second}" for first, second in pairwise(["^", *words, "$"]))
    return {*words, *pairs, *(f"{word[:5]}~" for word in words if len(word) > 4)}


def key_of(feature: str) -> int:
    """The number under which weights hold a feature."""
    return zlib.crc32(feature.encode(errors="replace"))


class LinearHead:
    """One classifier of a file of weights, as scripts/training/linear.py fits it."""

    def __init__(self, weights: Mapping[str, Array], name: str) -> None:
        self._of_embedding = weights[name].astype(np.float32)  # its last row is the bias
        self._of_words = weights[f"{name}_words"].astype(np.float32)
        self._row_of_key = {key: row for row, key in enumerate(weights[f"{name}_keys"].tolist())}

    def scores(self, text: str, embedding: Array) -> Array:
        """A score for each class. The difference of two is the log of their odds."""
        known_keys = self._row_of_key.keys() & map(key_of, features_of(text))
        rows = sorted(self._row_of_key[key] for key in known_keys)
        scores: Array = embedding @ self._of_embedding[:-1] + self._of_embedding[-1]
        scores += self._of_words[rows].sum(axis=0)
        return scores

    def log_odds(self, text: str, embedding: Array) -> float:
        """Of the second of two classes."""
        first, second = self.scores(text, embedding).tolist()
        return float(second - first)
