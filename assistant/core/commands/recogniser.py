"""From a sentence to a command, and to the tools that would fit it. The worker runs `answer`."""

import importlib
import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from assistant.base.errors import InvalidInput
from assistant.core.commands.classifier import WEIGHTS, Array, Classifier, normalised
from assistant.core.commands.command import Command, Reading
from assistant.core.commands.wording import (
    asks_whether_done,
    find,
    is_about_a_command,
    is_negated,
    plain,
    without_courtesy,
)

MAX_COMMAND = 400
# The classifier's confidence that it takes. Arguments that are all there are evidence too.
COMPLETE, INCOMPLETE = 0.2, 0.45
PART = 0.8  # for each side of an "and" to count as a command of its own
LIKE_EXAMPLES = 0.6
OPENING_WORDS = 3
Found = tuple[Command, Reading]


class Recogniser:
    """Without the model, it knows only the wordings that leave no doubt."""

    def __init__(
        self, commands: Sequence[Command], model: Path | None, classifier: Classifier | None = None
    ) -> None:
        self._commands = {command.name: command for command in commands}
        self._classifier = classifier or Classifier(np.load(WEIGHTS))
        self.embed = None
        if model:
            from assistant.inference.minilm import loaded

            self.embed = lru_cache(1024)(loaded(model).embed)

    def chances(self, text: str) -> dict[str, float]:
        if self.embed is None:
            return {}
        embedding = self.embed(text := normalised(text))
        chances = self._classifier.chances(text, embedding)
        to_beat = max(LIKE_EXAMPLES, self._classifier.nearest_known(embedding))
        for name in {name for name, each in self._commands.items() if each.examples} - chances.keys():
            if (likeness := self._likeness(self._commands[name], embedding)) > to_beat:
                chances[name] = 1 + likeness  # it is nearer than anything that the classifier knows
        return {name: chance for name, chance in chances.items() if name in self._commands}

    def _likeness(self, command: Command, embedding: Array) -> float:
        assert self.embed
        examples = np.array([self.embed(normalised(each)) for each in command.examples])
        centre = examples.mean(axis=0)
        return float(max((examples @ embedding).max(), centre @ embedding / np.linalg.norm(centre)))

    def recognise(self, text: str, now: datetime, least: float = 0) -> Found | None:
        if len(text) > MAX_COMMAND or "\n" in text.strip() or not text.strip():
            return None
        for joint in list(re.finditer(r",? (?:and then|and|then) |(\. )(?=[A-Z])", text))[:3]:
            first, ends_sentence = self._one(text[: joint.start()], now, PART), bool(joint[1])
            if (
                first
                and is_complete(first[1])
                and (not first[0].takes_free_text or (ends_sentence and not first[0].verbatim))
            ):
                second = self.recognise(text[joint.end() :], now, PART)
                if (
                    second
                    and is_complete(second[1])
                    and (ends_sentence or second[0] is not first[0])
                    and second[0].name != first[0].checked_by
                ):
                    return first[0], replace(first[1], then=(*first[1].then, second[1], *second[1].then))
        return self._one(text, now, least)

    def _one(self, typed: str, now: datetime, least: float) -> Found | None:
        if is_negated(text := plain(typed)):
            return None
        for command in self._commands.values():
            if command.opening and find(command.opening, without_courtesy(text)):
                reading = _read(command, typed, now)
                if reading and reading.sure:
                    return command, reading
        chances = self.chances(text)
        name = max(chances, key=chances.__getitem__, default="")
        if name and (checker := self._commands[name].checked_by) and asks_whether_done(text):
            chances[checker], name = chances[name] + chances.get(checker, 0), checker
        if (
            not name
            or chances[name] < max(least, COMPLETE)
            or not (reading := _read(self._commands[name], typed, now))
        ):
            return None
        return (
            (self._commands[name], reading) if is_complete(reading) or chances[name] >= INCOMPLETE else None
        )

    def resume(self, pending: dict[str, Any], text: str, now: datetime) -> Found | None:
        """`text` may be the answer to a command's question, or something new."""
        fresh = self.recognise(text, now)
        command = self._commands.get(pending["command"])
        question = command and command.questions.get(pending["missing"])
        if not command or not question or (fresh and is_complete(fresh[1]) and fresh[0] is not command):
            return fresh
        asks = text.rstrip().endswith("?") or find(r"^(?:what|why|who|how|which|where)\b", text)
        if asks or len(text) > MAX_COMMAND or is_negated(plain(text)):
            return fresh
        reading = question.read(without_courtesy(plain(text)), now, pending["args"])
        return (command, reading) if reading else fresh

    def may_become_command(self, draft: str) -> bool:
        start = without_courtesy(plain(draft)).lower()
        examples = (each for command in self._commands.values() for each in command.examples)
        if len(start.split()) <= OPENING_WORDS and any(each.startswith(start) for each in examples):
            return True
        return sum(self.chances(plain(draft)).values()) > INCOMPLETE

    def fit(self, text: str, descriptions: dict[str, str]) -> dict[str, float]:
        """How well each tool fits, by its description and by the commands that lead to it."""
        if self.embed is None:
            return {}
        text = plain(text[:MAX_COMMAND])
        embedding = self.embed(normalised(text))
        fits = {name: float(self.embed(about) @ embedding) for name, about in descriptions.items()}
        for name, chance in self.chances(text).items():
            for tool in fits.keys() & self._commands[name].tools:
                fits[tool] += min(chance, 1) / 2
        return fits


def _read(command: Command, typed: str, now: datetime) -> Reading | None:
    if not find(command.needs, typed) or (command.changes and is_about_a_command(plain(typed))):
        return None
    if command.verbatim:
        return command.read(typed.strip(), now)
    if (reading := command.read(plain(typed), now)) is None:
        return None
    # As in "Remind me at 5. Call Ann."
    args = {name: it.removeprefix(". ") if isinstance(it, str) else it for name, it in reading.args.items()}
    return replace(reading, args=args)


def is_complete(reading: Reading) -> bool:
    return not reading.missing and not reading.for_model


def commands_in(modules: Sequence[str]) -> list[Command]:
    return [command for module in modules for command in importlib.import_module(module).COMMANDS]


@cache
def _recogniser(modules: tuple[str, ...], model: str | None) -> Recogniser:
    return Recogniser(commands_in(modules), Path(model) if model else None)


def answer(
    modules: list[str],
    model: str | None,
    text: str,
    now: str,
    pending: dict[str, Any] | None,
    descriptions: dict[str, str],
) -> dict[str, Any]:
    recogniser, moment = _recogniser(tuple(modules), model), datetime.fromisoformat(now)
    try:
        found = recogniser.resume(pending, text, moment) if pending else recogniser.recognise(text, moment)
    except InvalidInput as error:
        return {"problem": str(error)}
    reply = _described(*found) if found else {}
    if not found or found[1].for_model:
        reply["fits"] = recogniser.fit(text, descriptions)
        reply["unfinished"] = recogniser.may_become_command(text[:MAX_COMMAND])
    return reply


def read_as(modules: list[str], name: str, text: str, now: str) -> dict[str, Any]:
    command = next(each for each in commands_in(modules) if each.name == name)
    reading = command.read(plain(text), datetime.fromisoformat(now))
    return _described(command, reading) if reading else {}


def _described(command: Command, reading: Reading) -> dict[str, Any]:
    question = command.questions.get(reading.missing)
    return {"command": command.name, "reading": asdict(reading), "question": question and question.text}
