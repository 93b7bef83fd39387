"""The small models that features need. Each is downloaded when it is first wanted."""

import asyncio
import time
from pathlib import Path

from assistant.base.errors import AssistantError, DownloadError, PrivacyRefusal
from assistant.base.events import Changed, Events, Topic
from assistant.base.tasks import Tasks
from assistant.core.errors import ErrorHandler
from assistant.core.models import ModelManager
from assistant.inference.catalogue import Model

RETRY_SECONDS = 600


class HelperModels:
    def __init__(self, models: ModelManager, errors: ErrorHandler, events: Events) -> None:
        self._models, self._errors, self._events = models, errors, events
        self._tasks = Tasks()
        self._attempts: dict[Model, tuple[asyncio.Task[None], float]] = {}
        self.failure = ""

    async def get(self, model: Model, patience: float) -> Path | None:
        """Waits until `patience` seconds after its download began. None: it is not there yet."""
        folder = self._models.folder
        if not folder.has(model):
            task, began = self._attempts.get(model, (None, 0.0))
            if task is None or (task.done() and time.monotonic() - began > RETRY_SECONDS):
                task, began = self._attempts[model] = (
                    self._tasks.start(self._download(model)),
                    time.monotonic(),
                )
            await asyncio.wait([task], timeout=max(began + patience - time.monotonic(), 0))
        return folder.path_of(model) if folder.has(model) else None

    async def _download(self, model: Model) -> None:
        self.failure = ""
        try:
            await self._models.folder.install(model, self._models.fetch, lambda _: None)
        except (PrivacyRefusal, asyncio.CancelledError):
            self.failure = f"{model.title} is not downloaded in privacy mode."
            self._attempts.pop(model, None)
        except AssistantError as cause:
            self.failure = f"{model.title} could not be downloaded. {cause}"
            self._errors.report(DownloadError(self.failure), "Router")
        else:
            self._attempts.pop(model, None)
            self._events.publish(Changed(Topic.MODELS))

    async def close(self) -> None:
        await self._tasks.cancel()
