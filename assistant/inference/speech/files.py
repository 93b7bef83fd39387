"""Reading an audio file, a part at a time."""

import subprocess
import wave
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import soundfile
from tinytag import TinyTag, TinyTagException

from assistant.base.child import NO_WINDOW
from assistant.base.errors import InvalidInput
from assistant.inference.speech.audio import BYTES_PER_SAMPLE, Resampler, Samples, frames_of

PART_SECONDS = 30
RATES = range(1000, 768_001)


@dataclass(frozen=True)
class AudioFile:
    """An open audio file, whichever library or program decodes it."""

    rate: int
    seconds: float  # 0 where the file does not say
    read: Callable[[int], Samples]  # up to so many frames


class Part(NamedTuple):
    """Some seconds of a file's sound, as the models want it."""

    samples: Samples
    is_last: bool
    seconds_done: float
    seconds_in_all: float


def parts_of(path: Path, decoder: list[str] | None, environment: dict[str, str]) -> Iterator[Part]:
    with _open_audio(path, decoder, environment) as file:
        resampler = Resampler(file.rate)
        size = file.rate * PART_SECONDS
        frames_done = 0
        is_last = False
        while not is_last:
            frames = file.read(size)
            frames_done += len(frames)
            is_last = len(frames) < size
            yield Part(
                resampler.convert(frames, last=is_last), is_last, frames_done / file.rate, file.seconds
            )


@contextmanager
def _open_audio(path: Path, decoder: list[str] | None, environment: dict[str, str]) -> Iterator[AudioFile]:
    """Opens an audio file, or raises InvalidInput if it is none.

    `decoder` is a command that prints the file as 16-bit WAV, for what libsndfile does not read.
    """
    if decoder:
        opening = _decoded(path, decoder, environment)
        refusal = f"{path} has no audio that {decoder[0]} can read, or is damaged."
    else:
        opening = _opened(path)
        refusal = f"{path} is not an audio file, or is damaged. WAV, FLAC, MP3, OGG and M4A can be read."
    try:
        with opening as file:
            if file.rate not in RATES:
                raise InvalidInput(refusal)
            yield file
    except (soundfile.SoundFileError, wave.Error, EOFError) as cause:
        raise InvalidInput(refusal) from cause


@contextmanager
def _opened(path: Path) -> Iterator[AudioFile]:
    # Without its name, by whose ending soundfile would go. On Windows, libsndfile cannot use our
    # descriptors, so only a pipe, which it cannot read as an object, is given as one.
    with (
        path.open("rb") as named,
        open(named.fileno(), "rb", closefd=False) as content,
        soundfile.SoundFile(content if content.seekable() else content.fileno(), closefd=False) as sound,
    ):
        read = partial(sound.read, dtype="float32", always_2d=True)
        yield AudioFile(sound.samplerate, sound.frames / sound.samplerate, read)


@contextmanager
def _decoded(path: Path, decoder: list[str], environment: dict[str, str]) -> Iterator[AudioFile]:
    seconds = _tagged_seconds(path)
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        decoder, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet, env=environment, creationflags=NO_WINDOW
    ) as process:
        pipe = process.stdout
        assert pipe
        with wave.open(pipe) as header:  # only that: in a pipe, it cannot know the length
            rate = header.getframerate()
            channels = header.getnchannels()

        def read(frame_count: int) -> Samples:
            return frames_of(pipe.read(frame_count * channels * BYTES_PER_SAMPLE), channels)

        yield AudioFile(rate, seconds, read)


def _tagged_seconds(path: Path) -> float:
    try:
        return TinyTag.get(path, tags=False).duration or 0
    except TinyTagException:
        return 0.0
