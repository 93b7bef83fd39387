"""The app's side of the worker that writes a meeting down. It is not dictation's, so both can run."""

import base64
from collections.abc import AsyncIterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from assistant.base.errors import WorkerError
from assistant.inference.speech.client import CALL_SECONDS, Hearing
from assistant.inference.worker import Worker

SERVICE = "assistant.inference.speech.meeting_service"


class Sound(NamedTuple):
    """A block of one side's sound."""

    is_mine: bool  # from the microphone, and not from the computer
    samples: bytes
    rate: int
    channels: int
    ends_at: float  # in seconds of the meeting


class Said(NamedTuple):
    """A phrase, with the second of the meeting at which it began."""

    is_mine: bool | None  # None in a recording, which has no sides
    start: float
    text: str


class Scribe:
    """Transcribes one call or one recording."""

    def __init__(self, worker: Worker, hearing: Hearing) -> None:
        self._worker = worker
        self._options = asdict(hearing)
        self._began_at: float | None = None  # the second of the meeting from which its process has heard

    async def hear(self, sounds: Sequence[Sound], *, last: bool) -> list[Said]:
        """Returns the phrases that have ended. After a `WorkerError`, the next call begins anew."""
        began_at = self._began_at
        self._began_at = None
        if began_at is None:
            began_at = max(sounds[0].ends_at - 1, 0) if sounds else 0
            await self._worker.call(f"{SERVICE}:begin", CALL_SECONDS, options=self._options)
        sent = [
            sound._asdict()
            | {"samples": base64.b64encode(sound.samples).decode(), "ends_at": sound.ends_at - began_at}
            for sound in sounds
        ]
        sides = await self._worker.call(f"{SERVICE}:hear", CALL_SECONDS, sounds=sent, last=last)
        if sides is None:
            raise WorkerError("The speech model's process stopped.")
        self._began_at = began_at
        return [
            Said(is_mine, began_at + start, text)
            for is_mine, phrases in zip((True, False), sides, strict=True)
            for start, _, text in phrases
        ]

    async def read(
        self, path: Path, decoder: list[str] | None, environment: dict[str, str]
    ) -> AsyncIterator[tuple[list[Said], float, float]]:
        """Gives a file's phrases part by part, with the seconds that are done, and those of the whole."""
        file = {"path": str(path), "decoder": decoder, "environment": environment}
        await self._worker.call(f"{SERVICE}:open_file", CALL_SECONDS, options=self._options, **file)
        while step := await self._worker.call(f"{SERVICE}:advance", CALL_SECONDS):
            phrases, done, total = step
            yield [Said(None, start, text) for start, _, text in phrases], done, total

    async def close(self) -> None:
        """Ends the process, and so no sound stays in memory."""
        await self._worker.close()
