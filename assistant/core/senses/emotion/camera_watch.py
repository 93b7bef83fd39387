"""Keeps the camera open exactly while it is switched on and allowed."""

import asyncio

from msgspec import Struct

from assistant.base.errors import AssistantError
from assistant.base.events import Changed, Events, Topic
from assistant.base.tasks import Tasks
from assistant.base.values import Permission, PermissionStatus
from assistant.core.errors import ErrorHandler
from assistant.core.models.helpers import HelperModels
from assistant.core.senses.emotion import face
from assistant.core.senses.emotion.settings import CAMERA, CAMERA_SOURCE
from assistant.core.senses.emotion.store import EmotionSignalStore
from assistant.inference.downloads import ModelFolder
from assistant.inference.faces.models import EXPRESSION_MODELS, FACE_DETECTOR
from assistant.privacy.camera import Camera, FaceModels
from assistant.privacy.manager import PRIVACY_MODE, PrivacyManager
from assistant.privacy.permissions import PermissionManager
from assistant.store.settings import SettingChanged, SettingsManager

RETRY_SECONDS = 120  # a call may have had the camera
_MAY_CHANGE_SOURCE = (
    SettingChanged(CAMERA),
    SettingChanged(CAMERA_SOURCE),
    SettingChanged(PRIVACY_MODE),
    Changed(Topic.PERMISSIONS),
)


class CameraChanged(Struct, frozen=True):
    """The camera was opened or closed, or its problem has changed."""


class CameraConsentNeeded(Struct, frozen=True):
    """The user wants the camera on, and has yet to give permission for it."""


class CameraWatch:
    """Opens and closes the camera as the settings say, and hands each expression to the emotion store."""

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
        self.is_open = False
        self.problem = ""
        self._events.subscribe(self._on_event)

    async def toggle(self) -> None:
        """Switches the camera off, or on. Without permission for it, the user is asked first."""
        if self._settings.get(CAMERA):
            await self._settings.set(CAMERA, False)
            return
        self._privacy.require_off("the camera stays off")
        if await self._permissions.allows(Permission.CAMERA):
            await self._settings.set(CAMERA, True)
        else:
            self._events.publish(CameraConsentNeeded())

    def _wanted(self) -> str | None:
        """Returns the source that should be open, if any."""
        is_granted = self._permissions.known[Permission.CAMERA] is PermissionStatus.GRANTED
        if is_granted and not self._privacy.is_on and self._settings.get(CAMERA):
            return self._settings.get(CAMERA_SOURCE)
        return None

    def _on_event(self, event: object) -> None:
        wants_another_source = event in _MAY_CHANGE_SOURCE and self._wanted() != self._source
        may_be_mended = self.problem and event == Changed(Topic.MODELS)
        if wants_another_source or may_be_mended:
            self._changed.set()

    async def watch(self) -> None:
        """Looks through the wanted source, and starts over whenever that changes, until it is cancelled."""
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
        detector_file = await self._helper_models.require(FACE_DETECTOR)
        expression_file = await self._helper_models.require(model)
        self._show(is_open=True, problem=self.problem)  # before the light goes on, never after
        try:
            async with self._camera.open(
                source, FaceModels(detector_file, expression_file, model.id)
            ) as look:
                while True:
                    self._emotions.observe_face(await look())
                    self._show(is_open=True)
                    await asyncio.sleep(face.FRAME_SECONDS)
        finally:
            self._show(is_open=False, problem=self.problem)
            self._emotions.camera_closed()

    def _show(self, *, is_open: bool, problem: str = "") -> None:
        if (is_open, problem) != (self.is_open, self.problem):
            self.is_open = is_open
            self.problem = problem
            self._events.publish(CameraChanged())
