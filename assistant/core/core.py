"""Builds the core's objects, and opens and closes them in order."""

import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import Any, TypeVar

from assistant.base.events import Changed, Events, Topic
from assistant.base.paths import Paths
from assistant.base.setting import Setting
from assistant.base.tasks import Tasks
from assistant.base.values import Permission
from assistant.core.chats.eraser import Eraser
from assistant.core.chats.service import Chats
from assistant.core.commands.router import Router
from assistant.core.control.actions import TOGGLE_CAMERA, Action, Actions
from assistant.core.control.hotkeys import HotkeyManager
from assistant.core.data.importer import export_importer
from assistant.core.data.keeper import DataKeeper
from assistant.core.emotion.camera_watch import CameraWatch
from assistant.core.emotion.settings import CAMERA, RHYTHM
from assistant.core.emotion.store import EmotionSignalStore
from assistant.core.errors import ErrorHandler
from assistant.core.extension.feature import Feature
from assistant.core.guardrails.service import Guardrails
from assistant.core.importing.service import Imports
from assistant.core.jobs.runner import Jobs
from assistant.core.llm.client import LLMClient
from assistant.core.llm.keys import ApiKeys
from assistant.core.llm.settings import BASE_URL, IDLE_SECONDS, IS_REMOTE, MODEL, PROVIDER
from assistant.core.models.helpers import HelperModels
from assistant.core.models.manager import ModelManager
from assistant.core.nudges.answers import Answers
from assistant.core.nudges.live import Nudges
from assistant.core.search.service import Search
from assistant.core.senses.activity import Activity, Follower
from assistant.core.senses.context import ContextCollector, Senses
from assistant.core.settings import CORE_SETTINGS, START_AT_LOGIN
from assistant.core.tools.executor import ToolExecutor
from assistant.core.tools.tool import Tool, tools_of
from assistant.core.tools.undo import Undo
from assistant.core.turns.model_turn import ModelTurns
from assistant.core.turns.orchestrator import Orchestrator
from assistant.core.turns.while_typing import WhileTyping
from assistant.inference.downloads import ModelFolder
from assistant.inference.llama import LlamaServer, ModelServer
from assistant.inference.worker import Worker
from assistant.native.autostart import set_start_at_login
from assistant.privacy.clipboard import Clipboard
from assistant.privacy.manager import PrivacyManager
from assistant.privacy.microphone import Microphone
from assistant.privacy.net import Network
from assistant.privacy.outbound import OutboundLog
from assistant.privacy.permissions import PermissionManager
from assistant.privacy.screen import SCREEN_CAPTURE, Screen
from assistant.privacy.sensors import Sensors
from assistant.store.database import Database
from assistant.store.secrets import Secrets
from assistant.store.settings import SettingChanged, SettingsManager

T = TypeVar("T")
BUILT_IN_COMMANDS = "assistant.core.commands.built_in"
BACKGROUND_IDLE_SECONDS = 5
CAMERA_KEY = "U" if sys.platform == "win32" else "K"  # Win+Alt+K mutes the microphone


class Core:
    """Create it on the loop that will own it. `share` lets a command borrow the tray app's model."""

    def __init__(
        self,
        paths: Paths,
        features: Sequence[Callable[["Core"], Feature]] = (),
        share: Callable[[ModelServer], ModelServer] | None = None,
    ) -> None:
        self.paths = paths
        self.events = events = Events()
        self.secrets = Secrets(paths.profile_id, events)
        self.database = database = Database(paths, self.secrets)
        self.errors = errors = ErrorHandler(database, events, paths.log)
        self.settings = settings = SettingsManager(database, events, CORE_SETTINGS)
        self.data = DataKeeper(self)
        self.imports = Imports(database, self.data.retention, self.data.reload_saved)

        self.privacy = privacy = PrivacyManager(settings, events)
        self.permissions = PermissionManager(database, privacy, events)
        self.outbound = OutboundLog(database, events)
        self.network = Network(privacy, self.outbound)
        self.network.marked_remote = lambda: settings.get(BASE_URL) if settings.get(IS_REMOTE) else ""
        self.sensors = Sensors(settings, privacy)
        self.microphone = Microphone(privacy, self.permissions, lambda: settings.get(IDLE_SECONDS))

        self.clipboard = Clipboard(privacy, self.sensors)
        self.screen = Screen(privacy, self.permissions, self.sensors, self.new_worker())
        self.activity = Activity(self.sensors, settings, events, partial(errors.report, component="Activity"))
        self.emotions = emotions = EmotionSignalStore(database, settings, events)
        self.activity.followers.append(Follower(emotions.observe_activity, partial(settings.get, RHYTHM)))
        self.camera = CameraWatch(self)
        senses = Senses(settings, self.screen, self.clipboard, lambda: emotions.reading, events)
        self.context = ContextCollector(self.sensors, errors, senses)
        self.actions = Actions(events, self.context, self.sensors, privacy)
        self.actions.all.append(Action(TOGGLE_CAMERA, "Camera", CAMERA_KEY, lambda _: self.camera.toggle()))
        self.hotkeys = HotkeyManager(database, self.actions, errors, events)
        self.models = ModelManager(ModelFolder(paths.models), settings, self.network, events)
        own = LlamaServer(lambda: settings.get(IDLE_SECONDS), lambda error: errors.report(error, "Worker"))
        self.embedded = share(own) if share else own
        self.keys = ApiKeys(self.secrets)
        self.llm = LLMClient(settings, self.network, events, self.keys, self.models, self.embedded)
        self.chats = Chats(database, events)
        self.eraser = Eraser(database, self.chats, events)
        self.helper_models = HelperModels(self.models, errors, events)
        self.worker = self.new_worker()
        self.background_worker = Worker(lambda: BACKGROUND_IDLE_SECONDS)
        self.executor = executor = ToolExecutor(database, settings, errors)
        self.router = router = Router(settings, self.worker, self.helper_models, executor, errors)
        self.model_turns = model_turns = ModelTurns(settings, self.llm, router, executor, self.context)
        self.guardrails = model_turns.guardrails = Guardrails(self)
        self.drafts = WhileTyping(router, model_turns, privacy, events)
        self.orchestrator = Orchestrator(
            database, privacy, router, executor, model_turns, self.chats, errors, events
        )
        self.nudges = Nudges(self)
        self.nudge_answers = Answers(self)
        self.jobs, self.search = Jobs(self), Search(self)
        self._watching = Tasks()
        self.upgrade_notes: list[str] = []  # what opening the profile has changed in it
        self.features = [make(self) for make in features]
        last_changes = [feature.last_change for feature in self.features if feature.last_change]
        undo = Undo(database, executor, events, [*last_changes, self.imports.last_change])
        self._add(BUILT_IN_COMMANDS, tools_of("", undo, self.imports, self.nudge_answers), ())
        self.executor.add(tools_of("Search", self.search))
        for feature in self.features:
            switches = [trigger.switch for trigger in feature.nudges]
            self._add(feature.commands, feature.tools, [*switches, *feature.settings])
            self.actions.all += feature.actions
            self.nudges.triggers += feature.nudges
            self.jobs.all += feature.jobs
            self.imports.importers += feature.importers
            self.context.read_document = feature.read_document or self.context.read_document
            self.search.sources |= {each.kind: each for each in feature.searchable}
            self.router.openings += feature.openings
            self.model_turns.recalls += filter(None, [feature.recall])
            self.model_turns.consult = feature.consult or self.model_turns.consult
            self.guardrails.built_in += feature.reply_checks
        self.jobs.all.append(self.search.job)
        self.imports.importers.append(
            export_importer(database, self.search.index_words, self.data.reload_saved)
        )
        self.actions.all += self.nudge_answers.actions

        settings.before_saving(START_AT_LOGIN, partial(set_start_at_login, paths))
        for switch, permission in ((SCREEN_CAPTURE, Permission.SCREEN), (CAMERA, Permission.CAMERA)):
            settings.before_saving(switch, partial(self.permissions.follow_switch, permission))
        events.subscribe(self._unload_outdated_model)

    def _add(self, commands: str, tools: Sequence[Tool], settings: Sequence[Setting[Any]]) -> None:
        self.router.modules += [commands] if commands else []
        self.executor.add(tools)
        for setting in settings:
            self.settings.declare(setting)

    def service(self, kind: type[T]) -> T:
        """Another feature's, or for a command, its own feature's."""
        return next(each.service for each in self.features if isinstance(each.service, kind))

    def new_worker(self) -> Worker:
        return Worker(lambda: self.settings.get(IDLE_SECONDS))

    def start_watching(self) -> None:
        """For the tray app: begin the features' background work."""
        for watcher in (self.privacy, self.data, self.activity, self.camera, self.nudges, self.jobs):
            self._watching.start(watcher.watch())
        for feature in self.features:
            if feature.watch:
                self._watching.start(feature.watch())

    def _unload_outdated_model(self, event: object) -> None:
        if event in (SettingChanged(PROVIDER), SettingChanged(MODEL), Changed(Topic.MODELS)):
            self.embedded.stop_unused()

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Core"]:
        try:
            await self.database.open()
            for feature in self.features:
                if feature.open:
                    await feature.open()
            await self.settings.load()
            await self.permissions.load()
            await self.emotions.load()
            await self.privacy.end_pause_if_over()
            await self.hotkeys.load()
            yield self
        finally:
            await self._close()

    async def _close(self) -> None:
        """In this order. A step that fails skips none of the others."""
        steps = (
            self.hotkeys.close,
            self._watching.cancel,
            self.drafts.tasks.cancel,
            self.orchestrator.close,
            self.nudge_answers.turns.wait,
            self.nudges.close,
            self.context.close,
            self.screen.close,
            self.emotions.flush,
            self.router.close,
            self.helper_models.close,
            self.worker.close,
            self.background_worker.close,
            *(feature.close for feature in self.features if feature.close),
            self.microphone.close,
            self.embedded.close,
            self.network.close,
            self.outbound.flush,
            self.errors.close,
            self.database.close,
        )
        async with AsyncExitStack() as stack:
            stack.callback(self.sensors.close)
            for step in reversed(steps):
                stack.push_async_callback(step)

    async def reload(self, topic: Topic) -> None:
        """Another process changed stored data."""
        if topic is Topic.DATA:
            await self.chats.drop_erased()
            await self.emotions.load()
            for each in (each for each in Topic if each is not Topic.DATA):
                await self.reload(each)
        reloaders = {
            Topic.SETTINGS: self.settings.load,
            Topic.SECRETS: self.secrets.forget_cached,
            Topic.PERMISSIONS: self.permissions.load,
            Topic.HOTKEYS: self.hotkeys.load,
            Topic.CHATS: self.chats.reload_open,
            Topic.NUDGES: self.nudges.log.load,
        }
        for table in (reloaders, *(feature.reload for feature in self.features)):
            if topic in table:
                await table[topic]()
        self.events.publish(Changed(topic))
