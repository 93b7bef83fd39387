"""The lines about voice in `doctor`."""

from collections.abc import AsyncIterator

from assistant.base.errors import Unavailable
from assistant.base.values import Permission, PermissionStatus
from assistant.core.extension.findings import Finding, Standing
from assistant.features.voice.ears import Ears
from assistant.features.voice.settings import DESKTOP_PASTE, MICROPHONE, SPEAK, SPEAKER, spoken_language
from assistant.inference.speech.languages import LANGUAGES
from assistant.native.speech.piper import find_piper
from assistant.native.speech.system import system_voice
from assistant.native.wayland.abilities import confines_applications
from assistant.privacy.microphone import Microphone
from assistant.privacy.permissions import PermissionManager
from assistant.store.settings import SettingsManager


class VoiceChecks:
    """Finds out whether talking, dictating and speaking would work. It does not open the microphone."""

    def __init__(
        self, ears: Ears, microphone: Microphone, permissions: PermissionManager, settings: SettingsManager
    ) -> None:
        self._ears = ears
        self._microphone = microphone
        self._permissions = permissions
        self._settings = settings

    async def examine(self) -> AsyncIterator[Finding]:
        yield await self._check_microphone()
        yield self._check_speech_model()
        if confines_applications():
            yield self._check_dictation()
        if self._settings.get(SPEAK) != "off":
            yield self._check_speaker()

    async def _check_microphone(self) -> Finding:
        statuses = await self._permissions.statuses()
        if statuses[Permission.MIC] is PermissionStatus.DENIED:
            return Finding("Microphone", Standing.OK, "switched off")
        try:
            names = await self._microphone.devices()
        except Unavailable as error:
            return Finding("Microphone", Standing.LIMITED, str(error))
        if not names:
            return Finding("Microphone", Standing.LIMITED, "None is connected.")
        chosen = self._settings.get(MICROPHONE) or names[0]
        if chosen.casefold() in map(str.casefold, names):
            return Finding("Microphone", Standing.OK, chosen)
        fix = f"Set voice.microphone to one of: {', '.join(names)}."
        return Finding("Microphone", Standing.LIMITED, f"“{chosen}” is not connected.", fix)

    def _check_speech_model(self) -> Finding:
        if missing := self._ears.missing:
            return Finding("Speech", Standing.OK, f"{missing[0].title} is downloaded at first use")
        language = LANGUAGES.get(spoken_language(self._settings) or "", "any language")
        return Finding("Speech", Standing.OK, f"{self._ears.whisper.title}, {language}")

    def _check_dictation(self) -> Finding:
        if self._settings.get(DESKTOP_PASTE):
            return Finding("Dictation", Standing.OK, "pasted through the desktop's remote control")
        fix = f"To have it pasted, set {DESKTOP_PASTE.key} to true."
        return Finding("Dictation", Standing.LIMITED, "It is offered for copying.", fix)

    def _check_speaker(self) -> Finding:
        try:
            program = system_voice("en")[0] if self._settings.get(SPEAKER) == "system" else find_piper()
        except Unavailable as error:
            return Finding("Voice", Standing.LIMITED, str(error))
        return Finding("Voice", Standing.OK, program)
