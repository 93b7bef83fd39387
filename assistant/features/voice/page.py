"""The Voice page of Settings."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from assistant.base.events import Changed
from assistant.base.text import size_text
from assistant.core.control.actions import DICTATE, PUSH_TO_TALK
from assistant.core.models.helpers import HelperProgress
from assistant.features.voice.ears import Ears
from assistant.features.voice.feature import Voice
from assistant.features.voice.microphone_rows import MicrophoneRows
from assistant.features.voice.settings import DESKTOP_PASTE, LANGUAGE, MODEL_SIZE, SPEAK, SPEAKER, WORDS
from assistant.features.voice.speaker import Speaker
from assistant.inference.speech.models import PIPER_VOICES
from assistant.native.wayland.abilities import keeps_its_windows_to_itself
from assistant.store.settings import SettingChanged
from assistant.ui.settings.fields import SettingRow
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.layout import STRETCH, column, label, row, show_text

if TYPE_CHECKING:
    from assistant.ui.shell import Shell


class VoicePage(QWidget):
    def __init__(self, shell: "Shell", ears: Ears, speaker: Speaker) -> None:
        super().__init__()
        self._shell, self._ears, self._speaker = shell, ears, speaker
        bridge = shell.bridge
        self._hint, self._model_notice, self._voice_notice = label(kind="muted"), Notice(), Notice()
        self._paste_notice = Notice()
        pasting = [SettingRow(shell, DESKTOP_PASTE)] if keeps_its_windows_to_itself() else []
        self._failure = ""
        self._shown: object = None
        self._try = Button("", self._try_out, "link", "play")
        self.setLayout(
            column(
                self._hint,
                *pasting,
                self._paste_notice,
                MicrophoneRows(shell),
                label("Understanding you", "heading"),
                SettingRow(shell, LANGUAGE),
                SettingRow(shell, MODEL_SIZE),
                self._model_notice,
                SettingRow(shell, WORDS),
                label("Speaking", "heading"),
                SettingRow(shell, SPEAK),
                column(SettingRow(shell, SPEAKER), row(STRETCH, self._try), gap=4),
                self._voice_notice,
                gap=16,
            )
        )
        bridge.announced.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _on_event(self, event: object) -> None:
        if isinstance(event, SettingChanged):
            self._failure = ""
            self._voice_notice.dismiss()
        if isinstance(event, Changed | HelperProgress):
            self._refresh()
        if event == SettingChanged(DESKTOP_PASTE) and self.isVisible() and keeps_its_windows_to_itself():
            self._ask_the_desktop()

    def _ask_the_desktop(self) -> None:
        """Now, while the user knows what its dialog is about."""
        core = self._shell.core
        if core.settings.get(DESKTOP_PASTE):
            self._paste_notice.dismiss()
            asking = core.service(Voice).talk.delivery.keyboard.ask_now()
            self._shell.bridge.run(asking, None, self._paste_notice.fail)

    def _refresh(self) -> None:
        core = self._shell.core
        uses = ((PUSH_TO_TALK, "to ask, or to give a command"), (DICTATE, "to dictate into any application"))
        lines = [f"Hold {keys} {use}." for name, use in uses if (keys := self._shell.keys_for(name))]
        show_text(self._hint, " ".join(lines))
        progress = core.helper_models.progress
        voice = PIPER_VOICES.get(core.settings.get(SPEAKER))
        if voice is None or core.models.folder.has(voice):
            self._try.relabel("Hear it")
        elif voice in progress:
            self._try.relabel(f"Downloading, {progress[voice]}%")
        else:
            self._try.relabel(f"Download {size_text(voice.download_size)} and hear it")
        self._show_download(next((progress[each] for each in self._ears.models if each in progress), None))

    def _show_download(self, percent: int | None) -> None:
        missing = self._ears.missing
        if self._shown == (shown := (missing, percent, self._failure)):
            return
        self._shown = shown
        download = Button("Download now", self._download, icon="download")
        if not missing:
            self._model_notice.dismiss()
        elif percent is not None:
            self._model_notice.inform(
                f"Downloading {missing[0].title}, {percent}%", Button("Pause", self._pause)
            )
        elif self._failure:
            self._model_notice.fail(self._failure, download)
        else:
            size = size_text(sum(model.download_size for model in missing))
            self._model_notice.inform(f"It is downloaded when you first talk: {size}.", download)

    def _download(self) -> None:
        def failed(message: str) -> None:
            self._failure = message
            self._refresh()

        self._shell.bridge.run(self._ears.fetch(), None, failed)

    def _pause(self) -> None:
        self._shell.bridge.call(self._ears.cancel_download)

    def _try_out(self) -> None:
        self._voice_notice.dismiss()
        self._shell.bridge.run(self._speaker.try_out(), None, self._voice_notice.fail)
