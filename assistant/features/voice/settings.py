"""The settings of talking, dictating and spoken replies."""

import re
from collections.abc import Sequence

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


class _Pairs(TextList):
    """Lines that each give a value for a name."""

    @property
    def allowed(self) -> str:
        return f'{super().allowed.partition(", such as")[0]}, each as "this = that"'

    def _convert(self, value: object) -> tuple[str, ...]:
        lines = super()._convert(value)
        if not all(name and meant for name, meant in map(_sides_of, lines)):
            raise ValueError
        return lines


def _sides_of(line: str) -> tuple[str, str]:
    name, _, meant = line.partition("=")
    return name.strip(), meant.strip()


def pairs_in(lines: Sequence[str]) -> dict[str, str]:
    return dict(map(_sides_of, lines))


MICROPHONE = Text("voice.microphone", "", "Microphone", "Its name. Empty means the system's default.")
LANGUAGE = _Language(
    "voice.language",
    "system",
    "Language",
    "The one you speak. Naming it is quickest, but speech in any other is then translated.",
    options={"system": "Mostly the system's", "auto": "Detect automatically", **LANGUAGES},
)
MODEL_SIZE = Choice(
    "voice.model",
    "auto",
    "Speech model",
    "Whisper, on this machine. Small is better in noise and outside English, and three times slower.",
    options={
        "auto": "Automatic",
        "tiny": "Tiny: fastest",
        "base": "Base: balanced",
        "small": "Small: most exact",
    },
)
WORDS = TextList(
    "voice.words",
    (),
    "Your words",
    "Names and terms to spell your way. About the first 40 are used.",
    personal=True,
)
TIDY = Switch(
    "voice.tidy",
    True,
    "Tidy what I say",
    "In English, fillers and slips go, and spoken punctuation is written.",
)
REPLACEMENTS = _Pairs(
    "voice.replacements",
    (),
    "Replacements and snippets",
    "Such as “my address = 12 Mill Lane”. In what is written, \\n begins a new line.",
    personal=True,
)
BY_APPLICATION = _Pairs(
    "voice.applications",
    (),
    "By application",
    "Such as “Code = verbatim”. After the = comes verbatim, tidy, or a writing action such as Fix.",
    personal=True,
)
STORE_DICTATIONS = Switch(
    "voice.store_dictations",
    False,
    "Store my dictations",
    "As text, for as many days as is set under Your data. Otherwise they are gone when the app quits.",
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
ALL = (
    MICROPHONE,
    LANGUAGE,
    MODEL_SIZE,
    WORDS,
    TIDY,
    REPLACEMENTS,
    BY_APPLICATION,
    STORE_DICTATIONS,
    DESKTOP_PASTE,
    SPEAK,
    SPEAKER,
)


def spoken_language(settings: SettingsManager) -> str | None:
    """Whisper's code for the language that the user speaks, or mostly does. None where any is as likely."""
    choice = settings.get(LANGUAGE)
    return whisper_code(system_language() if choice == "system" else choice)
