"""Fits the weights of the emotion classifier: one logistic output for each label and group."""

import numpy as np

from scripts.training.descent import SCALE, Adam, Weights, dropout, shuffled_batches

HIDDEN = 256
EPOCHS = 4
RATE = 0.003
WORD_RATE = 0.08
DECAY = 0.05
DROP_INPUT = 0.2
DROP_HIDDEN = 0.4
DROP_WORD = 0.1


def _first_weights(chance: np.random.Generator, inputs: int, targets: np.ndarray) -> Weights:
    share = targets.mean(0)
    weights = {
        "hidden": chance.normal(0, inputs**-0.5, (inputs, HIDDEN)),
        "hidden_bias": np.zeros(HIDDEN),
        "output": chance.normal(0, 0.01, (HIDDEN, targets.shape[1])),
        "output_bias": np.log(share / (1 - share)),
    }
    return {name: values.astype(np.float32) for name, values in weights.items()}


def _words_present(chance: np.random.Generator, texts: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Gives the slots that a batch's words have, and a matrix of which text has which, after dropout."""
    slots, columns = np.unique(np.concatenate(texts), return_inverse=True)
    rows = np.repeat(np.arange(len(texts)), [len(words) for words in texts])
    present = np.zeros((len(texts), len(slots)), np.float32)
    present[rows, columns] = dropout(chance, columns.shape, DROP_WORD)
    return slots, present


def fit(embeddings: np.ndarray, words: list[np.ndarray], targets: np.ndarray, slot_count: int) -> Weights:
    """Learns from each text's embedding, and from the slots of its words."""
    chance = np.random.default_rng(0)
    dense = _first_weights(chance, embeddings.shape[1], targets)
    # The words learn by AdaGrad, which touches only the rows of a batch.
    table = np.zeros((slot_count, targets.shape[1]), np.float32)
    spent = np.full_like(table, 0.5)
    batches = shuffled_batches(chance, len(words), EPOCHS)
    adam = Adam(dense, RATE, DECAY, len(batches))
    for rows in batches:
        slots, present = _words_present(chance, [words[row] for row in rows])
        inputs = embeddings[rows] * SCALE * dropout(chance, (len(rows), embeddings.shape[1]), DROP_INPUT)
        gates = dropout(chance, (len(rows), HIDDEN), DROP_HIDDEN)
        hidden = np.maximum(inputs @ dense["hidden"] + dense["hidden_bias"], 0) * gates
        scores = hidden @ dense["output"] + dense["output_bias"] + present @ table[slots]
        error = 1 / (1 + np.exp(-scores)) - targets[rows]
        back = np.where(hidden > 0, error @ dense["output"].T * gates, 0)
        slopes = {
            "hidden": inputs.T @ back,
            "hidden_bias": back.sum(0),
            "output": hidden.T @ error,
            "output_bias": error.sum(0),
        }
        adam.step(slopes)
        slope = present.T @ error
        spent[slots] += slope * slope
        table[slots] -= WORD_RATE * slope / np.sqrt(spent[slots])

    dense["hidden"] *= SCALE
    return {name: values.astype(np.float16) for name, values in dense.items()} | {"words": table}
