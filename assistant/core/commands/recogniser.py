"""Finds the command that a sentence is, and the tools that would fit it. A worker process runs `answer`."""

import importlib
import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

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
COMPLETE = 0.2
INCOMPLETE = 0.45
PART = 0.8  # for each side of an "and" to count as a command of its own
LIKE_EXAMPLES = 0.6
OPENING_WORDS = 3
MOST_JOINTS = 3  # at which a sentence is tried as two commands
_JOINT = re.compile(r",? (?:and then|and|then) |(\. )(?=[A-Z])")


class Recognised(NamedTuple):
    """A command, and what its reader made of a sentence."""

    command: Command
    reading: Reading


class Recogniser:
    """Matches sentences to commands. Without the model, it knows only the wordings that leave no doubt."""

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
        """Returns how likely the text is each command, by the classifier or else by a command's examples."""
        if self.embed is None:
            return {}
        text = normalised(text)
        embedding = self.embed(text)
        chances = self._classifier.chances(text, embedding)
        to_beat = max(LIKE_EXAMPLES, self._classifier.nearest_known(embedding))
        for name, command in self._commands.items():
            if name in chances or not command.examples:
                continue
            likeness = self._likeness(command, embedding)
            if likeness > to_beat:
                chances[name] = 1 + likeness  # it is nearer than anything that the classifier knows
        return {name: chance for name, chance in chances.items() if name in self._commands}

    def _likeness(self, command: Command, embedding: Array) -> float:
        assert self.embed
        examples = np.array([self.embed(normalised(example)) for example in command.examples])
        centre = examples.mean(axis=0)
        return float(max((examples @ embedding).max(), centre @ embedding / np.linalg.norm(centre)))

    def recognise(self, text: str, now: datetime, least: float = 0) -> Recognised | None:
        """Reads the text as one command, or as several in a row. `least` is the confidence that it takes."""
        if len(text) > MAX_COMMAND or "\n" in text.strip() or not text.strip():
            return None
        for joint in list(_JOINT.finditer(text))[:MOST_JOINTS]:
            if several := self._split_at(joint, now):
                return several
        return self._one(text, now, least)

    def _split_at(self, joint: re.Match[str], now: datetime) -> Recognised | None:
        """Reads the two sides of an "and" or a full stop as commands, if each is a complete one."""
        ends_sentence = bool(joint[1])
        first = self._one(joint.string[: joint.start()], now, PART)
        if first is None or not is_complete(first.reading):
            return None
        if first.command.takes_free_text and (first.command.verbatim or not ends_sentence):
            return None
        second = self.recognise(joint.string[joint.end() :], now, PART)
        if second is None or not is_complete(second.reading):
            return None
        if second.command is first.command and not ends_sentence:
            return None
        if second.command.name == first.command.checked_by:
            return None
        then = (*first.reading.then, second.reading, *second.reading.then)
        return Recognised(first.command, replace(first.reading, then=then))

    def _one(self, typed: str, now: datetime, least: float) -> Recognised | None:
        text = plain(typed)
        if is_negated(text):
            return None
        for command in self._commands.values():
            if command.opening and find(command.opening, without_courtesy(text)):
                reading = _read(command, typed, now)
                if reading and reading.sure:
                    return Recognised(command, reading)
        chances = self.chances(text)
        if not chances:
            return None
        command = self._commands[max(chances, key=lambda name: chances[name])]
        chance = chances[command.name]
        if command.checked_by and asks_whether_done(text):
            command = self._commands[command.checked_by]
            chance += chances.get(command.name, 0)
        if chance < max(least, COMPLETE):
            return None
        reading = _read(command, typed, now)
        if reading and (is_complete(reading) or chance >= INCOMPLETE):
            return Recognised(command, reading)
        return None

    def resume(self, pending: dict[str, Any], text: str, now: datetime) -> Recognised | None:
        """Reads the text as the answer to a command's question, unless it is something new."""
        fresh = self.recognise(text, now)
        command = self._commands.get(pending["command"])
        if command is None or pending["missing"] not in command.questions:
            return fresh
        if fresh and is_complete(fresh.reading) and fresh.command is not command:
            return fresh
        asks = text.rstrip().endswith("?") or find(r"^(?:what|why|who|how|which|where)\b", text)
        if asks or len(text) > MAX_COMMAND or is_negated(plain(text)):
            return fresh
        question = command.questions[pending["missing"]]
        reading = question.read(without_courtesy(plain(text)), now, pending["args"])
        return Recognised(command, reading) if reading else fresh

    def may_become_command(self, draft: str) -> bool:
        """Whether more typing could make a command of the draft."""
        start = without_courtesy(plain(draft)).lower()
        examples = (example for command in self._commands.values() for example in command.examples)
        if len(start.split()) <= OPENING_WORDS and any(example.startswith(start) for example in examples):
            return True
        return sum(self.chances(plain(draft)).values()) > INCOMPLETE

    def fit(self, text: str, descriptions: dict[str, str]) -> dict[str, float]:
        """Returns how well each tool fits, by its description and by the commands that lead to it."""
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
    reading = command.read(plain(typed), now)
    if reading is None:
        return None
    # As in "Remind me at 5. Call Ann."
    args = {
        name: value.removeprefix(". ") if isinstance(value, str) else value
        for name, value in reading.args.items()
    }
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
    """Reads a text for the router, and returns the command in it, or else how well each tool fits it."""
    recogniser = _recogniser(tuple(modules), model)
    moment = datetime.fromisoformat(now)
    try:
        recognised = (
            recogniser.resume(pending, text, moment) if pending else recogniser.recognise(text, moment)
        )
    except InvalidInput as error:
        return {"problem": str(error)}
    reply = _described(*recognised) if recognised else {}
    if not recognised or recognised.reading.for_model:
        reply["fits"] = recogniser.fit(text, descriptions)
        reply["unfinished"] = recogniser.may_become_command(text[:MAX_COMMAND])
    return reply


def read_as(modules: list[str], name: str, text: str, now: str) -> dict[str, Any]:
    """Reads a text as the command of that name, with no classifier."""
    command = next(command for command in commands_in(modules) if command.name == name)
    reading = command.read(plain(text), datetime.fromisoformat(now))
    return _described(command, reading) if reading else {}


def _described(command: Command, reading: Reading) -> dict[str, Any]:
    question = command.questions.get(reading.missing)
    return {"command": command.name, "reading": asdict(reading), "question": question and question.text}
