"""Builds the core's objects, and opens and closes them in order."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial

from assistant.base.events import Changed, Events, Topic
from assistant.base.paths import Paths
from assistant.core.actions import Actions
from assistant.core.chats import Chats
from assistant.core.context import ContextCollector
from assistant.core.errors import ErrorHandler
from assistant.core.feature import Feature
from assistant.core.hotkeys import HotkeyManager
from assistant.core.llm.client import LLMClient
from assistant.core.llm.keys import ApiKeys
from assistant.core.llm.settings import IDLE_SECONDS, MODEL, PROVIDER
from assistant.core.models import ModelManager
from assistant.core.orchestrator import Orchestrator
from assistant.core.settings import CORE_SETTINGS, START_AT_LOGIN
from assistant.inference.downloads import ModelFolder
from assistant.inference.llama import LlamaServer, ModelServer
from assistant.native.autostart import set_start_at_login
from assistant.privacy.manager import PrivacyManager
from assistant.privacy.net import Network
from assistant.privacy.permissions import PermissionManager
from assistant.privacy.sensors import Sensors
from assistant.store.database import Database
from assistant.store.secrets import Secrets
from assistant.store.settings import SettingChanged, SettingsManager


class Core:
    """Create it on the loop that will own it. `share` lets a command borrow the tray app's model."""

    def __init__(
        self,
        paths: Paths,
        features: Sequence[Feature] = (),
        share: Callable[[ModelServer], ModelServer] | None = None,
    ) -> None:
        self.paths, self.features = paths, features
        self.events = events = Events()
        self.database = database = Database(paths)
        self.errors = errors = ErrorHandler(database, events, paths.log)
        declared = [*CORE_SETTINGS, *(setting for feature in features for setting in feature.settings)]
        self.settings = settings = SettingsManager(database, events, declared)
        self.secrets = Secrets(paths.profile_id, events)

        self.privacy = privacy = PrivacyManager(settings, events)
        self.permissions = PermissionManager(database, privacy)
        self.network = Network(privacy)
        self.sensors = Sensors(settings, privacy)

        self.context = ContextCollector(self.sensors, errors)
        self.actions = Actions(events, self.context, self.sensors, privacy)
        self.hotkeys = HotkeyManager(database, self.actions, errors, events)
        self.models = ModelManager(ModelFolder(paths.models), settings, self.network, events)
        own = LlamaServer(lambda: settings.get(IDLE_SECONDS), lambda error: errors.report(error, "Worker"))
        self.embedded = share(own) if share else own
        self.keys = ApiKeys(self.secrets)
        self.llm = LLMClient(settings, self.network, self.keys, self.models, self.embedded)
        self.chats = Chats(database, events)
        self.orchestrator = Orchestrator(database, settings, privacy, self.llm, self.chats, errors, events)

        settings.before_saving(START_AT_LOGIN, partial(set_start_at_login, paths))
        events.subscribe(self._unload_outdated_model)

    def _unload_outdated_model(self, event: object) -> None:
        if event in (SettingChanged(PROVIDER), SettingChanged(MODEL), Changed(Topic.MODELS)):
            self.embedded.stop_unused()

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Core"]:
        try:
            await self.database.open()
            await self.settings.load()
            await self.hotkeys.load()
            yield self
        finally:
            await self.hotkeys.close()
            await self.orchestrator.close()
            await self.embedded.close()
            await self.network.close()
            await self.errors.close()
            await self.database.close()
            self.sensors.close()

    async def reload(self, topic: Topic) -> None:
        """Another process changed stored data."""
        reloaders = {
            Topic.SETTINGS: self.settings.load,
            Topic.SECRETS: self.secrets.forget_cached,
            Topic.HOTKEYS: self.hotkeys.load,
            Topic.CHATS: self.chats.reload_open,
        }
        if topic in reloaders:
            await reloaders[topic]()
        self.events.publish(Changed(topic))
