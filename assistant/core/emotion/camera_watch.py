"""Keeps the camera open exactly while it is switched on and allowed."""

import asyncio

from msgspec import Struct

from assistant.base.errors import AssistantError
from assistant.base.events import Changed, Events, Topic
from assistant.base.tasks import Tasks
from assistant.base.values import Permission, PermissionStatus
from assistant.core.emotion import face
from assistant.core.emotion.settings import CAMERA, CAMERA_SOURCE
from assistant.core.emotion.store import EmotionSignalStore
from assistant.core.errors import ErrorHandler
from assistant.core.models.helpers import HelperModels
from assistant.inference.downloads import ModelFolder
from assistant.inference.faces.models import EXPRESSION_MODELS, FACE_DETECTOR
from assistant.privacy.camera import Camera, FaceModels
from assistant.privacy.manager import PRIVACY_MODE, PrivacyManager
from assistant.privacy.permissions import PermissionManager
from assistant.store.settings import SettingChanged, SettingsManager

RETRY_SECONDS = 120  # a call may have had the camera


class CameraChanged(Struct, frozen=True):
    pass


class CameraConsentNeeded(Struct, frozen=True):
    pass


class CameraWatch:
    def __init__(
        self,
        settings: SettingsManager,
        privacy: PrivacyManager,
        permissions: PermissionManager,
        models: ModelFolder,
        helper_models: HelperModels,
        emotions: EmotionSignalStore,
        events: Events,
        errors: ErrorHandler,
    ) -> None:
        self._settings = settings
        self._privacy = privacy
        self._permissions = permissions
        self._models = models
        self._helper_models = helper_models
        self._emotions = emotions
        self._events = events
        self._errors = errors
        self._camera = Camera(privacy, permissions)
        self._changed = asyncio.Event()
        self._source: str | None = None
        self.is_open, self.problem = False, ""
        self._events.subscribe(self._on_event)

    async def toggle(self) -> None:
        if self._settings.get(CAMERA):
            await self._settings.set(CAMERA, False)
            return
        self._privacy.require_off("the camera stays off")
        if await self._permissions.allows(Permission.CAMERA):
            await self._settings.set(CAMERA, True)
        else:
            self._events.publish(CameraConsentNeeded())

    def _wanted(self) -> str | None:
        """The source, if one should be open."""
        allowed = (
            self._permissions.known[Permission.CAMERA] is PermissionStatus.GRANTED and not self._privacy.is_on
        )
        return self._settings.get(CAMERA_SOURCE) if allowed and self._settings.get(CAMERA) else None

    def _on_event(self, event: object) -> None:
        settings = (SettingChanged(CAMERA), SettingChanged(CAMERA_SOURCE), SettingChanged(PRIVACY_MODE))
        concerns_it = event in (*settings, Changed(Topic.PERMISSIONS))
        if (concerns_it and self._wanted() != self._source) or (
            self.problem and event == Changed(Topic.MODELS)
        ):
            self._changed.set()

    async def watch(self) -> None:
        while True:
            self._changed.clear()
            self._source = self._wanted()
            self._show(is_open=False)
            looking = Tasks()
            if self._source is not None:
                looking.start(self._keep_looking(self._source))
            try:
                await self._changed.wait()
            finally:
                await looking.cancel()

    async def _keep_looking(self, source: str) -> None:
        while True:
            try:
                await self._look(source)
            except AssistantError as error:
                if str(error) != self.problem:
                    self._errors.report(error, "Camera")
                self._show(is_open=False, problem=str(error))
            await asyncio.sleep(RETRY_SECONDS)

    async def _look(self, source: str) -> None:
        model = next(filter(self._models.has, EXPRESSION_MODELS), EXPRESSION_MODELS[0])
        files = [await self._helper_models.require(each) for each in (FACE_DETECTOR, model)]
        self._show(is_open=True, problem=self.problem)  # before the light goes on, never after
        try:
            async with self._camera.open(source, FaceModels(files[0], files[1], model.id)) as look:
                while True:
                    self._emotions.observe_face(await look())
                    self._show(is_open=True)
                    await asyncio.sleep(face.FRAME_SECONDS)
        finally:
            self._show(is_open=False, problem=self.problem)
            self._emotions.camera_closed()

    def _show(self, *, is_open: bool, problem: str = "") -> None:
        if (is_open, problem) != (self.is_open, self.problem):
            self.is_open, self.problem = is_open, problem
            self._events.publish(CameraChanged())
