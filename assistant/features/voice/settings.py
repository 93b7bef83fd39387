"""The settings of talking, dictating and spoken replies."""

import re

from assistant.base.setting import Choice, Switch, Text, TextList
from assistant.inference.speech.languages import LANGUAGES, whisper_code
from assistant.native.language import system_language
from assistant.store.settings import SettingsManager


class _Language(Choice):
    """A choice of language that also takes its English name, or a locale such as de_DE."""

    @property
    def allowed(self) -> str:
        return "system, auto, or one of Whisper's 99 languages, such as de or German"

    def _convert(self, value: object) -> str:
        name = str(value).strip().lower()
        codes_by_name = {label.lower(): code for code, label in self.options.items()}
        codes_by_name["automatic"] = "auto"
        without_region = re.split("[-_]", name)[0]
        return super()._convert(codes_by_name.get(name) or whisper_code(without_region) or name)


MICROPHONE = Text("voice.microphone", "", "Microphone", "Its name. Empty means the system's default.")
LANGUAGE = _Language(
    "voice.language",
    "system",
    "Language",
    "The one you speak. Detecting it is slower, and can go wrong on a few words.",
    options={"system": "Follow the system", "auto": "Detect automatically", **LANGUAGES},
)
MODEL_SIZE = Choice(
    "voice.model",
    "base",
    "Speech model",
    "Whisper, on this machine. Small is much better outside English.",
    options={"tiny": "Tiny: fastest", "base": "Base: balanced", "small": "Small: most exact"},
)
WORDS = TextList(
    "voice.words",
    (),
    "Your words",
    "Names and terms to spell your way. About the first 40 are used.",
    personal=True,
)
SPEAK = Choice(
    "voice.speak",
    "off",
    "Speak replies",
    "The talk key stops it.",
    options={"off": "Off", "voice": "When I asked by voice", "always": "Always"},
)
SPEAKER = Choice(
    "voice.speaker",
    "system",
    "Voice",
    "Piper's voices sound more natural. They speak English, and need the program Piper.",
    options={
        "system": "The system's voice",
        "ljspeech": "Piper: American woman",
        "john": "Piper: American man",
        "cori": "Piper: British woman",
    },
)
DESKTOP_PASTE = Switch(
    "voice.desktop_paste",
    False,
    "Paste what I dictate",
    "GNOME and KDE ask you to allow remote control. Only Shift and Insert are pressed, "
    "and the words stay on the clipboard.",
)
ALL = (MICROPHONE, LANGUAGE, MODEL_SIZE, WORDS, DESKTOP_PASTE, SPEAK, SPEAKER)


def spoken_language(settings: SettingsManager) -> str | None:
    """Whisper's code for the language that the user speaks, or None where it is to be detected."""
    choice = settings.get(LANGUAGE)
    return whisper_code(system_language() if choice == "system" else choice)
