"""The small models that features need. Each is downloaded when it is first wanted."""

import asyncio
import math
import time
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from assistant.base.errors import AssistantError, DownloadError, PrivacyRefusal
from assistant.base.events import Changed, Events, Topic
from assistant.base.tasks import Tasks
from assistant.core.errors import ErrorHandler
from assistant.core.models.manager import ModelManager
from assistant.inference.catalogue import MINILM, Model

RETRY_SECONDS = 600


class HelperProgress(Struct, frozen=True):
    """A helper model's download has got further, or has ended."""

    model: Model
    percent: int | None  # None once it has ended, whichever way


class _Download(NamedTuple):
    """A download that runs or has failed, and when it began, on the monotonic clock."""

    task: asyncio.Task[None]
    began: float

    @property
    def is_due_again(self) -> bool:
        return self.task.done() and time.monotonic() - self.began > RETRY_SECONDS


class HelperModels:
    """Gives a small model's path, and downloads the model first if it is not there."""

    def __init__(self, models: ModelManager, errors: ErrorHandler, events: Events) -> None:
        self._models = models
        self._errors = errors
        self._events = events
        self._tasks = Tasks()
        self._attempts: dict[Model, _Download] = {}
        self.failures: dict[Model, str] = {}
        self.progress: dict[Model, int] = {}

    @property
    def failure(self) -> str:
        """Why the model for commands and search is not there."""
        return self.failures.get(MINILM, "")

    async def get(self, model: Model, patience: float) -> Path | None:
        """Returns the model's path, or None if it is still missing `patience` seconds into its download."""
        folder = self._models.folder
        if not folder.has(model):
            await self._wait_for_download(model, patience)
        return folder.path_of(model) if folder.has(model) else None

    async def _wait_for_download(self, model: Model, patience: float) -> None:
        attempt = self._attempts.get(model)
        if attempt is None or attempt.is_due_again:
            attempt = _Download(self._tasks.start(self._download(model)), time.monotonic())
            self._attempts[model] = attempt
        seconds_left = max(attempt.began + patience - time.monotonic(), 0)
        await asyncio.wait([attempt.task], timeout=None if patience == math.inf else seconds_left)

    async def require(self, model: Model) -> Path:
        """Returns the path of a model that the user waits for, or raises if it cannot be downloaded.

        It tries again at once after a failure, and waits to the end.
        """
        if model in self._attempts and self._attempts[model].task.done():
            del self._attempts[model]
        if path := await self.get(model, patience=math.inf):
            return path
        raise DownloadError(self.failures.get(model, f"{model.title} is not downloaded yet."))

    def cancel(self, model: Model) -> None:
        """Stops a model's download. What has arrived stays, for the next time."""
        if model in self._attempts:
            self._attempts[model].task.cancel()

    def _report(self, model: Model, percent: int | None) -> None:
        if percent == self.progress.get(model):
            return
        progress = dict(self.progress)  # it is replaced whole, since the windows read it
        if percent is None:
            del progress[model]
        else:
            progress[model] = percent
        self.progress = progress
        self._events.publish(HelperProgress(model, percent))

    async def _download(self, model: Model) -> None:
        def report_bytes(received: int, _converted: float) -> None:
            self._report(model, received * 100 // model.download_size)

        self.failures.pop(model, None)
        self._report(model, 0)
        try:
            self._models.require_room(model)
            await self._models.folder.install(model, self._models.fetch, report_bytes)
        except (PrivacyRefusal, asyncio.CancelledError) as cause:
            why = "in privacy mode" if isinstance(cause, PrivacyRefusal) else "yet: the download was stopped"
            self.failures[model] = f"{model.title} is not downloaded {why}."
            self._attempts.pop(model, None)
        except AssistantError as cause:
            self.failures[model] = f"{model.title} could not be downloaded. {cause}"
            component = "Router" if model == MINILM else "Download"
            self._errors.report(DownloadError(self.failures[model]), component)
        else:
            self._attempts.pop(model, None)
            self._events.publish(Changed(Topic.MODELS))
        finally:
            self._report(model, None)

    async def close(self) -> None:
        await self._tasks.cancel()
