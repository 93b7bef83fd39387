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


@dataclass(frozen=True)
class Access:
    base_url: str
    key: str | None = field(repr=False)


class ModelServer(Protocol):
    def use(self, model: Path, context_tokens: int) -> AbstractAsyncContextManager[Access]: ...
    def stop_unused(self) -> None: ...
    async def close(self) -> None: ...


@dataclass
class _Instance:
    # An error is a result here, because a start that nobody waits for any more may still fail.
    ready: asyncio.Future[Access | WorkerError]
    task: asyncio.Task[None] = field(init=False)
    users: int = 0
    idle_timer: asyncio.TimerHandle | None = None


class LlamaServer:
    def __init__(self, idle_seconds: Callable[[], float], on_crash: Callable[[Exception], None]) -> None:
        self._idle_seconds, self._on_crash = idle_seconds, on_crash
        self._instances: dict[tuple[Path, int], _Instance] = {}
        self._tasks = Tasks()

    @asynccontextmanager
    async def use(self, model: Path, context_tokens: int) -> AsyncIterator[Access]:
        wanted = (model, context_tokens)
        if (instance := self._instances.get(wanted)) is None:
            self.stop_unused()
            instance = self._instances[wanted] = _Instance(asyncio.get_running_loop().create_future())
            instance.task = self._tasks.start(self._run(wanted, instance))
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
                instance.idle_timer = loop.call_later(self._idle_seconds(), self._stop, wanted, instance)

    async def _run(self, wanted: tuple[Path, int], instance: _Instance) -> None:
        model, context_tokens = wanted
        key = secrets.token_urlsafe(32)
        child = None
        try:
            child = await Child.start("assistant.inference.llama_worker")
            child.send({"model": str(model), "context_tokens": context_tokens, "key": key})
            async with asyncio.timeout(LOAD_SECONDS):
                started = await child.receive()
            instance.ready.set_result(Access(f"{started['address']}/v1", key))
            await child.receive()
        except (WorkerError, OSError) as cause:
            if instance.ready.done():
                self._on_crash(
                    WorkerError(f"The model stopped unexpectedly: {cause}. It restarts when needed.")
                )
            else:
                why = str(cause) or "it took too long"
                message = (
                    f"{model.name} could not be loaded: {why}. Choose another model, or download it again."
                )
                instance.ready.set_result(WorkerError(message, Remedy.MODEL_SETTINGS))
        finally:
            instance.ready.cancel()
            self._forget(wanted, instance)
            if child is not None:
                await child.stop()

    def _forget(self, wanted: tuple[Path, int], instance: _Instance) -> None:
        if self._instances.get(wanted) is instance:
            del self._instances[wanted]

    def _stop(self, wanted: tuple[Path, int], instance: _Instance) -> None:
        if self._instances.get(wanted) is instance:
            self._forget(wanted, instance)
            instance.task.cancel()

    def stop_unused(self) -> None:
        for wanted, instance in list(self._instances.items()):
            if not instance.users:
                self._stop(wanted, instance)

    async def close(self) -> None:
        for wanted, instance in list(self._instances.items()):
            self._stop(wanted, instance)
        await self._tasks.wait()
