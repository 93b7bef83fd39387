"""Sentence embeddings. For use in a worker."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from assistant.base.errors import Unavailable
from assistant.inference.onnx import open_session

Vector = np.ndarray[Any, np.dtype[np.float32]]


class MiniLM:
    def __init__(self, folder: Path) -> None:
        try:
            tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            tokenizer.padding = None
            self._tokenizer = tokenizer.compile()
            self._session = open_session(folder / "model_quantized.onnx")
        except Exception as cause:  # neither library has an error class of its own for a bad file
            raise Unavailable(
                f"The model in {folder} is damaged. Delete that folder, and it is downloaded again."
            ) from cause

    def embed(self, text: str) -> Vector:
        """Of length one. Never in a batch: this model's 8-bit scales would then depend on its other texts."""
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean: Vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.float32(np.linalg.norm(mean))


@lru_cache(maxsize=1)
def loaded(folder: Path) -> MiniLM:
    return MiniLM(folder)


def packed(vector: Vector) -> tuple[bytes, bytes]:
    """Its signs, and a signed byte for each value. The scale does not matter to a cosine."""
    return np.packbits(vector > 0).tobytes(), np.round(vector * (127 / abs(vector).max())).astype(
        np.int8
    ).tobytes()


def embed_for_index(folder: str, texts: list[str]) -> list[list[str]]:
    return [[part.hex() for part in packed(loaded(Path(folder)).embed(each))] for each in texts]
