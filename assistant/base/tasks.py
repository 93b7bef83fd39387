"""Keeping track of asyncio tasks."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from assistant.base.events import report_later

T = TypeVar("T")


class Tasks:
    """Background work that is kept alive, reports its failures, and ends with its owner."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            report_later(error)

    async def wait(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def cancel(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self.wait()


async def finish(task: asyncio.Future[T]) -> T:
    """Wait for a task even when cancelled meanwhile; the cancellation is raised afterwards."""
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        await asyncio.wait([task])
        raise
