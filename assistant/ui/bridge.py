"""The only crossing between Qt's thread and the core's."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from assistant.base.errors import AssistantError, explain
from assistant.core.core import Core

T = TypeVar("T")


class Bridge(QObject):
    """Runs the core on its thread. Views may read its snapshots; all else goes through `run` and `call`."""

    announced = Signal(object)  # each event of the core, on Qt's thread
    unhandled_failure = Signal(str)
    _event_from_core = Signal(object)
    _callback_from_core = Signal(object)

    def __init__(self, make_core: Callable[[], Core]) -> None:
        super().__init__()
        self._event_from_core.connect(self.announced, Qt.ConnectionType.QueuedConnection)
        self._callback_from_core.connect(self._invoke, Qt.ConnectionType.QueuedConnection)
        started: Future[Core] = Future()
        self._thread = threading.Thread(
            target=lambda: asyncio.run(self._serve(make_core, started)), name="core"
        )
        self._thread.start()
        self.core = started.result()

    async def _serve(self, make_core: Callable[[], Core], started: Future[Core]) -> None:
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        try:
            async with make_core().running() as core:
                core.events.subscribe(self._event_from_core.emit)
                started.set_result(core)
                await self._stopping.wait()
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    def run(
        self,
        work: Coroutine[Any, Any, T],
        then: Callable[[T], object] | None = None,
        failed: Callable[[str], object] | None = None,
    ) -> Future[T]:
        """Run `work` in the core. `then` gets its result, or `failed` a message, on Qt's thread."""

        def deliver(done: Future[T]) -> None:
            if done.cancelled():
                return
            if error := done.exception():
                if not isinstance(error, AssistantError):
                    self.core.errors.report(error, "App")
                (failed or self.unhandled_failure.emit)(explain(error))
            elif then:
                then(done.result())

        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        future.add_done_callback(lambda done: self.post(lambda: deliver(done)))
        return future

    def call(self, function: Callable[..., object], *arguments: object) -> None:
        """Call a quick function in the core, and do not wait."""
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(function, *arguments)

    def post(self, callback: Callable[[], object]) -> None:
        """From any thread: call this on Qt's."""
        self._callback_from_core.emit(callback)

    async def on_qt_thread(self, function: Callable[[], T]) -> T:
        """From the core: call this on Qt's thread, and wait for its result."""
        outcome: Future[T] = Future()

        def call() -> None:
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(function())
                except Exception as error:
                    outcome.set_exception(error)

        self.post(call)
        return await asyncio.wrap_future(outcome)

    def _invoke(self, callback: Callable[[], object]) -> None:
        if self._thread.is_alive():
            callback()

    def close(self) -> None:
        """Returns once running turns are saved and the workers have exited."""
        self.call(self._stopping.set)
        self._thread.join()
        self.blockSignals(True)


class RepeatedRequest:
    """Something that a view asks of the core again and again. Only the newest reply is delivered."""

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._awaited: Future[Any] | None = None

    @property
    def is_waiting(self) -> bool:
        """Whether a reply is still to be delivered."""
        return self._awaited is not None

    def run(
        self,
        work: Coroutine[Any, Any, T],
        then: Callable[[T], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """Like `Bridge.run`, but the result or failure of every earlier run is dropped."""

        def deliver_if_newest(receiver: Callable[[Any], object], reply: object) -> None:
            if self._awaited is future:
                self._awaited = None
                receiver(reply)

        failed = failed or self._bridge.unhandled_failure.emit
        future = self._bridge.run(work, partial(deliver_if_newest, then), partial(deliver_if_newest, failed))
        self._awaited = future

    def drop(self) -> None:
        """Deliver no reply to what has been asked so far. The work itself runs to its end."""
        self._awaited = None

    def cancel(self) -> None:
        """Stop the newest work, and deliver no reply."""
        if self._awaited:
            self._awaited.cancel()
        self.drop()
