"""Fits the weights of the emotion classifier: one logistic output for each label and group."""

import numpy as np

HIDDEN, EPOCHS, BATCH = 256, 4, 128
RATE, WORD_RATE, DECAY = 0.003, 0.08, 0.05
DROP_INPUT, DROP_HIDDEN, DROP_WORD = 0.2, 0.4, 0.1
SCALE = 10  # an embedding's values are small


def fit(embeddings: np.ndarray, words: list[list[int]], targets: np.ndarray, slot_count: int) -> dict:
    chance, outputs = np.random.default_rng(0), targets.shape[1]
    share = targets.mean(0)
    dense = {
        "hidden": chance.normal(0, embeddings.shape[1] ** -0.5, (embeddings.shape[1], HIDDEN)),
        "hidden_bias": np.zeros(HIDDEN),
        "output": chance.normal(0, 0.01, (HIDDEN, outputs)),
        "output_bias": np.log(share / (1 - share)),
    }
    dense = {name: each.astype(np.float32) for name, each in dense.items()}
    means, squares = ({name: np.zeros_like(each) for name, each in dense.items()} for _ in range(2))
    # The words learn by AdaGrad, which touches only the rows of a batch.
    table, spent = (
        np.zeros((slot_count, outputs), np.float32),
        np.full((slot_count, outputs), 0.5, np.float32),
    )

    def kept(shape: tuple[int, ...], dropped: float) -> np.ndarray:
        return (chance.random(shape, np.float32) > dropped) / np.float32(1 - dropped)

    orders = (chance.permutation(len(words)) for _ in range(EPOCHS))
    batches = [rows for order in orders for rows in np.array_split(order, len(words) // BATCH)]
    for step, rows in enumerate(batches, 1):
        slots, columns = np.unique(np.concatenate([words[row] for row in rows]), return_inverse=True)
        present = np.zeros((len(rows), len(slots)), np.float32)
        present[np.repeat(np.arange(len(rows)), [len(words[row]) for row in rows]), columns] = kept(
            columns.shape, DROP_WORD
        )
        inputs = embeddings[rows] * SCALE * kept((len(rows), embeddings.shape[1]), DROP_INPUT)
        gates = kept((len(rows), HIDDEN), DROP_HIDDEN)
        hidden = np.maximum(inputs @ dense["hidden"] + dense["hidden_bias"], 0) * gates
        scores = hidden @ dense["output"] + dense["output_bias"] + present @ table[slots]
        error = 1 / (1 + np.exp(-scores)) - targets[rows]
        back = error @ dense["output"].T * gates * (hidden > 0)
        slopes = {
            "hidden": inputs.T @ back,
            "hidden_bias": back.sum(0),
            "output": hidden.T @ error,
            "output_bias": error.sum(0),
        }
        rate = RATE * min(step / 100, 1 - step / len(batches))
        for name, slope in slopes.items():
            means[name] += (slope - means[name]) * 0.1
            squares[name] += (slope * slope - squares[name]) * 0.01
            dense[name] -= rate * (means[name] / (np.sqrt(squares[name]) + 1e-3) + DECAY * dense[name])
        slope = present.T @ error
        spent[slots] += slope * slope
        table[slots] -= WORD_RATE * slope / np.sqrt(spent[slots])

    dense["hidden"] *= SCALE
    return {name: each.astype(np.float16) for name, each in dense.items()} | {"words": table}
