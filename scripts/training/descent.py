"""What the networks' training shares: batches, dropout and the optimiser."""

import numpy as np

Weights = dict[str, np.ndarray]
BATCH = 128
WARM_UP_STEPS = 100
SCALE = 10  # an embedding's values are small


def shuffled_batches(chance: np.random.Generator, count: int, epochs: int) -> list[np.ndarray]:
    """Lists the row numbers of every batch of every epoch."""
    batches = []
    for _ in range(epochs):
        batches += np.array_split(chance.permutation(count), count // BATCH)
    return batches


def dropout(chance: np.random.Generator, shape: tuple[int, ...], dropped: float) -> np.ndarray:
    """Makes a mask that drops this share of the values, and scales the others up to make up for them."""
    return (chance.random(shape, np.float32) > dropped) / np.float32(1 - dropped)


class Adam:
    """Changes weights in place, with weight decay. Its rate rises at first, and then falls to nothing."""

    def __init__(self, weights: Weights, rate: float, decay: float, steps: int) -> None:
        self._weights = weights
        self._rate = rate
        self._decay = decay
        self._steps = steps
        self._steps_taken = 0
        self._means = {name: np.zeros_like(values) for name, values in weights.items()}
        self._squares = {name: np.zeros_like(values) for name, values in weights.items()}

    def step(self, slopes: Weights) -> None:
        self._steps_taken += 1
        rate = self._rate * min(self._steps_taken / WARM_UP_STEPS, 1 - self._steps_taken / self._steps)
        for name, slope in slopes.items():
            self._means[name] += (slope - self._means[name]) * 0.1
            self._squares[name] += (slope * slope - self._squares[name]) * 0.01
            direction = self._means[name] / (np.sqrt(self._squares[name]) + 1e-3)
            self._weights[name] -= rate * (direction + self._decay * self._weights[name])
