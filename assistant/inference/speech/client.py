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


@dataclass(frozen=True)
class Hearing:
    whisper: str
    detector: str
    language: str | None  # None: detect it
    words: tuple[str, ...]


class Recording:
    """Sound that is still arriving. It lives in memory only."""

    def __init__(self, rate: int, channels: int) -> None:
        self.rate, self.channels = rate, channels
        self.bytes_a_second = rate * channels * 2
        self.samples, self.is_whole = bytearray(), False
        self.text = ""  # so far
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
    def __init__(self, worker: Worker) -> None:
        self._worker, self._calls = worker, Tasks()
        self._one_at_a_time = asyncio.Lock()

    async def _call(self, name: str, **arguments: Any) -> Any:
        """Cancelling the caller leaves the worker alive, and so its model loaded."""

        async def call() -> Any:
            try:
                return await self._worker.call(f"{SERVICE}:{name}", CALL_SECONDS, **arguments)
            except AssistantError as error:
                return error  # nobody may be waiting for it any more

        if isinstance(result := await asyncio.shield(self._calls.start(call())), AssistantError):
            raise result
        return result

    async def load(self, hearing: Hearing) -> None:
        with contextlib.suppress(WorkerError):  # what needs the model tries again, and reports it
            await self._call("load", options=asdict(hearing))

    async def follow(self, recording: Recording, hearing: Hearing) -> str:
        """Transcribe it as it grows, until it is whole. If the worker dies, a new one starts over."""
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
        sent, last = 0, False
        while not last:
            if sent == len(recording.samples) and not recording.is_whole:
                recording.changed.clear()
                await recording.changed.wait()
            part = recording.samples[sent : sent + recording.bytes_a_second * MOST_SECONDS_AT_ONCE]
            sent += len(part)
            last = recording.is_whole and sent == len(recording.samples)
            if (text := await self._call("hear", samples=base64.b64encode(part).decode(), last=last)) is None:
                raise WorkerError("The speech model's process stopped.")
            recording.text = text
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
        """`on_progress` gets the seconds that are done, and those of the whole; 0 if that is unknown."""
        async with self._one_at_a_time:
            await self._call(
                "open_file", options=asdict(hearing), path=str(path), decoder=decoder, environment=environment
            )
            while (step := await self._call("advance"))["text"] is None:
                on_progress(step["done"], step["total"])
            return str(step["text"])

    async def close(self) -> None:
        await self._calls.cancel()
        await self._worker.close()
