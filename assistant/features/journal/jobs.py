"""Reading entries in the background: first on this machine, and then with a capable model if there is one."""

import msgspec

from assistant.base.errors import InvalidInput
from assistant.core.guardrails.service import Guardrails
from assistant.core.jobs.job import Job
from assistant.core.llm.background import BackgroundModel
from assistant.core.llm.client import LLMClient, Target
from assistant.core.models.helpers import HelperModels
from assistant.core.search.service import Search
from assistant.features.journal.data import JOURNAL_DATA
from assistant.features.journal.extractions import Extractions
from assistant.features.journal.reading import EntryReading
from assistant.features.journal.settings import USE_MODEL
from assistant.features.journal.tables import Depth
from assistant.inference.catalogue import MINILM
from assistant.inference.worker import Worker
from assistant.store.settings import SettingsManager

DOWNLOAD_SECONDS = 300
BATCH_SECONDS = 300
LOCAL_READING = f"{__package__}.local_reading"


class LocalReadingJob:
    """Reads each entry with the word lists, and with the small models once their encoder is there."""

    def __init__(
        self, extractions: Extractions, search: Search, helper_models: HelperModels, worker: Worker
    ) -> None:
        self._extractions = extractions
        self._search = search
        self._helper_models = helper_models
        self._worker = worker
        self.job = Job(
            "read_entries", "Reading journal entries", self._due, self._run, batch=64, prepare=self._download
        )

    @property
    def _depth(self) -> Depth:
        return Depth.CLASSIFIER if self._search.model_folder else Depth.WORDS

    async def _download(self) -> None:
        if not self._search.model_folder and await self._extractions.has_entries():
            await self._helper_models.get(MINILM, patience=DOWNLOAD_SECONDS)

    async def _due(self, limit: int) -> list[str]:
        return await self._extractions.due_locally(self._depth, limit)

    async def _run(self, keys: list[str]) -> None:
        entries = await self._extractions.entries(keys)
        depth = self._depth
        try:
            readings = await self._read([entry.raw_text for entry in entries])
        except Exception as error:
            await self._extractions.note_failure(keys, error)
            raise
        await self._extractions.store_local(list(zip(entries, readings, strict=True)), depth)

    async def _read(self, texts: list[str]) -> list[EntryReading]:
        reply = await self._call("read_all", texts=texts)
        return msgspec.convert(reply, list[EntryReading])

    async def weigh(self, sentence: str) -> float:
        return msgspec.convert(await self._call("weigh", sentence=sentence), float)

    async def _call(self, function: str, **arguments: object) -> object:
        folder = str(self._search.model_folder) if self._search.model_folder else None
        return await self._worker.call(
            f"{LOCAL_READING}:{function}", BATCH_SECONDS, folder=folder, **arguments
        )


class ModelReadingJob:
    """Has a capable model add to the local reading of the newest entries, where the user allows it."""

    def __init__(
        self,
        extractions: Extractions,
        settings: SettingsManager,
        llm: LLMClient,
        model: BackgroundModel,
        guardrails: Guardrails,
        local: LocalReadingJob,
    ) -> None:
        self._local = local
        self._extractions = extractions
        self._settings = settings
        self._llm = llm
        self._model = model
        self._guardrails = guardrails
        self.job = Job(
            "model_reads_entries", "The model's reading of entries", self._due, self._run, uses_model=True
        )

    def _target(self) -> Target | None:
        return self._model.target_for(JOURNAL_DATA) if self._settings.get(USE_MODEL) else None

    async def _due(self, limit: int) -> list[str]:
        if self._target() is None:
            return []
        return await self._extractions.due_for_model(limit)

    async def _run(self, keys: list[str]) -> None:
        from assistant.features.journal.telling import Teller

        await self._llm.locate()
        target = self._target()
        if target is None:
            return
        teller = Teller(self._model, target, self._guardrails, self._local.weigh)
        for entry in await self._extractions.entries(keys):
            try:
                reading = await teller.add_to(await self._extractions.reading_of(entry), entry.raw_text)
            except InvalidInput as error:
                await self._extractions.note_failure(keys, error)
                raise
            await self._extractions.store_from_model(entry, reading, target.name)
