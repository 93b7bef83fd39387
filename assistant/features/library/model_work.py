"""What the library's jobs for a capable model have in common."""

from msgspec.structs import replace

from assistant.base.categories import Category
from assistant.core.guardrails.service import Guardrails
from assistant.core.llm.background import BackgroundModel
from assistant.core.llm.client import LLMClient, Target
from assistant.features.library.data import LIBRARY_DATA
from assistant.features.library.guardrails import OCCASION
from assistant.features.library.runs import Runs
from assistant.features.library.settings import USE_MODEL
from assistant.store.database import Database
from assistant.store.settings import SettingsManager


class ModelWork:
    """Knows which model may read the library, and holds its words to the guardrails."""

    def __init__(
        self,
        database: Database,
        settings: SettingsManager,
        llm: LLMClient,
        model: BackgroundModel,
        guardrails: Guardrails,
        runs: Runs,
    ) -> None:
        self._database = database
        self._settings = settings
        self._llm = llm
        self._model = model
        self._guardrails = guardrails
        self._runs = runs

    def _target(self) -> Target | None:
        return self._model.target_for(LIBRARY_DATA) if self._settings.get(USE_MODEL) else None

    async def _guarded(self, text: str, target: Target, categories: frozenset[Category]) -> str:
        """The text as it may be shown. `categories` are those of what it was written from."""
        guarded = await self._guardrails.check(replace(OCCASION, categories=categories), target, text)
        return guarded.text
