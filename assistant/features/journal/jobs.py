"""Reading entries in the background: first on this machine, and then with a capable model if there is one."""

import msgspec

from assistant.base.errors import InvalidInput, ModelError, PrivacyRefusal
from assistant.core.guardrails.reply_checks import Occasion
from assistant.core.guardrails.rules import Scope
from assistant.core.guardrails.service import Guardrails
from assistant.core.jobs.job import Job
from assistant.core.llm.background import BackgroundModel, postpone_if_away
from assistant.core.llm.client import LLMClient, Target
from assistant.core.models.helpers import HelperModels
from assistant.core.search.service import Search
from assistant.features.journal.data import JOURNAL_DATA
from assistant.features.journal.emotions import valence_of
from assistant.features.journal.extractions import Extractions
from assistant.features.journal.reading import EntryFinding, EntryReading, combined_emotions
from assistant.features.journal.settings import USE_MODEL
from assistant.features.journal.tables import Depth
from assistant.inference.catalogue import MINILM
from assistant.inference.worker import Worker
from assistant.store.settings import SettingsManager

CATEGORIES = frozenset({JOURNAL_DATA})
DOWNLOAD_SECONDS = 300
BATCH_SECONDS = 300
MOST_TOKENS = 1500
NO_USABLE_READING = "The model gave no usable reading of an entry. The local one stands."


class LocalReadingJob:
    """Reads each entry with the word lists, and with the emotion classifier once its encoder is there."""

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
            readings = await self._read([entry.raw_text for entry in entries], depth)
        except Exception as error:
            await self._extractions.note_failure(keys, error)
            raise
        await self._extractions.store_local(list(zip(entries, readings, strict=True)), depth)

    async def _read(self, texts: list[str], depth: Depth) -> list[EntryReading]:
        from assistant.features.journal.wordlists import names_loss

        reply = await self._worker.call(f"{__package__}.wordlists:read_all", BATCH_SECONDS, texts=texts)
        readings = msgspec.convert(reply, list[EntryReading])
        if depth is Depth.CLASSIFIER:
            for reading, classified in zip(readings, await self._classify(texts), strict=True):
                reading.emotions = combined_emotions(reading.emotions, classified)
        for reading, text in zip(readings, texts, strict=True):
            if names_loss(text):  # beside a loss, no word counts as a glad one
                reading.emotions = [emotion for emotion in reading.emotions if valence_of(emotion.label) <= 0]
        return readings

    async def _classify(self, texts: list[str]) -> list[list[EntryFinding]]:
        function = f"{__package__}.classifier:emotions_of"
        folder = str(self._search.model_folder)
        reply = await self._worker.call(function, BATCH_SECONDS, folder=folder, texts=texts)
        return msgspec.convert(reply, list[list[EntryFinding]])


class ModelReadingJob:
    """Has a capable model add to the local reading of the newest entries, where the user allows it."""

    def __init__(
        self,
        extractions: Extractions,
        settings: SettingsManager,
        llm: LLMClient,
        model: BackgroundModel,
        guardrails: Guardrails,
    ) -> None:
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
        await self._llm.locate()
        target = self._target()
        if target is None:
            return
        for entry in await self._extractions.entries(keys):
            try:
                reading = await self._read(entry.raw_text, target)
            except (InvalidInput, ModelError) as error:
                await self._extractions.note_failure(keys, error)
                postpone_if_away(error)
                # A server's own words could quote the entry, and would outlive it among the failures.
                raise InvalidInput(NO_USABLE_READING) from None
            except PrivacyRefusal:
                return
            await self._extractions.add_from_model(entry, reading, target.name)

    async def _read(self, text: str, target: Target) -> EntryReading:
        from assistant.features.journal.model_reading import INSTRUCTIONS, reading_in, reply_schema

        reply = await self._model.json_reply(
            target, CATEGORIES, INSTRUCTIONS, text, reply_schema(), MOST_TOKENS
        )
        reading = reading_in(reply, text)
        # The summary and the patterns are the model's own sentences.
        reading.summary = await self._guarded(reading.summary, target)
        for pattern in reading.possible_patterns:
            pattern.label = await self._guarded(pattern.label, target)
        reading.possible_patterns = [pattern for pattern in reading.possible_patterns if pattern.label]
        return reading

    async def _guarded(self, text: str, target: Target) -> str:
        occasion = Occasion(session_id=0, categories=CATEGORIES, read="", scope=Scope.ALL)
        guarded = await self._guardrails.check(occasion, target, text)
        return guarded.text
