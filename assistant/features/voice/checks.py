"""Voice in `doctor`. The microphone is not opened."""

from collections.abc import AsyncIterator

from assistant.base.errors import Unavailable
from assistant.base.values import Permission, PermissionStatus
from assistant.core.core import Core
from assistant.core.extension.findings import Finding, Standing
from assistant.features.voice.ears import Ears
from assistant.features.voice.settings import DESKTOP_PASTE, MICROPHONE, SPEAK, SPEAKER, spoken_language
from assistant.inference.speech.languages import LANGUAGES
from assistant.native.speech.piper import find_piper
from assistant.native.speech.system import system_voice
from assistant.native.wayland.abilities import keeps_its_windows_to_itself


async def examine(core: Core, ears: Ears) -> AsyncIterator[Finding]:
    yield await _microphone(core)
    if ears.missing:
        yield Finding("Speech", Standing.OK, f"{ears.missing[0].title} is downloaded at first use")
    else:
        language = LANGUAGES.get(spoken_language(core.settings) or "", "any language")
        yield Finding("Speech", Standing.OK, f"{ears.models[0].title}, {language}")
    if keeps_its_windows_to_itself():
        yield _dictation(core)
    if core.settings.get(SPEAK) != "off":
        try:
            program = system_voice("en")[0] if core.settings.get(SPEAKER) == "system" else find_piper()
            yield Finding("Voice", Standing.OK, program)
        except Unavailable as error:
            yield Finding("Voice", Standing.LIMITED, str(error))


def _dictation(core: Core) -> Finding:
    if core.settings.get(DESKTOP_PASTE):
        return Finding("Dictation", Standing.OK, "pasted through the desktop's remote control")
    fix = f"To have it pasted, set {DESKTOP_PASTE.key} to true."
    return Finding("Dictation", Standing.LIMITED, "It is offered for copying.", fix)


async def _microphone(core: Core) -> Finding:
    if (await core.permissions.statuses())[Permission.MIC] is PermissionStatus.DENIED:
        return Finding("Microphone", Standing.OK, "switched off")
    try:
        names = await core.microphone.devices()
    except Unavailable as error:
        return Finding("Microphone", Standing.LIMITED, str(error))
    if not names:
        return Finding("Microphone", Standing.LIMITED, "None is connected.")
    chosen = core.settings.get(MICROPHONE) or names[0]
    if chosen.casefold() in map(str.casefold, names):
        return Finding("Microphone", Standing.OK, chosen)
    fix = f"Set voice.microphone to one of: {', '.join(names)}."
    return Finding("Microphone", Standing.LIMITED, f"“{chosen}” is not connected.", fix)
