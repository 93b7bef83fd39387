"""Reads a question together with each text that a search has found, which ranks them better."""

import math
from collections.abc import Sequence
from statistics import fmean, pstdev

from assistant.base.errors import Postponed, Unavailable, WorkerError
from assistant.core.models.helpers import HelperModels
from assistant.inference.catalogue import RERANKER
from assistant.inference.downloads import ModelFolder
from assistant.inference.worker import Worker

SCORE = "assistant.inference.reranker:scores"
# So that a small difference stays small where there are few candidates.
LEAST_SPREAD_OF_PLACES = 0.8
LEAST_SPREAD_OF_SCORES = 2.5


class Reranker:
    """Runs the cross-encoder in a worker of its own, so that it never holds up a command's preview."""

    def __init__(self, models: ModelFolder, helper_models: HelperModels, worker: Worker) -> None:
        self._models = models
        self._helper_models = helper_models
        self._worker = worker

    @property
    def is_there(self) -> bool:
        return self._models.has(RERANKER)

    async def fetch(self) -> None:
        if not await self._helper_models.get(RERANKER, patience=math.inf):
            raise Postponed(self._helper_models.failures.get(RERANKER, ""))

    async def close(self) -> None:
        await self._worker.close()

    async def scores(self, question: str, texts: Sequence[str]) -> list[float] | None:
        """None until the model is downloaded, and where it fails: search then serves alone."""
        if not (texts and self.is_there):
            return None
        folder = str(self._models.path_of(RERANKER))
        try:
            scores: list[float] = await self._worker.call(
                SCORE, folder=folder, question=question, texts=texts
            )
        except (Unavailable, WorkerError):
            return None
        return scores


def blended(places: Sequence[int], scores: Sequence[float]) -> list[float]:
    """Adds each score to its place in the search, which also knows of dates and neighbours."""
    by_place = _standardised([-math.log(place + 1) for place in places], LEAST_SPREAD_OF_PLACES)
    by_score = _standardised(scores, LEAST_SPREAD_OF_SCORES)
    return [one + other for one, other in zip(by_place, by_score, strict=True)]


def _standardised(values: Sequence[float], least_spread: float) -> list[float]:
    mean = fmean(values)
    spread = max(pstdev(values), least_spread)
    return [(value - mean) / spread for value in values]
