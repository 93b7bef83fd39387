"""The sentences that the classifier and the tagger learn from."""

import random
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from scripts.training import clinc, top
from scripts.training.clinc import Labelled

DRAWS_PER_LINE = 24
DRAWS_FOR_THE_TAGGER = 120
Tagged = list[tuple[str, str]]  # the stretches of a sentence, each with its tag
SLOTS = {
    "what": (
        "<task>",
        "<task_with_a_time>",
        "<task_with_a_number>",
        "<item>",
        "<item_with_an_and>",
        "<title>",
    ),
    "when": ("<when>", "<length>", "<clock>", "<day>"),
    "which": ("<name>",),
}
_TAGS = {name: tag for tag, names in SLOTS.items() for name in names}
_NAMES_A_STORED_ONE = ("change_reminder", "cancel_reminder", "list_reminders")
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


def from_top(requests: list[top.Request]) -> list[Labelled]:
    """Its other domains are topics that are no command. Its music is left out: some of that is ours."""
    labelled = []
    for request in requests:
        if request.scope:
            labelled.append((request.scope[0], request.text))
        elif request.domain not in (*top.DOMAINS, "music"):
            labelled.append((f"top {request.domain}", request.text))
    return labelled


def _sections() -> dict[str, list[str]]:
    """Reads sentences.txt. A section is a label's templates, or what a `<name>` in them stands for."""
    sections: dict[str, list[str]] = {}
    for line in Path(__file__).with_name("sentences.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            lines = sections.setdefault(line[1:-1], [])
        elif line and not line.startswith("#"):
            lines.append(line)
    return sections


def _drawn(template: str, sections: dict[str, list[str]], chance: random.Random) -> Tagged:
    chosen = re.sub(r"\{(.*?)\}", lambda options: chance.choice(options[1].split("|")), template)
    stretches = []
    for piece in filter(None, re.split(r"(<\w+>)", chosen)):
        if piece in sections:
            inner = _drawn(chance.choice(sections[piece]), sections, chance)
            stretches += [(text_of(inner), _TAGS[piece])] if piece in _TAGS else inner
        else:
            stretches.append((piece, "other"))
    return stretches


def _draws(count: int) -> Iterator[tuple[str, Tagged]]:
    """Draws sentences from the project's own templates, each with its label."""
    sections = _sections()
    for label, templates in sections.items():
        for template in () if label.startswith("<") else templates:
            chance = random.Random(template)  # so that a new line leaves the others' draws as they were
            drawn = [_drawn(template, sections, chance) for _ in range(count)]
            yield from ((label, tagged) for tagged in {text_of(each): each for each in drawn}.values())


def text_of(tagged: Tagged) -> str:
    return "".join(text for text, _ in tagged)


def written() -> list[Labelled]:
    return [(label, text_of(tagged)) for label, tagged in _draws(DRAWS_PER_LINE)]


def written_with_slots(commands: Collection[str]) -> list[Tagged]:
    """The drawn sentences of these commands that have a slot."""
    sentences = []
    for label, tagged in _draws(DRAWS_FOR_THE_TAGGER):
        if label in commands and any(tag != "other" for _, tag in tagged):
            renamed = {"what": "which"} if label in _NAMES_A_STORED_ONE else {}
            sentences.append([(text, renamed.get(tag, tag)) for text, tag in tagged])
    return sentences
