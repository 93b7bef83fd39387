"""Locks that hold between processes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from filelock import FileLock, Timeout

POLL_SECONDS = 0.2  # a file lock gives no event when it is freed


@asynccontextmanager
async def holding(file: Path) -> AsyncIterator[None]:
    """Waits for a lock against other tasks and processes. The system frees that of one that dies."""
    lock = FileLock(file, mode=0o600)
    while not lock.is_locked:
        try:
            lock.acquire(blocking=False)
        except Timeout:
            await asyncio.sleep(POLL_SECONDS)
    try:
        yield
    finally:
        lock.release()
