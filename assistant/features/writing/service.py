"""The parts of the writing feature."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from assistant.base.events import Events
from assistant.core.guardrails.service import Guardrails
from assistant.core.jobs.runner import Jobs
from assistant.core.llm.client import LLMClient
from assistant.features.library.service import Library
from assistant.features.writing.action_list import TextActions
from assistant.privacy.manager import PrivacyManager
from assistant.store.database import Database
from assistant.store.settings import SettingsManager

if TYPE_CHECKING:
    from assistant.features.writing.drafts import Drafts
    from assistant.features.writing.portraits import Portraits
    from assistant.features.writing.replacements import Replacements
    from assistant.features.writing.suggesting import Suggester


class Writing:
    """Imports and builds each part on its first use. Only the actions are needed at the start."""

    def __init__(
        self,
        actions: TextActions,
        database: Database,
        events: Events,
        settings: SettingsManager,
        privacy: PrivacyManager,
        llm: LLMClient,
        guardrails: Guardrails,
        jobs: Jobs,
        get_library: Callable[[], Library],
    ) -> None:
        self.actions = actions
        self._database = database
        self._events = events
        self._settings = settings
        self._privacy = privacy
        self._llm = llm
        self._guardrails = guardrails
        self._jobs = jobs
        self._get_library = get_library

    @cached_property
    def portraits(self) -> "Portraits":
        from assistant.features.writing.portraits import Portraits

        return Portraits(self._database, self._events, self._privacy)

    @cached_property
    def suggester(self) -> "Suggester":
        from assistant.features.writing.suggesting import Suggester

        return Suggester(
            self.portraits,
            self._llm,
            self._guardrails,
            self._jobs,
            self._privacy,
            self._settings,
            self._database,
        )

    @cached_property
    def drafts(self) -> "Drafts":
        from assistant.features.writing.drafts import Drafts

        return Drafts(self._database, self._events, self._get_library().wiki)

    @cached_property
    def replacements(self) -> "Replacements":
        from assistant.features.writing.replacements import Replacements

        return Replacements(self._database, self._events)
