"""The app's side of the speech worker."""

import asyncio
import base64
import contextlib
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from assistant.base.errors import AssistantError, WorkerError
from assistant.base.tasks import Tasks
from assistant.inference.worker import Worker

SERVICE = "assistant.inference.speech.service"
CALL_SECONDS = 300
MOST_SECONDS_AT_ONCE = 30
BYTES_PER_SAMPLE = 2


@dataclass(frozen=True)
class Hearing:
    """What to transcribe with: the two models' paths, the language, and the spellings to favour."""

    whisper: str
    detector: str
    language: str | None  # None: detect it
    words: tuple[str, ...]
    may_be_another: bool = False  # the language gives way to one that is plainly spoken


class Recording:
    """Sound that is still arriving. It lives in memory only."""

    def __init__(self, rate: int, channels: int) -> None:
        self.rate = rate
        self.channels = channels
        self.bytes_a_second = rate * channels * BYTES_PER_SAMPLE
        self.samples = bytearray()
        self.is_whole = False
        self.text = ""  # so far
        self.language = ""  # of that text
        self.changed = asyncio.Event()

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.bytes_a_second

    def add(self, samples: bytes) -> None:
        self.samples += samples
        self.changed.set()

    def end(self) -> None:
        self.is_whole = True
        self.changed.set()


class Transcriber:
    """Turns a recording or a file into text in the speech worker, one at a time."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._calls = Tasks()
        self._one_at_a_time = asyncio.Lock()

    async def _call(self, name: str, **arguments: Any) -> Any:
        """Calls a function of `service`. Cancelling the caller leaves the worker alive, its model loaded."""

        async def call() -> Any:
            try:
                return await self._worker.call(f"{SERVICE}:{name}", CALL_SECONDS, **arguments)
            except AssistantError as error:
                return error  # nobody may be waiting for it any more

        result = await asyncio.shield(self._calls.start(call()))
        if isinstance(result, AssistantError):
            raise result
        return result

    async def load(self, hearing: Hearing) -> None:
        """Loads the models ahead of their use."""
        with contextlib.suppress(WorkerError):  # what needs the model tries again, and reports it
            await self._call("load", options=asdict(hearing))

    async def follow(self, recording: Recording, hearing: Hearing) -> str:
        """Transcribes a recording as it grows, to its end. If the worker dies, a new one starts over."""
        async with self._one_at_a_time:
            try:
                with contextlib.suppress(WorkerError):
                    return await self._follow(recording, hearing)
                return await self._follow(recording, hearing)
            except asyncio.CancelledError:
                self._calls.start(self._forget())
                raise

    async def _follow(self, recording: Recording, hearing: Hearing) -> str:
        await self._call("begin", options=asdict(hearing), rate=recording.rate, channels=recording.channels)
        most_bytes = recording.bytes_a_second * MOST_SECONDS_AT_ONCE
        sent = 0
        last = False
        while not last:
            if sent == len(recording.samples) and not recording.is_whole:
                recording.changed.clear()
                await recording.changed.wait()
            part = recording.samples[sent : sent + most_bytes]
            sent += len(part)
            last = recording.is_whole and sent == len(recording.samples)
            heard = await self._call("hear", samples=base64.b64encode(part).decode(), last=last)
            if heard is None:
                raise WorkerError("The speech model's process stopped.")
            recording.text = heard["text"]
            recording.language = heard["language"]
        return recording.text

    async def _forget(self) -> None:
        with contextlib.suppress(AssistantError):
            await self._worker.call(f"{SERVICE}:forget")

    async def read_file(
        self,
        path: Path,
        hearing: Hearing,
        decoder: list[str] | None,
        environment: dict[str, str],
        on_progress: Callable[[float, float], object],
    ) -> str:
        """Transcribes an audio file, through `decoder` if it needs one.

        `on_progress` gets the seconds that are done, and those of the whole, which are 0 if that is unknown.
        """
        async with self._one_at_a_time:
            await self._call(
                "open_file", options=asdict(hearing), path=str(path), decoder=decoder, environment=environment
            )
            while True:
                step = await self._call("advance")
                if step["text"] is not None:
                    return str(step["text"])
                on_progress(step["done"], step["total"])

    async def close(self) -> None:
        await self._calls.cancel()
        await self._worker.close()
