"""A child process that calls functions by name, so that heavy libraries never enter the app's own."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Any

from assistant.base.child import Child, Message
from assistant.base.errors import InvalidInput, Unavailable, WorkerError
from assistant.base.tasks import Tasks


class Worker:
    """Starts on demand, takes one call at a time, and exits when idle."""

    def __init__(self, idle_seconds: Callable[[], float]) -> None:
        self._idle_seconds = idle_seconds
        self._child: Child | None = None
        self._one_at_a_time = asyncio.Lock()
        self._idle: asyncio.TimerHandle | None = None
        self._stopping = Tasks()

    async def call(self, function: str, seconds: float = 60, /, **arguments: Any) -> Any:
        """`function` is "module:name". A call that is cancelled or takes too long ends the process."""
        async with self._one_at_a_time:
            if self._idle:
                self._idle.cancel()
            try:
                async with asyncio.timeout(seconds):
                    reply = await self._exchange({"function": function, "arguments": arguments})
            except TimeoutError:
                self.stop()
                raise WorkerError(f"It did not answer within {seconds:g} s.") from None
            except (WorkerError, OSError) as cause:
                self.stop()
                raise WorkerError(f"A helper process stopped: {cause}.") from cause
            except BaseException:
                self.stop()
                raise
            self._idle = asyncio.get_running_loop().call_later(self._idle_seconds(), self.stop)
        if "error" in reply:
            raise (InvalidInput if reply["invalid"] else Unavailable)(reply["error"])
        return reply["result"]

    async def _exchange(self, request: Message) -> Message:
        if self._child and self._child.has_ended:
            self.stop()
        child = self._child = self._child or await Child.start("assistant.inference.worker_child")
        child.send(request)
        return await child.receive()

    def stop(self) -> None:
        if self._idle:
            self._idle.cancel()
        child, self._child = self._child, None
        if child:
            self._stopping.start(child.stop())

    async def close(self) -> None:
        self.stop()
        with contextlib.suppress(asyncio.CancelledError):
            await self._stopping.wait()
