"""Sentence embeddings. Only a worker imports this module."""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from tokenizers import Tokenizer

from assistant.base.errors import Unavailable
from assistant.inference.onnx import open_session

Vector = np.ndarray[Any, np.dtype[np.float32]]
LARGEST_BYTE = 127


class Pass(NamedTuple):
    """What the model makes of a text: a vector for each piece of each word."""

    piece_ids: list[int]
    vectors: Vector

    @property
    def embedding(self) -> Vector:
        mean: Vector = self.vectors.mean(axis=0)
        return mean / np.float32(np.linalg.norm(mean))


class MiniLM:
    """Turns a text into a vector that lies near those of texts with a like meaning."""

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

    def read(self, text: str) -> Pass:
        """Runs the model once.

        Texts are never batched: this model's 8-bit scales would then depend on the others in the batch.
        """
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return Pass(ids[0].tolist(), self._session.run(None, inputs)[0][0])

    def embed(self, text: str) -> Vector:
        """Returns the text's vector, of length one."""
        return self.read(text).embedding

    def has_piece(self, piece: str) -> bool:
        return self._tokenizer.token_to_id(piece) is not None

    def pieces_of(self, read: Pass) -> list[str]:
        """The piece of a word that each of its vectors stands for, such as "##ing"."""
        return [self._tokenizer.id_to_token(piece_id) or "" for piece_id in read.piece_ids]


@lru_cache(maxsize=1)
def loaded(folder: Path) -> MiniLM:
    """Returns the model in this folder, which is loaded only once in a process."""
    return MiniLM(folder)


def packed(vector: Vector) -> tuple[bytes, bytes]:
    """Packs a vector as a bit for each sign, and as a byte for each value. A cosine ignores the scale."""
    signs = np.packbits(vector > 0)
    scaled = np.round(vector * (LARGEST_BYTE / abs(vector).max())).astype(np.int8)
    return signs.tobytes(), scaled.tobytes()


def embed_for_index(folder: str, texts: list[str]) -> list[list[str]]:
    """Returns both packed forms of each text's vector, in hexadecimal, so that they pass as JSON."""
    rows = []
    for text in texts:
        signs, values = packed(loaded(Path(folder)).embed(text))
        rows.append([signs.hex(), values.hex()])
    return rows
