"""The only way to the camera. Its frames stay in the worker; only an expression's scores come out."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from assistant.base.tasks import finish
from assistant.base.values import Permission
from assistant.inference.worker import Worker
from assistant.privacy.manager import PrivacyManager
from assistant.privacy.permissions import PermissionManager

LOOK = "assistant.inference.faces.camera:look"
LOOK_SECONDS = 60


@dataclass(frozen=True)
class FaceModels:
    """The files of the models that find a face and read its expression."""

    detector: Path
    expression: Path
    expression_id: str


class Camera:
    """Opens the camera, if the user has allowed it and privacy mode is off."""

    def __init__(self, privacy: PrivacyManager, permissions: PermissionManager) -> None:
        self._privacy = privacy
        self._permissions = permissions

    @asynccontextmanager
    async def open(
        self, source: str, models: FaceModels
    ) -> AsyncIterator[Callable[[], Awaitable[dict[str, float] | None]]]:
        """Gives a function that looks once, and returns the expression's scores if it sees a face.

        Privacy mode, and withdrawing the consent, cancel the task that is inside.
        """
        self._permissions.require(Permission.CAMERA)
        worker = Worker(lambda: LOOK_SECONDS)
        arguments = {name: str(value) for name, value in vars(models).items()}
        with self._privacy.interrupting(), self._permissions.in_use(Permission.CAMERA):
            try:
                yield partial(worker.call, LOOK, LOOK_SECONDS, source=source, **arguments)
            finally:
                await finish(asyncio.ensure_future(worker.close()))  # its end is what releases the device
