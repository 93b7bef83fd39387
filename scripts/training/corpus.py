"""The sentences that the classifier learns from."""

import random
import re
from pathlib import Path

from scripts.training import clinc
from scripts.training.clinc import Labelled

DRAWS_PER_LINE = 24
# SLURP (Bastianelli et al. 2020, CC BY 4.0). Its other intents are topics that are no command.
SLURP_COMMANDS = {
    "alarm_set": "add_reminder",
    "alarm_query": "list_reminders",
    "alarm_remove": "cancel_reminder",
    "audio_volume_up": "set_volume",
    "audio_volume_down": "set_volume",
    "audio_volume_mute": "set_volume",
    "datetime_query": "tell_time",
    "lists_createoradd": "change_list",
    "lists_remove": "change_list",
    "lists_query": "show_list",
    "qa_maths": "calculate",
}
SLURP_MIXED = ("calendar_", "datetime_convert", "music_settings")  # commands and others under one label


def from_clinc(sentences: list[Labelled]) -> list[Labelled]:
    return [
        (clinc.IN_SCOPE[intent][0] if intent in clinc.IN_SCOPE else f"clinc {intent}", text)
        for intent, text in sentences
    ]


def from_slurp(file: Path) -> list[Labelled]:
    return [
        (SLURP_COMMANDS.get(intent, f"slurp {intent}"), re.sub(r"\b(?:olly|alexa|siri)\b", "", text).strip())
        for intent, text in clinc.read(file)
        if not intent.startswith(SLURP_MIXED)
    ]


def _sections() -> dict[str, list[str]]:
    """Reads sentences.txt. A section is a label's templates, or what a `<name>` in them stands for."""
    sections: dict[str, list[str]] = {}
    for line in Path(__file__).with_name("sentences.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            lines = sections.setdefault(line[1:-1], [])
        elif line and not line.startswith("#"):
            lines.append(line)
    return sections


def _draws(template: str, sections: dict[str, list[str]]) -> set[str]:
    chance = random.Random(template)  # so that a new line leaves the others' draws as they were

    def draw() -> str:
        chosen = re.sub(r"\{(.*?)\}", lambda options: chance.choice(options[1].split("|")), template)
        return re.sub(r"<\w+>", lambda name: chance.choice(sections[name[0]]), chosen)

    return {draw() for _ in range(DRAWS_PER_LINE)}


def written() -> list[Labelled]:
    """Draws sentences from the project's own templates."""
    sections = _sections()
    sentences = []
    for label, templates in sections.items():
        if label.startswith("<"):
            continue
        for template in templates:
            sentences += [(label, text) for text in sorted(_draws(template, sections))]
    return sentences
