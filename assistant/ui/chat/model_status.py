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
    """Says where a question would go, or what is missing. A click offers the other models."""

    def __init__(self, shell: Shell) -> None:
        super().__init__("", self._offer, "quiet", "chip")
        self._shell = shell
        self._models = shell.models
        self._target = shell.model_target
        shell.bridge.announced.connect(self._on_event)
        self._refresh()

    def _offer(self) -> None:
        from assistant.ui.chat.model_menu import ModelMenu

        menu = ModelMenu(self, self._shell)
        if menu.has_a_choice:
            menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
        else:
            menu.deleteLater()
            self._shell.open_settings(Section.MODEL)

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
