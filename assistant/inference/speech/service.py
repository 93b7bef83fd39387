"""What the worker offers. It holds the models, and the one recording or file that is being worked on."""

import base64
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from assistant.base.errors import Unavailable
from assistant.inference.speech.audio import RATE, Converter, frames_of
from assistant.inference.speech.detector import VoiceDetector
from assistant.inference.speech.transcript import Transcript
from assistant.inference.speech.whisper import Whisper

Options = dict[str, Any]  # the fields of the client's `Hearing`
_recording: list[tuple[Transcript, Converter, int]] = []
_file: list[Iterator[dict[str, Any]]] = []


@lru_cache(maxsize=1)
def _models(whisper: str, detector: str) -> tuple[Whisper, VoiceDetector]:
    loaded: list[Any] = []
    for kind, path in ((Whisper, whisper), (VoiceDetector, detector)):
        try:
            loaded.append(kind(Path(path)))
        except Exception as cause:  # neither library has an error class of its own for a bad file
            raise Unavailable(
                f"The model {path} is damaged. Delete it, and it is downloaded again."
            ) from cause
    return loaded[0], loaded[1]


def _transcript(options: Options) -> Transcript:
    return Transcript(
        *_models(options["whisper"], options["detector"]), options["language"], options["words"]
    )


def load(options: Options) -> None:
    _transcript(options)


def begin(options: Options, rate: int, channels: int) -> None:
    _recording[:] = [(_transcript(options), Converter(rate), channels)]


def hear(samples: str, last: bool) -> str | None:
    """The text so far. None if this process does not know the recording: it is a new one."""
    if not _recording:
        return None
    transcript, converter, channels = _recording[0]
    transcript.add(converter.convert(frames_of(base64.b64decode(samples), channels), last=last))
    if last:
        transcript.finish()
        forget()
    else:
        transcript.keep_up()
    return transcript.text


def forget() -> None:
    _recording.clear()
    _file.clear()


def open_file(options: Options, path: str, decoder: list[str] | None, environment: dict[str, str]) -> None:
    from assistant.inference.speech.files import open_audio

    def steps() -> Iterator[dict[str, Any]]:
        transcript, done = _transcript(options), 0
        with open_audio(Path(path), decoder, environment) as file:
            for samples, last in file.parts():
                transcript.add(samples)
                transcript.finish() if last else transcript.make_room()
                done += len(samples)
                yield {"text": transcript.text if last else None, "done": done / RATE, "total": file.seconds}

    _file[:] = [steps()]


def advance() -> dict[str, Any]:
    return next(_file[0])
