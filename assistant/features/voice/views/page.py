"""The Voice page of Settings."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from assistant.base.events import Changed
from assistant.base.text import size_text
from assistant.core.control.actions import DICTATE, PUSH_TO_TALK
from assistant.core.models.helpers import HelperModels, HelperProgress
from assistant.features.voice.desktop_keyboard import DesktopKeyboard
from assistant.features.voice.ears import Ears
from assistant.features.voice.settings import (
    BY_APPLICATION,
    DESKTOP_PASTE,
    LANGUAGE,
    MODEL_SIZE,
    REPLACEMENTS,
    SPEAK,
    SPEAKER,
    STORE_DICTATIONS,
    TIDY,
    WORDS,
)
from assistant.features.voice.speaker import Speaker
from assistant.features.voice.views.microphone_rows import MicrophoneRows
from assistant.inference.downloads import ModelFolder
from assistant.inference.speech.models import PIPER_VOICES
from assistant.native.wayland.abilities import confines_applications
from assistant.store.settings import SettingChanged
from assistant.ui.settings.fields import SettingRow
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.layout import STRETCH, column, label, row, show_text

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

KEY_USES = {PUSH_TO_TALK: "to ask, or to give a command", DICTATE: "to dictate into any application"}


class VoicePage(QWidget):
    """Shows the settings of hearing and speaking, and downloads the models that they choose."""

    def __init__(
        self,
        shell: "Shell",
        microphone_rows: MicrophoneRows,
        ears: Ears,
        speaker: Speaker,
        keyboard: DesktopKeyboard,
        helper_models: HelperModels,
        folder: ModelFolder,
    ) -> None:
        super().__init__()
        self._shell = shell
        self._ears = ears
        self._speaker = speaker
        self._keyboard = keyboard
        self._helper_models = helper_models
        self._folder = folder
        self._download_failure = ""
        self._shown_download: object = None  # what the notice about the speech model was last drawn from
        self._build(microphone_rows)
        shell.bridge.announced.connect(self._on_event)

    def _build(self, microphone_rows: MicrophoneRows) -> None:
        shell = self._shell
        self._hint = label(kind="muted")
        self._paste_notice = Notice()
        self._model_notice = Notice()
        self._voice_notice = Notice()
        self._try = Button("", self._try_out, "link", "play")
        layout = column(
            self._hint,
            self._paste_notice,
            microphone_rows,
            label("Understanding you", "heading"),
            SettingRow(shell, LANGUAGE),
            SettingRow(shell, MODEL_SIZE),
            self._model_notice,
            SettingRow(shell, WORDS),
            label("What is written", "heading"),
            SettingRow(shell, TIDY),
            SettingRow(shell, REPLACEMENTS),
            SettingRow(shell, BY_APPLICATION),
            SettingRow(shell, STORE_DICTATIONS),
            label("Speaking", "heading"),
            SettingRow(shell, SPEAK),
            column(SettingRow(shell, SPEAKER), row(STRETCH, self._try), gap=4),
            self._voice_notice,
            gap=16,
        )
        if confines_applications():
            layout.insertWidget(layout.indexOf(self._paste_notice), SettingRow(shell, DESKTOP_PASTE))
        self.setLayout(layout)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _on_event(self, event: object) -> None:
        if isinstance(event, SettingChanged):
            self._download_failure = ""
            self._voice_notice.dismiss()
        if isinstance(event, Changed | HelperProgress):
            self._refresh()
        if event == SettingChanged(DESKTOP_PASTE) and self.isVisible() and confines_applications():
            self._ask_the_desktop()

    def _ask_the_desktop(self) -> None:
        """Has the desktop show its dialog now, while the user knows what that is about."""
        if self._shell.settings.get(DESKTOP_PASTE):
            self._paste_notice.dismiss()
            self._shell.bridge.run(self._keyboard.ask_now(), None, self._paste_notice.fail)

    def _refresh(self) -> None:
        show_text(self._hint, self._key_hints())
        self._try.relabel(self._try_label())
        self._show_download()

    def _key_hints(self) -> str:
        hints = []
        for action, use in KEY_USES.items():
            if keys := self._shell.keys_for(action):
                hints.append(f"Hold {keys} {use}.")
        return " ".join(hints)

    def _try_label(self) -> str:
        voice = PIPER_VOICES.get(self._shell.settings.get(SPEAKER))
        if voice is None or self._folder.has(voice):
            return "Hear it"
        percent = self._helper_models.progress.get(voice)
        if percent is not None:
            return f"Downloading, {percent}%"
        return f"Download {size_text(voice.download_size)} and hear it"

    def _show_download(self) -> None:
        progress = self._helper_models.progress
        percent = next((progress[model] for model in self._ears.models if model in progress), None)
        missing = self._ears.missing
        state = (missing, percent, self._download_failure)
        if state == self._shown_download:
            return
        self._shown_download = state
        download = Button("Download now", self._download, icon="download")
        if not missing:
            self._model_notice.dismiss()
        elif percent is not None:
            self._model_notice.inform(
                f"Downloading {missing[0].title}, {percent}%", Button("Pause", self._pause)
            )
        elif self._download_failure:
            self._model_notice.fail(self._download_failure, download)
        else:
            size = size_text(sum(model.download_size for model in missing))
            self._model_notice.inform(f"It is downloaded when you first talk: {size}.", download)

    def _download(self) -> None:
        def failed(message: str) -> None:
            self._download_failure = message
            self._refresh()

        self._shell.bridge.run(self._ears.fetch(), None, failed)

    def _pause(self) -> None:
        self._shell.bridge.call(self._ears.cancel_download)

    def _try_out(self) -> None:
        self._voice_notice.dismiss()
        self._shell.bridge.run(self._speaker.try_out(), None, self._voice_notice.fail)
