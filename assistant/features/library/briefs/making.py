"""The background run that turns new items into briefs and cards."""

from functools import partial

import msgspec
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.text import count_text
from assistant.core.search.service import Search
from assistant.features.library.briefs.gathering import gather, new_documents
from assistant.features.library.briefs.inputs import Cluster, RankingInputs
from assistant.features.library.briefs.saving import save_clusters
from assistant.features.library.briefs.screening import Screening
from assistant.features.library.runs import Runs
from assistant.features.library.settings import FRESHNESS_WEIGHT, VOICES_WEIGHT
from assistant.features.library.tables import StoredDocument
from assistant.features.library.wiki.tables import WikiPage
from assistant.features.memory.tables import Memory
from assistant.inference.worker import Worker
from assistant.store.database import Database
from assistant.store.settings import SettingsManager

RANK = "assistant.features.library.briefs.ranking:rank"
RANKING_SECONDS = 300


class BriefMaker:
    """Gathers what is new, has a worker rank it, screens the result, and saves it."""

    def __init__(
        self,
        database: Database,
        settings: SettingsManager,
        search: Search,
        worker: Worker,
        screening: Screening,
        runs: Runs,
    ) -> None:
        self._database = database
        self._settings = settings
        self._search = search
        self._worker = worker
        self._screening = screening
        self._runs = runs

    async def inputs(self) -> str:
        """The state of what briefs are made from, for which one run is due. Empty while nothing is new."""
        return await self._database.read(_state_of_inputs) if self._search.model_folder else ""

    async def refresh(self) -> None:
        async with self._runs.logged("briefs") as run:
            run.cursor = await self.inputs()
            voices_weight = self._settings.get(VOICES_WEIGHT) / 100
            freshness_weight = self._settings.get(FRESHNESS_WEIGHT) / 100
            inputs = await self._database.read(partial(gather, voices_weight, freshness_weight))
            clusters = await self._screening.admitted(await self._rank(inputs), inputs)
            briefs, cards = await self._database.write(partial(save_clusters, clusters))
            run.summary = f"{count_text(briefs, 'new brief')} and {count_text(cards, 'new card')}."

    async def _rank(self, inputs: RankingInputs) -> list[Cluster]:
        folder = self._search.model_folder
        ranked = await self._worker.call(
            RANK, RANKING_SECONDS, given=msgspec.to_builtins(inputs), folder=str(folder) if folder else None
        )
        return msgspec.convert(ranked, list[Cluster])


def _state_of_inputs(db: Session) -> str:
    document_id = db.scalar(new_documents(func.max(StoredDocument.id)))
    if not document_id:
        return ""
    memory_id = db.scalar(select(func.max(Memory.memory_id))) or 0
    page_id = db.scalar(select(func.max(WikiPage.id))) or 0
    return f"{now().astimezone():%Y-%m-%d}, document {document_id}, memory {memory_id}, page {page_id}"
