"""A child process that calls functions by name, so that heavy libraries never enter the app's own."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Any

from assistant.base.child import Child
from assistant.base.errors import InvalidInput, Unavailable, WorkerError
from assistant.base.parent import Message
from assistant.base.tasks import Tasks

LAST_CALL_SECONDS = 3


class Worker:
    """A helper process that starts on demand, takes one call at a time, and exits when idle."""

    def __init__(self, idle_seconds: Callable[[], float]) -> None:
        self._idle_seconds = idle_seconds
        self._child: Child | None = None
        self._one_at_a_time = asyncio.Lock()
        self._idle_timer: asyncio.TimerHandle | None = None
        self._stopping = Tasks()
        self.last_call = ""  # a function that an idle process calls before it is ended

    async def call(self, function: str, seconds: float = 60, /, **arguments: Any) -> Any:
        """Calls a function, named as "module:name", in the process, and returns its result.

        A call that is cancelled or takes longer than `seconds` ends the process.
        """
        async with self._one_at_a_time:
            if self._idle_timer:
                self._idle_timer.cancel()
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
            self._idle_timer = asyncio.get_running_loop().call_later(self._idle_seconds(), self.dismiss)
        if "error" not in reply:
            return reply["result"]
        if reply["invalid"]:
            raise InvalidInput(reply["error"])
        raise Unavailable(reply["error"])

    async def _exchange(self, request: Message) -> Message:
        if self._child and self._child.has_ended:
            self.stop()
        if self._child is None:
            self._child = await Child.start("assistant.inference.worker_child")
        self._child.send(request)
        return await self._child.receive()

    def stop(self) -> None:
        """Ends the process without waiting for it. The next call starts a new one."""
        if self._idle_timer:
            self._idle_timer.cancel()
        if self._child:
            self._stopping.start(self._child.stop())
            self._child = None

    def dismiss(self) -> None:
        """Ends the process as `stop` does, but lets an idle one make its last call."""
        if self._child and self.last_call and not self._one_at_a_time.locked():
            self._stopping.start(_stop_after(self.last_call, self._child))
            self._child = None
        self.stop()

    async def close(self) -> None:
        """Ends the process, and waits until it has gone."""
        self.dismiss()
        with contextlib.suppress(asyncio.CancelledError):
            await self._stopping.wait()


async def _stop_after(function: str, child: Child) -> None:
    try:
        with contextlib.suppress(WorkerError, OSError):  # a TimeoutError is an OSError
            async with asyncio.timeout(LAST_CALL_SECONDS):
                child.send({"function": function, "arguments": {}})
                await child.receive()
    finally:
        await child.stop()
