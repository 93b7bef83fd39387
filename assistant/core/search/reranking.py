"""Reads a question together with each text that a search has found, which ranks them better."""

import math
from collections.abc import Sequence
from statistics import fmean, pstdev

from assistant.base.errors import Postponed, Unavailable, WorkerError
from assistant.core.models.helpers import HelperModels
from assistant.core.search.items import Hit
from assistant.core.search.passages import Candidate
from assistant.core.search.ranking import NEIGHBOURS_WITHIN
from assistant.inference.catalogue import RERANKER
from assistant.inference.downloads import ModelFolder
from assistant.inference.worker import Worker

SCORE = "assistant.inference.reranker:scores"
# So that a small difference stays small where there are few candidates.
LEAST_SPREAD_OF_PLACES = 0.8
LEAST_SPREAD_OF_SCORES = 2.5
WEIGHT_OF_SCORE = 1.5
SHARE_OF_NEIGHBOUR = 0.5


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


def blended(candidates: Sequence[Candidate], scores: Sequence[float]) -> list[float]:
    """Adds up each one's score, its place in the search, and a share of its best neighbour's score."""
    by_place = _standardised([-math.log(each.place + 1) for each in candidates], LEAST_SPREAD_OF_PLACES)
    by_score = _standardised(scores, LEAST_SPREAD_OF_SCORES)
    scored = list(zip(candidates, by_score, strict=True))
    worth = []
    for (candidate, own), of_place in zip(scored, by_place, strict=True):
        of_neighbours = [score for other, score in scored if _are_neighbours(candidate.hit, other.hit)]
        worth.append(of_place + WEIGHT_OF_SCORE * own + SHARE_OF_NEIGHBOUR * max([0, *of_neighbours]))
    return worth


def _are_neighbours(one: Hit, other: Hit) -> bool:
    """One was written right after the other, and so may be the answer to it."""
    is_next = one.source is other.source and abs(one.ref_id - other.ref_id) == 1
    if not is_next or one.item.thread is None or one.item.thread != other.item.thread:
        return False
    return abs((one.item.time - other.item.time).total_seconds()) <= NEIGHBOURS_WITHIN


def _standardised(values: Sequence[float], least_spread: float) -> list[float]:
    mean = fmean(values)
    spread = max(pstdev(values), least_spread)
    return [(value - mean) / spread for value in values]
