"""What the router calls in the worker process. All that goes in and out is plain JSON."""

from dataclasses import asdict
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from assistant.base.errors import InvalidInput
from assistant.core.commands.heads import Heads
from assistant.core.commands.last_result import LastResult
from assistant.core.commands.recogniser import MAX_COMMAND, Recognised, Recogniser, commands_in
from assistant.core.commands.sentence import Sentence


@cache
def _recogniser(modules: tuple[str, ...], model: str | None) -> Recogniser:
    return Recogniser(commands_in(modules), Heads(Path(model)) if model else None)


def answer(
    modules: list[str],
    model: str | None,
    text: str,
    now: str,
    pending: dict[str, Any] | None,
    last: dict[str, Any] | None,
    descriptions: dict[str, str],
) -> dict[str, Any]:
    """Reads a text, and returns the command in it, or else how well each tool fits it."""
    recogniser = _recogniser(tuple(modules), model)
    sentence = Sentence(text, datetime.fromisoformat(now), msgspec.convert(last, LastResult | None))
    try:
        recognised = recogniser.resume(pending, sentence) if pending else recogniser.recognise(sentence)
    except InvalidInput as error:
        return {"problem": str(error)}
    reply = _described(recognised)
    if not recognised or recognised.reading.for_model or recognised.reading.is_a_guess:
        reply["fits"] = recogniser.fit(text, descriptions)
        reply["is_foreign"] = len(text) <= MAX_COMMAND and recogniser.seems_foreign(text)
        reply["unfinished"] = recogniser.may_become_command(text[:MAX_COMMAND])
    return reply


def read_as(modules: list[str], name: str, text: str, now: str) -> dict[str, Any]:
    """Reads a text as the command of that name, with no model."""
    sentence = Sentence(text, datetime.fromisoformat(now))
    return _described(_recogniser(tuple(modules), None).read_as(name, sentence))


def _described(recognised: Recognised | None) -> dict[str, Any]:
    if recognised is None:
        return {}
    command, reading = recognised
    asked = command.questions.get(reading.missing)
    question = reading.doubt or (asked.text if asked else "")
    return {"command": command.name, "reading": asdict(reading), "question": question}
