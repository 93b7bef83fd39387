"""Fits the weights that `Classifier` uses, with Adam."""

import numpy as np

from assistant.core.commands.classifier import WORD_SLOTS, Array, softmax

HIDDEN, EPOCHS, BATCH = 384, 24, 128
RATE, DECAY = 0.004, 0.02
DROP_INPUT, DROP_HIDDEN, DROP_WORD = 0.15, 0.3, 0.3
SCALE = 10  # an embedding's values are small


def fit(embeddings: Array, words: list[list[int]], labels: Array, command_count: int) -> dict[str, Array]:
    chance, classes = np.random.default_rng(0), int(labels.max()) + 1
    slots = np.full((len(words), max(map(len, words))), WORD_SLOTS)  # the last slot is padding
    for row, each in zip(slots, words, strict=True):
        row[: len(each)] = each
    shapes = {"hidden": (embeddings.shape[1], HIDDEN), "output": (HIDDEN, classes)}
    weights = {
        name: chance.normal(0, shape[0] ** -0.5, shape).astype(np.float32) for name, shape in shapes.items()
    }
    shapes = {
        "hidden_bias": (1, HIDDEN),
        "output_bias": (1, classes),
        "words": (WORD_SLOTS + 1, command_count),
    }
    weights |= {name: np.zeros(shape, np.float32) for name, shape in shapes.items()}
    means, squares = ({name: np.zeros_like(each) for name, each in weights.items()} for _ in range(2))

    def kept(shape: tuple[int, ...], dropped: float) -> Array:
        return (chance.random(shape, np.float32) > dropped) / np.float32(1 - dropped)

    batches = [
        rows
        for _ in range(EPOCHS)
        for rows in np.array_split(chance.permutation(len(labels)), len(labels) // BATCH)
    ]
    for step, rows in enumerate(batches, 1):
        inputs = embeddings[rows] * SCALE * kept((len(rows), embeddings.shape[1]), DROP_INPUT)
        gates = kept((len(rows), HIDDEN), DROP_HIDDEN)
        hidden = np.maximum(inputs @ weights["hidden"] + weights["hidden_bias"], 0) * gates
        present = kept(slots[rows].shape, DROP_WORD) * (slots[rows] < WORD_SLOTS)
        scores = hidden @ weights["output"] + weights["output_bias"]
        scores[:, :command_count] += np.einsum("bw,bwc->bc", present, weights["words"][slots[rows]])
        error = softmax(scores)
        error[np.arange(len(rows)), labels[rows]] -= 1
        back = error @ weights["output"].T * gates * (hidden > 0)
        slopes = {
            "hidden": inputs.T @ back,
            "hidden_bias": back.sum(0, keepdims=True),
            "output": hidden.T @ error,
            "output_bias": error.sum(0, keepdims=True),
            "words": np.zeros_like(weights["words"]),
        }
        sentence, position = present.nonzero()
        np.add.at(
            slopes["words"],
            slots[rows][sentence, position],
            error[sentence, :command_count] / (1 - DROP_WORD),
        )
        rate = RATE * min(step / 100, 1 - step / len(batches))
        for name, slope in slopes.items():
            means[name] += (slope - means[name]) * 0.1
            squares[name] += (slope * slope - squares[name]) * 0.01
            weights[name] -= rate * (means[name] / (np.sqrt(squares[name]) + 1e-3) + DECAY * weights[name])

    centres = np.array([embeddings[labels == each].mean(0) for each in range(classes)])
    weights |= {
        "hidden": weights["hidden"] * SCALE,
        "hidden_bias": weights["hidden_bias"][0],
        "output_bias": weights["output_bias"][0],
        "words": weights["words"][:WORD_SLOTS],
        "centres": centres / np.linalg.norm(centres, axis=1, keepdims=True),
    }
    return {name: each.astype(np.float16) for name, each in weights.items()}
