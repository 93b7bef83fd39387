"""Downloading a model for a command, with its progress on standard error."""

import contextlib
import sys
from typing import Any

from assistant.base.errors import AssistantError
from assistant.base.events import Events
from assistant.base.text import size_text
from assistant.core.commands.router import COMMANDS_ENABLED
from assistant.core.models.helpers import HelperModels
from assistant.core.models.manager import STALL_SECONDS, DownloadNote, DownloadProgress, ModelManager
from assistant.inference.catalogue import MINILM, Model
from assistant.inference.downloads import ModelFolder
from assistant.store.settings import SettingsManager
from assistant.terminal import output

SECONDS_BETWEEN_BARS = 0.1
SECONDS_BETWEEN_LOGGED_BARS = 5  # where standard error is no terminal


def bar_interval() -> float:
    """The seconds between two drawings of a progress bar."""
    return SECONDS_BETWEEN_BARS if sys.stderr.isatty() else SECONDS_BETWEEN_LOGGED_BARS


class Downloads:
    """Installs models, and shows how far each has come."""

    def __init__(
        self,
        models: ModelManager,
        events: Events,
    ) -> None:
        self._models = models
        self._events = events

    async def install(self, model: Model | None) -> Model:
        """With None, the best chat model that fits this machine."""
        with contextlib.closing(_Progress()) as progress:
            self._events.subscribe(progress)
            return await self._models.install(model)

    async def fetch_chat_model(self) -> None:
        """Installs the chosen chat model if it is missing. A failure is told, and the command goes on."""
        if not self._models.needs_download():
            return
        model = self._models.named() or self._models.recommended()
        question = f"Download {model.title} ({size_text(model.download_size)})?"
        if output.has_terminal() and not output.confirm(question):
            return
        try:
            await self.install(self._models.named())
        except AssistantError as error:
            output.note(str(error))


class CommandModel:
    """The small model without which only the plainest wordings are taken for instant commands."""

    def __init__(
        self,
        settings: SettingsManager,
        folder: ModelFolder,
        helper_models: HelperModels,
    ) -> None:
        self._settings = settings
        self._folder = folder
        self._helper_models = helper_models

    async def fetch(self) -> None:
        """Installs it, if it is wanted and missing."""
        if self._folder.has(MINILM) or not self._settings.get(COMMANDS_ENABLED):
            return
        output.note(f"Downloading the model for instant commands, {size_text(MINILM.download_size)}…")
        if not await self._helper_models.get(MINILM, STALL_SECONDS):
            output.note(self._helper_models.failure)


class _Progress:
    """Listens to the core's events, and draws a bar for each download."""

    def __init__(self) -> None:
        self._model: Model | None = None
        self._bar: Any = None

    def __call__(self, event: object) -> None:
        if isinstance(event, DownloadNote):
            self.close()
            output.note(event.text)
        elif isinstance(event, DownloadProgress):
            self._show(event)

    def _show(self, event: DownloadProgress) -> None:
        from tqdm import tqdm

        if event.model != self._model:
            self._model = event.model
            output.note(f"Downloading {event.model.title}, {size_text(event.model.download_size)}…")
        if event.converted:
            self._show_converting(event)
        elif event.received:
            if self._bar is None:
                self._bar = tqdm(
                    total=event.model.download_size, unit="B", unit_scale=True, mininterval=bar_interval()
                )
            self._bar.update(event.received - self._bar.n)

    def _show_converting(self, event: DownloadProgress) -> None:
        from tqdm import tqdm

        if self._bar is None or not self._bar.desc:
            self.close()
            shape = "{desc}: {percentage:3.0f}%|{bar}| {remaining} left"
            self._bar = tqdm(desc="Preparing", total=1, bar_format=shape, mininterval=bar_interval())
        self._bar.update(event.converted - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None
