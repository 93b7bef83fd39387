"""The app's side of the microphone's process."""

import asyncio
import base64
import contextlib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from msgspec import Struct

from assistant.base.child import Child
from assistant.base.errors import Unavailable, WorkerError
from assistant.base.parent import Message
from assistant.base.tasks import Tasks, finish

CHILD = "assistant.native.microphone.child"
OPEN_SECONDS = 15  # a Bluetooth headset first changes its profile
STALL_SECONDS = 3


class Block(Struct, frozen=True):
    """A few hundredths of a second of sound."""

    samples: bytes  # 16 bits, the channels interleaved
    peak: float  # from 0 to 1
    time: float  # of its end, in seconds since 1970


class Stream:
    """The sound that comes from an open microphone."""

    def __init__(self, child: Child, opened: Message) -> None:
        self._child = child
        self.device: str = opened["device"]
        self.rate: int = opened["rate"]
        self.channels: int = opened["channels"]
        self.is_stand_in: bool = opened["is_stand_in"]  # the one that was asked for is not connected

    def stop(self) -> None:
        """Makes `blocks` end, once it has given what was said until now."""
        self._child.send({})

    async def blocks(self) -> AsyncIterator[Block]:
        patience = OPEN_SECONDS
        while True:
            message = await _answer(self._child, patience)
            if "samples" not in message:
                return
            patience = STALL_SECONDS
            yield Block(base64.b64decode(message["samples"]), message["peak"], message["time"])


async def _answer(child: Child, seconds: float) -> Message:
    try:
        async with asyncio.timeout(seconds):
            message = await child.receive()
    except (TimeoutError, WorkerError) as cause:
        raise Unavailable("The microphone stopped answering.") from cause
    if "error" in message:
        raise Unavailable(message["error"])
    return message


class MicrophoneHost:
    """Lists and opens the microphones, with a process for each request."""

    def __init__(self, idle_seconds: Callable[[], float]) -> None:
        self._idle_seconds = idle_seconds
        self._spare: Child | None = None
        self._tasks = Tasks()
        self._keeping: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def _child(self) -> AsyncIterator[Child]:
        """Lends a process, the spare one if it lives, and ends it afterwards."""
        child = self._take_spare()
        if child is None or child.has_ended:
            child = await Child.start(CHILD)
        try:
            yield child
        finally:
            await finish(self._tasks.start(child.stop()))

    async def devices(self) -> list[str]:
        """Lists the microphones' titles, the default one first."""
        async with self._child() as child:
            child.send({"list": True})
            answer = await _answer(child, OPEN_SECONDS)
            names: list[str] = answer["devices"]
            return names

    @asynccontextmanager
    async def open(self, device: str, *, is_long: bool = False) -> AsyncIterator[Stream]:
        """Records from the microphone with this name, or else from the default one.

        The blocks of a long recording are larger, and end when another device becomes the one to use.
        """
        async with self._child() as child:
            child.send({"open": device, "is_long": is_long})
            yield Stream(child, await _answer(child, OPEN_SECONDS))

    @asynccontextmanager
    async def open_speakers(self) -> AsyncIterator[Stream]:
        """Records what the computer plays, as a long recording."""
        async with self._child() as child:
            child.send({"open_speakers": True})
            yield Stream(child, await _answer(child, OPEN_SECONDS))

    def expect_another(self) -> None:
        """Keeps a process ready until the idle time is up, with its imports done and no device open."""
        if self._keeping:
            self._keeping.cancel()
        self._keeping = self._tasks.start(self._keep_spare())

    async def _keep_spare(self) -> None:
        if self._spare is None:
            self._spare = await Child.start(CHILD)
        await asyncio.sleep(self._idle_seconds())
        await self._drop_spare()

    def _take_spare(self) -> Child | None:
        spare = self._spare
        self._spare = None
        return spare

    async def _drop_spare(self) -> None:
        if spare := self._take_spare():
            await finish(self._tasks.start(spare.stop()))

    async def close(self) -> None:
        if self._keeping:
            self._keeping.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await self._tasks.wait()
        await self._drop_spare()
