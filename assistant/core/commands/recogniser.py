"""Finds the command that a sentence is. What is not certain comes back as a reading with a question."""

import importlib
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from assistant.base import wordings
from assistant.core.commands.classifier import Array, normalised
from assistant.core.commands.command import Command, Reading
from assistant.core.commands.corrections import Correction, correction_in
from assistant.core.commands.heads import Heads
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.wording import (
    WORDINGS,
    find,
    has_several_clauses,
    is_about_a_command,
    is_foreign,
    is_negated,
    plain,
    without_courtesy,
)

MAX_COMMAND = 400
# The classifier's confidence that it takes. Arguments that are all there are evidence too.
COMPLETE = 0.1
INCOMPLETE = 0.4
ALTERING = 0.8  # to cancel or change something unasked
FAR_FETCHED = 0.02  # for a change, where a likelier command has declined
RIVAL = 0.3  # for a second reading to be offered beside the first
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
    """Matches sentences to commands. Without the heads, it knows only the wordings that leave no doubt."""

    def __init__(self, commands: Sequence[Command], heads: Heads | None) -> None:
        self._commands = {command.name: command for command in commands}
        self._heads = heads

    def chances(self, text: str) -> dict[str, float]:
        """Returns how likely the text is each command, by the classifier or else by a command's examples."""
        if self._heads is None:
            return {}
        embedding = self._heads.embed(text)
        chances = self._heads.classifier.chances(normalised(text), embedding)
        to_beat = max(LIKE_EXAMPLES, self._heads.classifier.nearest_known(embedding))
        for name, command in self._commands.items():
            if name in chances or not command.examples:
                continue
            likeness = self._likeness(command, embedding)
            if likeness > to_beat:
                chances[name] = 1 + likeness  # it is nearer than anything that the classifier knows
        return {name: chance for name, chance in chances.items() if name in self._commands}

    def _likeness(self, command: Command, embedding: Array) -> float:
        assert self._heads
        examples = np.array([self._heads.embed(example) for example in command.examples])
        centre = examples.mean(axis=0)
        return float(max((examples @ embedding).max(), centre @ embedding / np.linalg.norm(centre)))

    def recognise(self, typed: Sentence) -> Recognised | None:
        """Reads the sentence as one command, or as several in a row."""
        text = typed.text
        if len(text) > MAX_COMMAND or "\n" in text.strip() or not text.strip():
            return None
        correction = correction_in(typed.saying(plain(text)))
        return (correction and self._as_corrected(typed, correction)) or self._as_it_stands(typed)

    def _as_it_stands(self, typed: Sentence) -> Recognised | None:
        return self._several(typed, {}) or self._one(typed, 0)

    def _as_corrected(self, typed: Sentence, correction: Correction) -> Recognised | None:
        """What was taken back is a guess, so a change is always asked about."""
        meant = self._as_it_stands(typed.saying(correction.text))
        if meant is None or meant.command.verbatim or meant.reading.for_model:
            return None
        if not meant.command.changes:
            return meant if correction.is_of_a_time else None
        others = []
        if not correction.is_of_a_time:
            anew = self._one(typed.saying(correction.afterwards), PART)
            meant = anew if anew and anew.reading.is_complete else meant
            literal = self._as_it_stands(typed)
            others = [literal.reading] if literal and literal.reading.is_complete else []
        if not meant.reading.is_complete:
            return meant if correction.is_of_a_time or meant.reading.doubt else None
        return Recognised(
            meant.command, replace(meant.reading, doubt="Do you mean this?", others=tuple(others))
        )

    def _several(self, typed: Sentence, tails: dict[str, Recognised | None]) -> Recognised | None:
        """Reads the sides of an "and" or a full stop as commands, if each is a complete one.

        `tails` has the endings that were read already, which keeps a long sentence quick.
        """
        joints = [joint for joint in _JOINT.finditer(typed.text) if not _is_inside_a_time(joint, typed)]
        for joint in joints[:MOST_JOINTS]:
            head = typed.saying(typed.text[: joint.start()])
            first = self._one(head, PART)
            if first is None or not first.reading.is_complete or first.command.verbatim:
                continue
            tail = replace(typed, text=typed.text[joint.end() :], last=None)  # its "it" is another
            if tail.text not in tails:
                tails[tail.text] = self._several(tail, tails) or self._one(tail, PART)
            second = tails[tail.text]
            if second and second.reading.is_complete and (joint[1] or _stands_apart(first, second, head)):
                then = (*first.reading.then, replace(second.reading, then=()), *second.reading.then)
                return Recognised(first.command, replace(first.reading, then=then))
        return None

    def _one(self, typed: Sentence, least: float) -> Recognised | None:
        """A reading that is sure comes first. `least` is the confidence that any other takes."""
        sentence = self._prepared(typed)
        if is_negated(sentence.text):
            return None
        bare = without_courtesy(sentence.text)
        for command in self._commands.values():
            if command.opening and find(command.opening, bare):
                reading = _read(command, typed, sentence)
                if reading and reading.sure:
                    return Recognised(command, reading)
        return self._by_classifier(typed, sentence, least)

    def _prepared(self, typed: Sentence) -> Sentence:
        return replace(typed, text=plain(typed.text), tagger=self._heads.tags if self._heads else None)

    def _by_classifier(self, typed: Sentence, sentence: Sentence, least: float) -> Recognised | None:
        """Has the likeliest command read it. If that declines, the others of its family try, in order."""
        chances = self.chances(sentence.text)
        ranked = [self._commands[name] for name in sorted(chances, key=chances.__getitem__, reverse=True)]
        family = [command for command in ranked[1:] if command.family and command.family == ranked[0].family]
        candidates = ranked[:1] + family
        chance = 0.0
        for place, command in enumerate(candidates):
            chance += chances[command.name]  # that of those which declined goes to the next
            is_far_fetched = command.changes and chances[command.name] < FAR_FETCHED
            reading = None if is_far_fetched else _read(command, typed, sentence)
            if reading is None:
                continue
            if chance < max(least, COMPLETE if reading.is_complete else INCOMPLETE):
                return None
            rivals = [rival for rival in candidates[place + 1 :] if chances[rival.name] >= RIVAL]
            others = [_read(rival, typed, sentence) for rival in rivals]
            reading = _weighed(command, reading, chances[command.name], others)
            is_unsure = not reading.sure or (
                bool(reading.doubt) and not reading.others and not reading.missing
            )
            if is_unsure and has_several_clauses(sentence.text):
                reading = _within_a_story(command, reading)
            return Recognised(command, reading)
        return None

    def resume(self, pending: dict[str, Any], typed: Sentence) -> Recognised | None:
        """Reads the sentence as the answer to a command's question, unless it is something new."""
        text = typed.text
        fresh = self.recognise(typed)
        command = self._commands.get(pending.get("command", ""))
        if command is None or pending["missing"] not in command.questions:
            return fresh
        question = command.questions[pending["missing"]]
        asks = text.rstrip().endswith("?") or find(r"^(?:what|why|who|how(?! about)|which|where)\b", text)
        if asks or len(text) > MAX_COMMAND or is_negated(plain(text)):
            return fresh
        # Where any words are an answer, a whole command is something new. A bare "tomorrow" is not.
        is_new = fresh and (fresh.reading.sure if fresh.command is command else fresh.reading.is_complete)
        if is_new and question.takes_any_words and not typed.times.whole():
            return fresh
        reading = question.read(self._prepared(typed), pending["args"])
        return Recognised(command, reading) if reading else fresh

    def read_as(self, name: str, typed: Sentence) -> Recognised | None:
        """Reads the sentence as the command of that name, with no classifier."""
        command = self._commands[name]
        reading = command.read(self._prepared(typed))
        return Recognised(command, reading) if reading else None

    def may_become_command(self, draft: str) -> bool:
        """Whether more typing could make a command of the draft."""
        start = without_courtesy(plain(draft)).lower()
        examples = (example for command in self._commands.values() for example in command.examples)
        if len(start.split()) <= OPENING_WORDS and any(example.startswith(start) for example in examples):
            return True
        return sum(self.chances(plain(draft)).values()) > INCOMPLETE

    def seems_foreign(self, text: str) -> bool:
        """Whether the words that English does not have outweigh its small ones."""
        if self._heads is None:
            return False
        words = re.findall(r"[^\W\d_]+", text.lower())
        small = sum(word in wordings.words(WORDINGS, "plainly_english_words") for word in words)
        return sum(not self._heads.knows(word) for word in words) > 2 * small

    def fit(self, text: str, descriptions: dict[str, str]) -> dict[str, float]:
        """Returns how well each tool fits, by its description and by the commands that lead to it."""
        if self._heads is None:
            return {}
        text = plain(text[:MAX_COMMAND])
        embedding = self._heads.embed(text)
        fits = {name: float(self._heads.embed(about) @ embedding) for name, about in descriptions.items()}
        for name, chance in self.chances(text).items():
            for tool in fits.keys() & self._commands[name].tools:
                fits[tool] += min(chance, 1) / 2
        return fits


def _read(command: Command, typed: Sentence, sentence: Sentence) -> Reading | None:
    if not find(command.needs, typed.text) or (command.changes and is_about_a_command(sentence.text)):
        return None
    if command.verbatim:
        return command.read(typed.saying(typed.text.strip()))
    if command.family and is_foreign(sentence.times):
        return None
    return command.read(sentence)


def _weighed(command: Command, reading: Reading, chance: float, others: Sequence[Reading | None]) -> Reading:
    """Asks before a change where another reading is close, or the classifier is not sure enough."""
    if not (command.changes and reading.is_complete):
        return reading
    close = tuple(other for other in others if other and other.is_complete and other.tool != reading.tool)
    if close:
        return replace(reading, doubt="Which do you mean?", others=close)
    if command.alters and chance < ALTERING:
        return replace(reading, doubt="Do you mean this?")
    return reading


def _within_a_story(command: Command, reading: Reading) -> Reading:
    """The readers know requests, and not the stories that people tell around them."""
    if command.stores_words:
        doubt = "Do you mean this?" if reading.is_complete else reading.doubt
        return replace(reading, doubt=doubt, is_a_guess=True)
    # One that only shows is what is left where its family's others have declined.
    return replace(reading, is_a_guess=bool(command.family) and not command.changes)


def _is_inside_a_time(joint: re.Match[str], typed: Sentence) -> bool:
    tokens = typed.tokens
    return any(
        tokens[phrase.start].start < joint.start() < tokens[phrase.end - 1].end
        for phrase in typed.times.phrases()
    )


def _stands_apart(first: Recognised, second: Recognised, head: Sentence) -> bool:
    """Whether what follows an "and" is a command of its own, and not more of the first one's words."""
    is_same = second.command is first.command
    if first.command.takes_free_text:
        ends_with_a_time = any(phrase.end == len(head.tokens) for phrase in head.times.phrases())
        return second.reading.sure and (is_same or ends_with_a_time)
    if is_same:
        return bool(first.command.family) and second.reading.sure
    return second.command.changes or second.command.family != first.command.family or second.reading.sure


def commands_in(modules: Sequence[str]) -> list[Command]:
    return [command for module in modules for command in importlib.import_module(module).COMMANDS]
