"""The button that names the model."""

from assistant.base.errors import Unavailable
from assistant.base.events import Changed, Topic
from assistant.base.setting import Section
from assistant.base.text import one_line
from assistant.core.llm.whereabouts import ModelLocated
from assistant.core.models.manager import DownloadProgress
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button

MAX_NAME = 24
CHANGES = (Changed(Topic.SETTINGS), Changed(Topic.MODELS), ModelLocated())


class ModelStatus(Button):
    """Says where a question would go, or what is missing. A click opens the model's settings."""

    def __init__(self, shell: Shell) -> None:
        super().__init__("", lambda: shell.open_settings(Section.MODEL), "quiet", "chip")
        self._models = shell.models
        self._target = shell.model_target
        shell.bridge.announced.connect(self._on_event)
        self._refresh()

    def _on_event(self, event: object) -> None:
        if isinstance(event, DownloadProgress) or event in CHANGES:
            self._refresh()

    def _refresh(self) -> None:
        if progress := self._models.progress:
            self.relabel(progress.in_words, "download")
            return
        try:
            target = self._target()
        except Unavailable:
            self.relabel("No model yet: set one up", "alert")
            return
        if not target.is_local:
            self.relabel(f"Sends to {one_line(target.remote_host, MAX_NAME)}", "chip")
        elif target.weak:
            self.relabel("Starter model", "chip")
        else:
            self.relabel(one_line(target.name, MAX_NAME), "chip")
