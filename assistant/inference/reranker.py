"""A cross-encoder that says how well a text answers a question. Only a worker imports this module."""

from functools import lru_cache
from pathlib import Path

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from assistant.base.errors import Unavailable
from assistant.inference.threads import thread_count

HEAD = "head.npy"  # the last layer's weights, and then its bias
LONGEST_QUESTION = 64  # in pieces of words
LONGEST_TEXT = 128
BATCH = 8  # texts of a like length, so that little is padded


class Reranker:
    """Its scores run from about -11, for a text on another matter, to 10."""

    def __init__(self, folder: Path) -> None:
        try:
            tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            tokenizer.padding = None
            self._tokenizer = tokenizer.compile()
            self._head = np.load(folder / HEAD)
            self._encoder = ctranslate2.Encoder(
                str(folder), compute_type="int8", intra_threads=thread_count()
            )
        except Exception as cause:  # none of the libraries has an error class of its own for a bad file
            raise Unavailable(
                f"The model in {folder} is damaged. Delete that folder, and it is downloaded again."
            ) from cause

    def scores(self, question: str, texts: tuple[str, ...]) -> list[float]:
        start, *asked, separator = self._tokenizer.encode(question).ids
        first = [start, *asked[:LONGEST_QUESTION], separator]
        seconds = [[*self._tokenizer.encode(text).ids[1:-1][:LONGEST_TEXT], separator] for text in texts]
        by_length = sorted(range(len(texts)), key=lambda at: len(seconds[at]))
        scores = np.zeros(len(texts))
        for offset in range(0, len(texts), BATCH):
            batch = by_length[offset : offset + BATCH]
            pairs = [first + seconds[at] for at in batch]
            sides = [[0] * len(first) + [1] * len(seconds[at]) for at in batch]
            pooled = np.array(self._encoder.forward_batch(pairs, token_type_ids=sides).pooler_output)
            scores[batch] = pooled @ self._head[:-1] + self._head[-1]
        return [float(score) for score in scores]


@lru_cache(maxsize=1)
def _loaded(folder: str) -> Reranker:
    return Reranker(Path(folder))


@lru_cache(8)  # a question is scored while it is typed, and again when it is sent
def _remembered(folder: str, question: str, texts: tuple[str, ...]) -> list[float]:
    return _loaded(folder).scores(question, texts)


def scores(folder: str, question: str, texts: list[str]) -> list[float]:
    return _remembered(folder, question, tuple(texts))
