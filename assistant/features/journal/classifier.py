"""Emotions in English text, from MiniLM's embedding and the words. For a worker."""

import re
import zlib
from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from assistant.base.paths import RESOURCES
from assistant.core.search.words import passages_of, sentences_of
from assistant.features.journal.emotions import GROUPS, LABELS, NEUTRAL
from assistant.inference.minilm import loaded

Array = np.ndarray[Any, np.dtype[np.float32]]
WEIGHTS = RESOURCES / "emotions.npz"
PASSAGE_WORDS = 30  # it learnt from comments of up to that length
MOST_EMOTIONS = 5
_TOKEN = re.compile(r"\w+(?:'\w+)?|[^\w\s]")


def features_of(text: str) -> set[str]:
    """Words, their stems, and pairs of them."""
    words = _TOKEN.findall(text.lower().replace("’", "'"))
    pairs = (f"{first} {second}" for first, second in pairwise(["^", *words, "$"]))
    return {*words, *pairs, *(f"{word[:5]}~" for word in words if len(word) > 4)}


def key_of(feature: str) -> int:
    return zlib.crc32(feature.encode(errors="replace"))


class Classifier:
    """It scores each label, and then each group. A group is there from 0 on."""

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self._weights = {name: each.astype(np.float32) for name, each in weights.items()}
        self._rows = {key: row for row, key in enumerate(weights["keys"].tolist())}
        self._weights["words"] *= self._weights["word_scale"]

    def scores(self, text: str, embedding: Array) -> Array:
        weights = self._weights
        hidden = np.maximum(embedding @ weights["hidden"] + weights["hidden_bias"], 0)
        scores: Array = hidden @ weights["output"] + weights["output_bias"]
        known = self._rows.keys() & map(key_of, features_of(text))
        scores += weights["words"][sorted(self._rows[each] for each in known)].sum(axis=0)
        return scores

    def labels(self, text: str, embedding: Array) -> dict[str, float]:
        """The likeliest label of each group that is there, or else of the nearest, with its confidence."""
        scores = self.scores(text, embedding)
        of_group = dict(zip(GROUPS, scores[len(LABELS) :].tolist(), strict=True))
        there = [group for group in GROUPS if of_group[group] >= 0] or [max(GROUPS, key=of_group.__getitem__)]
        return {
            max(GROUPS[group], key=lambda it: scores[LABELS.index(it)]): 1 / (1 + 2.718 ** -of_group[group])
            for group in there
        }


@cache
def _classifier() -> Classifier:
    return Classifier(np.load(WEIGHTS))


def _emotions_in(text: str, folder: Path) -> list[dict[str, Any]]:
    classifier, embed, found = _classifier(), loaded(folder).embed, dict[str, dict[str, Any]]()
    sentences, passages = sentences_of(text), passages_of(text, PASSAGE_WORDS)
    scores_of = cache(lambda sentence: classifier.scores(sentence, embed(sentence)))
    for passage in filter(None, passages):
        for label, confidence in classifier.labels(passage, embed(passage)).items():
            if confidence > found.get(label, {}).get("confidence", 0):
                quotes = [each for each in sentences if each[:100] in passage] or [passage]
                if len(quotes) > 1 and label != NEUTRAL:
                    quotes = [quotes[np.argmax([scores_of(it[:300])[LABELS.index(label)] for it in quotes])]]
                found[label] = {
                    "label": label,
                    "confidence": round(confidence, 2),
                    "evidence": quotes[0][:300],
                }
    if len(found) > 1 and len(passages) > 1:
        found.pop(NEUTRAL, None)  # a long entry always has some plain part
    return sorted(found.values(), key=lambda each: -each["confidence"])[:MOST_EMOTIONS]


def emotions_of(folder: str, texts: list[str]) -> list[list[dict[str, Any]]]:
    return [_emotions_in(each, Path(folder)) for each in texts]
