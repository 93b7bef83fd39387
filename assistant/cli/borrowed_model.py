"""A command's way to the model that the tray app has loaded."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from assistant.base.errors import Unavailable, WorkerError
from assistant.inference.llama import LOAD_SECONDS, Access, ModelServer
from assistant.native import local_socket

REPLY_POLL_SECONDS = 0.1


class BorrowedModel:
    """Uses the tray app's embedded model when the app runs, so that a model is never loaded twice."""

    def __init__(self, home: Path, own: ModelServer) -> None:
        self._home = home
        self._own = own

    @asynccontextmanager
    async def use(self, model: Path, context_tokens: int) -> AsyncIterator[Access]:
        channel = local_socket.connect(self._home)
        if channel is None:
            async with self._own.use(model, context_tokens) as access:
                yield access
            return
        with closing(channel):
            channel.send({"command": "use_model", "file": str(model), "context_tokens": context_tokens})
            try:
                async with asyncio.timeout(LOAD_SECONDS):
                    # In short waits, so that Ctrl+C is heard.
                    while not await asyncio.to_thread(channel.has_reply, REPLY_POLL_SECONDS):
                        pass
                lent = channel.reply()
            except (Unavailable, TimeoutError) as cause:
                raise WorkerError(str(cause) or "The tray app did not load the model in time.") from cause
            yield Access(lent["base_url"], lent["key"])

    def stop_unused(self) -> None:
        self._own.stop_unused()

    async def close(self) -> None:
        await self._own.close()
