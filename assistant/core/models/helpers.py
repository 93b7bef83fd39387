"""The small models that features need. Each is downloaded when it is first wanted."""

import asyncio
import math
import time
from pathlib import Path

from msgspec import Struct

from assistant.base.errors import AssistantError, DownloadError, PrivacyRefusal
from assistant.base.events import Changed, Events, Topic
from assistant.base.tasks import Tasks
from assistant.core.errors import ErrorHandler
from assistant.core.models.manager import ModelManager
from assistant.inference.catalogue import MINILM, Model

RETRY_SECONDS = 600


class HelperProgress(Struct, frozen=True):
    model: Model
    percent: int | None  # None once it has ended, whichever way


class HelperModels:
    def __init__(self, models: ModelManager, errors: ErrorHandler, events: Events) -> None:
        self._models, self._errors, self._events = models, errors, events
        self._tasks = Tasks()
        self._attempts: dict[Model, tuple[asyncio.Task[None], float]] = {}
        self.failures: dict[Model, str] = {}
        self.progress: dict[Model, int] = {}

    @property
    def failure(self) -> str:
        """Why the model for commands and search is not there."""
        return self.failures.get(MINILM, "")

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
            await asyncio.wait(
                [task], timeout=None if patience == math.inf else max(began + patience - time.monotonic(), 0)
            )
        return folder.path_of(model) if folder.has(model) else None

    async def require(self, model: Model) -> Path:
        """For what the user is waiting on: tries again at once, waits to the end, and raises if it fails."""
        if model in self._attempts and self._attempts[model][0].done():
            del self._attempts[model]
        if path := await self.get(model, patience=math.inf):
            return path
        raise DownloadError(self.failures.get(model, f"{model.title} is not downloaded yet."))

    def cancel(self, model: Model) -> None:
        """What has arrived stays, for the next time."""
        if model in self._attempts:
            self._attempts[model][0].cancel()

    def _report(self, model: Model, percent: int | None) -> None:
        if percent != self.progress.get(model):
            others = {each: value for each, value in self.progress.items() if each != model}
            self.progress = others if percent is None else others | {model: percent}
            self._events.publish(HelperProgress(model, percent))

    async def _download(self, model: Model) -> None:
        self.failures.pop(model, None)
        self._report(model, 0)
        try:
            self._models.require_room(model)
            await self._models.folder.install(
                model, self._models.fetch, lambda done: self._report(model, done * 100 // model.download_size)
            )
        except (PrivacyRefusal, asyncio.CancelledError) as cause:
            why = "in privacy mode" if isinstance(cause, PrivacyRefusal) else "yet: the download was stopped"
            self.failures[model] = f"{model.title} is not downloaded {why}."
            self._attempts.pop(model, None)
        except AssistantError as cause:
            self.failures[model] = f"{model.title} could not be downloaded. {cause}"
            self._errors.report(
                DownloadError(self.failures[model]), "Router" if model == MINILM else "Download"
            )
        else:
            self._attempts.pop(model, None)
            self._events.publish(Changed(Topic.MODELS))
        finally:
            self._report(model, None)

    async def close(self) -> None:
        await self._tasks.cancel()
