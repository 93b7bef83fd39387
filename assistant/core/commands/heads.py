"""The two small networks that share one pass of MiniLM over a sentence: for its intent, and for its slots."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from assistant.core.commands.classifier import WEIGHTS, Array, Classifier, normalised
from assistant.core.commands.sentence import Tags
from assistant.core.commands.tagger import TAGGER_WEIGHTS, Tagger, token_features
from assistant.core.language.tokens import tokens_of
from assistant.inference.minilm import loaded


class Heads:
    """Both networks, with the model whose vectors they read. Training gives them weights of its own."""

    def __init__(
        self, model: Path, classifier: Classifier | None = None, tagger: Tagger | None = None
    ) -> None:
        self.classifier = classifier or Classifier(np.load(WEIGHTS))
        self._tagger = tagger or Tagger(np.load(TAGGER_WEIGHTS))
        self._minilm = loaded(model)
        self._read = lru_cache(8)(self._minilm.read)
        self.embed = lru_cache(1024)(self._embed)
        self.tags = lru_cache(8)(self._tags)

    def knows(self, word: str) -> bool:
        """Whether the word, in lower case, is among the commonest of English texts."""
        return self._minilm.has_piece(word)

    def _embed(self, text: str) -> Array:
        return self._read(normalised(text)).embedding

    def _tags(self, text: str) -> Tags:
        read = self._read(normalised(text))
        return self._tagger.tags(token_features(tokens_of(text), self._minilm.pieces_of(read), read.vectors))
