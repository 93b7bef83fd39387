"""Finds the emotions in English text, from MiniLM's embedding and the words. It runs in a worker."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from assistant.base.paths import RESOURCES
from assistant.core.language.linear_heads import Array, features_of, key_of
from assistant.core.language.sentences import sentences_of
from assistant.core.search.words import passages_of
from assistant.features.journal.emotions import GROUPS, LABELS, NEUTRAL
from assistant.features.journal.reading import LONGEST_QUOTE, EntryFinding
from assistant.inference.minilm import loaded

WEIGHTS = RESOURCES / "emotions.npz"
PASSAGE_WORDS = 30  # it learnt from comments of up to that length
MOST_EMOTIONS = 5
SENTENCE_START = 100  # characters, by which a sentence is found in a passage


class EmotionClassifier:
    """A small network over the embedding, to whose scores each known feature of the words adds its own."""

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self._weights = {name: array.astype(np.float32) for name, array in weights.items()}
        self._weights["words"] *= self._weights["word_scale"]
        self._row_of_key = {key: row for row, key in enumerate(weights["keys"].tolist())}

    def scores(self, text: str, embedding: Array) -> Array:
        """A score for each label, and after those one for each group. A group is present from 0 on."""
        weights = self._weights
        hidden = np.maximum(embedding @ weights["hidden"] + weights["hidden_bias"], 0)
        scores: Array = hidden @ weights["output"] + weights["output_bias"]
        known_keys = self._row_of_key.keys() & map(key_of, features_of(text))
        rows = sorted(self._row_of_key[key] for key in known_keys)
        scores += weights["words"][rows].sum(axis=0)
        return scores

    def labels(self, text: str, embedding: Array) -> dict[str, float]:
        """The likeliest label of each group that is present, or else of the nearest, with its confidence."""
        scores = self.scores(text, embedding).tolist()
        label_scores = dict(zip(LABELS, scores[: len(LABELS)], strict=True))
        group_scores = dict(zip(GROUPS, scores[len(LABELS) :], strict=True))
        present = [group for group in GROUPS if group_scores[group] >= 0]
        nearest = max(GROUPS, key=lambda group: group_scores[group])
        confidences = {}
        for group in present or [nearest]:
            likeliest = max(GROUPS[group], key=lambda label: label_scores[label])
            confidences[likeliest] = _sigmoid(group_scores[group])
        return confidences


def emotions_in(text: str, folder: str) -> list[EntryFinding]:
    """Each emotion of any passage, with a quote from the one that shows it most. `folder` holds MiniLM."""
    embed = loaded(Path(folder)).embed
    classifier = _classifier()
    sentences = sentences_of(text)
    passages = [passage for passage in passages_of(text, PASSAGE_WORDS) if passage]

    @cache
    def scores_of(sentence: str) -> Array:
        return classifier.scores(sentence, embed(sentence))

    emotions: dict[str, EntryFinding] = {}
    for passage in passages:
        for label, confidence in classifier.labels(passage, embed(passage)).items():
            if label not in emotions or confidence > emotions[label].confidence:
                quote = _most_telling(_quotes_in(passage, sentences), label, scores_of)
                emotions[label] = EntryFinding(label, round(confidence, 2), quote)
    if len(emotions) > 1 and len(passages) > 1:
        emotions.pop(NEUTRAL, None)  # a long entry always has some plain part
    return sorted(emotions.values(), key=lambda emotion: emotion.confidence, reverse=True)[:MOST_EMOTIONS]


def _quotes_in(passage: str, sentences: Sequence[str]) -> list[str]:
    own_sentences = [sentence for sentence in sentences if sentence[:SENTENCE_START] in passage]
    return [quote[:LONGEST_QUOTE] for quote in own_sentences or [passage]]


def _most_telling(quotes: Sequence[str], label: str, scores_of: Callable[[str], Array]) -> str:
    if len(quotes) == 1 or label == NEUTRAL:
        return quotes[0]
    column = LABELS.index(label)
    return max(quotes, key=lambda quote: float(scores_of(quote)[column]))


def _sigmoid(score: float) -> float:
    return float(1 / (1 + 2.718**-score))


@cache
def _classifier() -> EmotionClassifier:
    return EmotionClassifier(np.load(WEIGHTS))
