"""Fits the weights that `Tagger` uses, with Adam."""

import numpy as np

from assistant.core.commands.classifier import Array, normalised, softmax
from assistant.core.commands.tagger import TAGS, token_features
from assistant.core.language.tokens import tokens_of
from assistant.inference.minilm import MiniLM
from scripts.training.corpus import Tagged, text_of
from scripts.training.descent import Adam, Weights, dropout, shuffled_batches

HIDDEN = 128
EPOCHS = 8
RATE = 0.003
DECAY = 0.05
DROP_INPUT = 0.3
DROP_HIDDEN = 0.2


def examples_of(sentences: list[Tagged], minilm: MiniLM) -> tuple[Array, Array]:
    """Each word's features, and the number of its tag."""
    features = []
    labels = []
    for tagged in sentences:
        text = text_of(tagged)
        tag_at = [tag for stretch, tag in tagged for _ in stretch]
        tokens = tokens_of(text)
        read = minilm.read(normalised(text))
        words = [at for at, token in enumerate(tokens) if not token.is_mark]
        features.append(
            token_features(tokens, minilm.pieces_of(read), read.vectors)[words].astype(np.float16)
        )
        labels += [TAGS.index(tag_at[tokens[at].start]) for at in words]
    return np.vstack(features), np.array(labels)


def _slopes(chance: np.random.Generator, weights: Weights, features: Array, labels: Array) -> Weights:
    inputs = features * dropout(chance, features.shape, DROP_INPUT)
    gates = dropout(chance, (len(labels), HIDDEN), DROP_HIDDEN)
    hidden = np.maximum(inputs @ weights["hidden"] + weights["hidden_bias"], 0) * gates
    error = softmax(hidden @ weights["output"] + weights["output_bias"])
    error[np.arange(len(labels)), labels] -= 1
    back = np.where(hidden > 0, error @ weights["output"].T * gates, 0)
    return {
        "hidden": inputs.T @ back,
        "hidden_bias": back.sum(0),
        "output": hidden.T @ error,
        "output_bias": error.sum(0),
    }


def fit(features: Array, labels: Array) -> Weights:
    chance = np.random.default_rng(0)
    inputs = features.shape[1]
    weights = {
        "hidden": chance.normal(0, inputs**-0.5, (inputs, HIDDEN)).astype(np.float32),
        "output": chance.normal(0, HIDDEN**-0.5, (HIDDEN, len(TAGS))).astype(np.float32),
        "hidden_bias": np.zeros(HIDDEN, np.float32),
        "output_bias": np.zeros(len(TAGS), np.float32),
    }
    batches = shuffled_batches(chance, len(labels), EPOCHS)
    adam = Adam(weights, RATE, DECAY, len(batches))
    for rows in batches:
        adam.step(_slopes(chance, weights, features[rows].astype(np.float32), labels[rows]))
    return {name: values.astype(np.float16) for name, values in weights.items()}
