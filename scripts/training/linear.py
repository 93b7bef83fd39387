"""Fits logistic regressions, and the heads of assistant/core/language/linear_heads.py."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from assistant.core.commands.classifier import softmax
from assistant.core.language.linear_heads import LinearHead, features_of, key_of
from scripts.training.descent import Adam, Weights

STEPS = 500
EMBEDDING_SCALE = 20  # an embedding's values are small
# What a large weight costs.
EMBEDDING_PENALTY = 1000
WORD_PENALTY = 8
LEAST_FEATURE_COUNT = 4
KEPT_OUT = 5  # one run of examples in so many, for the printed score
RUN = 20  # examples in a row, which may be of one topic or writer


def fit(features: np.ndarray, targets: np.ndarray, penalties: np.ndarray | float) -> np.ndarray:
    """A row of weights for each feature, and a last one for the bias. `targets` are the classes' chances."""
    inputs = np.hstack([features, np.ones((len(features), 1))]).astype(np.float32)
    weights = np.zeros((inputs.shape[1], targets.shape[1]), np.float32)
    optimiser = Adam({"all": weights}, rate=0.02, decay=0, steps=STEPS)
    for _ in range(STEPS):
        slope = inputs.T @ (softmax(inputs @ weights) - targets).astype(np.float32)
        slope[:-1] += np.reshape(penalties, (-1, 1)) * weights[:-1]
        optimiser.step({"all": slope / len(inputs)})
    return weights


def is_kept_out(count: int) -> np.ndarray:
    """For each of so many examples, whether a first fit goes without it."""
    return np.arange(count) // RUN % KEPT_OUT == 0


def print_score(name: str, scores: np.ndarray, targets: np.ndarray) -> None:
    found = scores.argmax(axis=1)
    wanted = targets.argmax(axis=1)
    recalls = [f"{(found[wanted == index] == index).mean():.2f}" for index in range(targets.shape[1])]
    print(f"{name}: {(found == wanted).mean():.1%} right; of each class {', '.join(recalls)}")


def trained_head(name: str, texts: Sequence[str], embeddings: np.ndarray, targets: np.ndarray) -> Weights:
    """Prints the score of a fit on four fifths of the examples, and returns the weights of one on all."""
    kept_out = is_kept_out(len(texts))
    learnt_texts = [text for text, is_out in zip(texts, kept_out, strict=True) if not is_out]
    head = LinearHead(_fit_head(name, learnt_texts, embeddings[~kept_out], targets[~kept_out]), name)
    scores = np.array(
        [head.scores(text, embedding) for text, embedding in zip(texts, embeddings, strict=True)]
    )
    print_score(name, scores[kept_out], targets[kept_out])
    return _fit_head(name, texts, embeddings, targets)


def _fit_head(name: str, texts: Sequence[str], embeddings: np.ndarray, targets: np.ndarray) -> Weights:
    counts = Counter(feature for text in texts for feature in features_of(text))
    known = sorted(feature for feature, count in counts.items() if count >= LEAST_FEATURE_COUNT)
    has_feature = np.array([[feature in found for feature in known] for found in map(features_of, texts)])
    width = embeddings.shape[1]
    penalties = np.array([EMBEDDING_PENALTY] * width + [WORD_PENALTY] * len(known))
    weights = fit(np.hstack([embeddings * EMBEDDING_SCALE, has_feature]), targets, penalties)
    return {
        name: np.vstack([weights[:width] * EMBEDDING_SCALE, weights[-1:]]).astype(np.float16),
        f"{name}_words": weights[width:-1].astype(np.float16),
        f"{name}_keys": np.array([key_of(feature) for feature in known], np.uint32),
    }
