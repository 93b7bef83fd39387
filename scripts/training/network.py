"""Fits the weights that `Classifier` uses, with Adam."""

import numpy as np

from assistant.core.commands.classifier import WORD_SLOTS, Array, softmax
from scripts.training.descent import SCALE, Adam, Weights, dropout, shuffled_batches

HIDDEN = 384
EPOCHS = 24
RATE = 0.004
DECAY = 0.02
DROP_INPUT = 0.15
DROP_HIDDEN = 0.3
DROP_WORD = 0.3
PADDING = WORD_SLOTS  # one slot beyond the real ones


def _padded(words: list[list[int]]) -> Array:
    slots = np.full((len(words), max(map(len, words))), PADDING)
    for row, of_sentence in zip(slots, words, strict=True):
        row[: len(of_sentence)] = of_sentence
    return slots


def _first_weights(chance: np.random.Generator, inputs: int, classes: int, commands: int) -> Weights:
    return {
        "hidden": chance.normal(0, inputs**-0.5, (inputs, HIDDEN)).astype(np.float32),
        "output": chance.normal(0, HIDDEN**-0.5, (HIDDEN, classes)).astype(np.float32),
        "hidden_bias": np.zeros(HIDDEN, np.float32),
        "output_bias": np.zeros(classes, np.float32),
        "words": np.zeros((WORD_SLOTS + 1, commands), np.float32),
    }


def _slopes(
    chance: np.random.Generator, weights: Weights, embeddings: Array, slots: Array, labels: Array
) -> Weights:
    """Runs one batch forward and back, and gives the gradient of each weight."""
    commands = weights["words"].shape[1]
    inputs = embeddings * SCALE * dropout(chance, embeddings.shape, DROP_INPUT)
    gates = dropout(chance, (len(labels), HIDDEN), DROP_HIDDEN)
    hidden = np.maximum(inputs @ weights["hidden"] + weights["hidden_bias"], 0) * gates
    present = np.where(slots == PADDING, 0, dropout(chance, slots.shape, DROP_WORD))
    scores = hidden @ weights["output"] + weights["output_bias"]
    scores[:, :commands] += np.einsum("bw,bwc->bc", present, weights["words"][slots])

    error = softmax(scores)
    error[np.arange(len(labels)), labels] -= 1
    back = np.where(hidden > 0, error @ weights["output"].T * gates, 0)
    of_words = np.zeros_like(weights["words"])
    sentence, position = present.nonzero()
    np.add.at(of_words, slots[sentence, position], error[sentence, :commands] / (1 - DROP_WORD))
    return {
        "hidden": inputs.T @ back,
        "hidden_bias": back.sum(0),
        "output": hidden.T @ error,
        "output_bias": error.sum(0),
        "words": of_words,
    }


def fit(embeddings: Array, words: list[list[int]], labels: Array, command_count: int) -> Weights:
    """Learns from each sentence's embedding and word slots. The first classes are the commands."""
    chance = np.random.default_rng(0)
    classes = int(labels.max()) + 1
    slots = _padded(words)
    weights = _first_weights(chance, embeddings.shape[1], classes, command_count)
    batches = shuffled_batches(chance, len(labels), EPOCHS)
    adam = Adam(weights, RATE, DECAY, len(batches))
    for rows in batches:
        adam.step(_slopes(chance, weights, embeddings[rows], slots[rows], labels[rows]))

    centres = np.array([embeddings[labels == label].mean(0) for label in range(classes)])
    weights["centres"] = centres / np.linalg.norm(centres, axis=1, keepdims=True)
    weights["hidden"] *= SCALE
    weights["words"] = weights["words"][:WORD_SLOTS]
    return {name: values.astype(np.float16) for name, values in weights.items()}
