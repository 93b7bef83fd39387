"""The embedded llama.cpp server: started on demand, on loopback with a random key, gone when idle."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from assistant.base.child import Child
from assistant.base.errors import WorkerError
from assistant.base.tasks import Tasks
from assistant.base.values import Remedy

LOAD_SECONDS = 300
KEY_BYTES = 32


@dataclass(frozen=True)
class Access:
    """Where a loaded model answers, and the key that it asks for."""

    base_url: str
    key: str | None = field(repr=False)


class ModelServer(Protocol):
    """Serves a model's file over an OpenAI-compatible interface, from this process or from the tray app."""

    def use(self, model: Path, context_tokens: int) -> AbstractAsyncContextManager[Access]:
        """Waits until the model is loaded, and keeps it loaded until the block is left."""

    def stop_unused(self) -> None:
        """Unloads at once each model that nobody is using."""

    async def close(self) -> None: ...


@dataclass
class _ServerProcess:
    """One instance of the server, from its start until it is stopped."""

    model: Path
    context_tokens: int
    # An error is a result here, because a start that nobody waits for any more may still fail.
    ready: asyncio.Future[Access | WorkerError]
    task: asyncio.Task[None] = field(init=False)
    users: int = 0
    device: str = ""  # the graphics processor that it runs on
    idle_timer: asyncio.TimerHandle | None = None

    @property
    def setup(self) -> tuple[Path, int]:
        return self.model, self.context_tokens


class LlamaServer:
    """The `ModelServer` that runs llama.cpp itself, in a process for each model and size of context."""

    def __init__(self, idle_seconds: Callable[[], float], on_crash: Callable[[Exception], None]) -> None:
        self._idle_seconds = idle_seconds
        self._on_crash = on_crash
        self._instances: dict[tuple[Path, int], _ServerProcess] = {}  # by their setups
        self._tasks = Tasks()
        self._may_use_graphics = True

    @asynccontextmanager
    async def use(self, model: Path, context_tokens: int) -> AsyncIterator[Access]:
        instance = self._instances.get((model, context_tokens))
        if instance is None:
            self.stop_unused()
            instance = self._start(model, context_tokens)
        instance.users += 1
        if instance.idle_timer:
            instance.idle_timer.cancel()
        try:
            ready = await asyncio.shield(instance.ready)  # Stop ends the question, not the loading
            if isinstance(ready, WorkerError):
                raise ready
            yield ready
        finally:
            instance.users -= 1
            if not instance.users:
                loop = asyncio.get_running_loop()
                instance.idle_timer = loop.call_later(self._idle_seconds(), self._stop, instance)

    def _start(self, model: Path, context_tokens: int) -> _ServerProcess:
        instance = _ServerProcess(model, context_tokens, asyncio.get_running_loop().create_future())
        self._instances[instance.setup] = instance
        instance.task = self._tasks.start(self._run(instance))
        return instance

    async def _run(self, instance: _ServerProcess) -> None:
        """Runs an instance's process until it fails or this task is cancelled.

        Where it fails on a graphics processor, it goes on without one.
        """
        try:
            while True:
                try:
                    await self._serve(instance)
                except (WorkerError, OSError) as cause:
                    if instance.device:  # its driver may be broken, or its memory too small
                        self._may_use_graphics = False
                    if instance.ready.done() or not instance.device:
                        return self._report_failure(instance, cause)
        finally:
            instance.ready.cancel()
            self._forget(instance)

    async def _serve(self, instance: _ServerProcess) -> None:
        """Raises when the process ends."""
        key = secrets.token_urlsafe(KEY_BYTES)
        instance.device = ""
        child = await Child.start("assistant.inference.llama_worker")
        try:
            job = {"model": str(instance.model), "context_tokens": instance.context_tokens, "key": key}
            child.send(job | {"may_use_graphics": self._may_use_graphics})
            async with asyncio.timeout(LOAD_SECONDS):
                instance.device = (await child.receive())["device"]
                started = await child.receive()
            instance.ready.set_result(Access(f"{started['address']}/v1", key))
            await child.receive()  # it sends nothing more
        finally:
            if instance.ready.done():  # so that nobody is given its address while it ends
                self._forget(instance)
            await child.stop()

    def _report_failure(self, instance: _ServerProcess, cause: Exception) -> None:
        if instance.ready.done():
            self._on_crash(WorkerError(f"The model stopped unexpectedly: {cause}. It restarts when needed."))
            return
        why = str(cause) or "it took too long"  # a TimeoutError has no text
        advice = "Choose another model, or download it again."
        message = f"{instance.model.name} could not be loaded: {why}. {advice}"
        instance.ready.set_result(WorkerError(message, Remedy.MODEL_SETTINGS))

    def _is_current(self, instance: _ServerProcess) -> bool:
        return self._instances.get(instance.setup) is instance

    def _forget(self, instance: _ServerProcess) -> None:
        if self._is_current(instance):
            del self._instances[instance.setup]

    def _stop(self, instance: _ServerProcess) -> None:
        if self._is_current(instance):
            self._forget(instance)
            instance.task.cancel()

    def stop_unused(self) -> None:
        for instance in list(self._instances.values()):
            if not instance.users:
                self._stop(instance)

    async def close(self) -> None:
        for instance in list(self._instances.values()):
            self._stop(instance)
        await self._tasks.wait()
