"""Fills the layers of a CTranslate2 network from published weights. Only a converter imports this."""

from typing import Any

import numpy as np

Weights = dict[str, np.ndarray[Any, Any]]


def under(weights: Weights, path: str) -> Weights:
    """Picks the weights of one part of the network, with their names relative to it."""
    prefix = f"{path}."
    return {name.removeprefix(prefix): tensor for name, tensor in weights.items() if name.startswith(prefix)}


def fill_norm(spec: Any, weights: Weights, name: str) -> None:
    spec.gamma = weights[f"{name}.weight"]
    spec.beta = weights[f"{name}.bias"]


def fill_linear(spec: Any, weights: Weights, *names: str) -> None:
    """Several projections may be fused into one layer. Whisper's keys have no bias."""
    matrices = [weights[f"{name}.weight"] for name in names]
    no_bias = np.zeros(len(matrices[0]), np.float32)
    spec.weight = np.concatenate(matrices)
    spec.bias = np.concatenate([weights.get(f"{name}.bias", no_bias) for name in names])
