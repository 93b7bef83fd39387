"""The functions that `scribe` calls by name in its worker, which holds one call or one recording."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from assistant.inference.speech.audio import frames_of
from assistant.inference.speech.conversation import Conversation
from assistant.inference.speech.phrases import Phrase, Phraser
from assistant.inference.speech.service import Options, loaded_models
from assistant.inference.speech.whisper import Hints

FileStep = tuple[list[Phrase], float, float]  # with the seconds that are done, and those of the whole


@dataclass
class _InProgress:
    """What this process keeps from one call to the next."""

    conversation: Conversation | None = None
    file_steps: Iterator[FileStep] | None = None


_in_progress = _InProgress()


def _new_phraser(options: Options) -> Phraser:
    hints = Hints(options["language"], options["words"], may_be_another=options["may_be_another"])
    return Phraser(*loaded_models(options["whisper"], options["detector"]), hints)


def begin(options: Options) -> None:
    _in_progress.conversation = Conversation(partial(_new_phraser, options))


def hear(sounds: list[dict[str, Any]], last: bool) -> tuple[list[Phrase], list[Phrase]] | None:
    """Takes more of the call. Returns None if this process has replaced one that died."""
    conversation = _in_progress.conversation
    if conversation is None:
        return None
    for sound in sounds:
        track = conversation.microphone if sound["is_mine"] else conversation.speakers
        frames = frames_of(base64.b64decode(sound["samples"]), sound["channels"])
        track.add(frames, sound["rate"], sound["ends_at"])
    return conversation.advance(last=last)


def open_file(options: Options, path: str, decoder: list[str] | None, environment: dict[str, str]) -> None:
    from assistant.inference.speech.files import parts_of

    phraser = _new_phraser(options)
    _in_progress.file_steps = (
        (phraser.add(part.samples, last=part.is_last), part.seconds_done, part.seconds_in_all)
        for part in parts_of(Path(path), decoder, environment)
    )


def advance() -> FileStep | None:
    """Transcribes the file's next part. Returns None after its end."""
    assert _in_progress.file_steps is not None
    return next(_in_progress.file_steps, None)
