"""A command runs a core of its own on the same database, and keeps the tray app in step."""

import asyncio
import contextlib
import functools
import signal
import sys
from argparse import Namespace
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path

from assistant.app import FEATURES
from assistant.base.errors import AssistantError, Unavailable, WorkerError
from assistant.base.events import Changed, Topic
from assistant.base.paths import Paths
from assistant.base.tasks import Tasks
from assistant.core.core import Core
from assistant.inference.llama import LOAD_SECONDS, Access, ModelServer
from assistant.native import local_socket
from assistant.terminal import output

SETTINGS_POLL_SECONDS = 0.1


class BorrowedModel:
    """Uses the tray app's embedded model when the app runs, so that a model is never loaded twice."""

    def __init__(self, home: Path, own: ModelServer) -> None:
        self._home, self._own = home, own

    @asynccontextmanager
    async def use(self, model: Path, context_tokens: int) -> AsyncIterator[Access]:
        if (channel := local_socket.connect(self._home)) is None:
            async with self._own.use(model, context_tokens) as access:
                yield access
            return
        with closing(channel):
            channel.send({"command": "use_model", "file": str(model), "context_tokens": context_tokens})
            try:
                async with asyncio.timeout(LOAD_SECONDS):
                    while not await asyncio.to_thread(channel.has_reply, 0.1):  # in steps, for Ctrl+C
                        pass
                lent = channel.reply()
            except (Unavailable, TimeoutError) as cause:
                raise WorkerError(str(cause) or "The tray app did not load the model in time.") from cause
            yield Access(lent["base_url"], lent["key"])

    def stop_unused(self) -> None:
        self._own.stop_unused()

    async def close(self) -> None:
        await self._own.close()


def with_core(
    command: Callable[[Core, Namespace], Awaitable[int | None]],
) -> Callable[[Namespace], int | None]:
    async def run(arguments: Namespace) -> int | None:
        paths = Paths.from_environment()
        core = Core(paths, FEATURES, share=functools.partial(BorrowedModel, paths.home))
        telling, watching = Tasks(), Tasks()

        def pass_on(event: object) -> None:
            if isinstance(event, Changed):
                telling.start(asyncio.to_thread(_tell_tray_app, paths.home, event.topic))

        core.events.subscribe(pass_on)
        _stop_on_termination()
        try:
            async with core.running():
                core.errors.catch_uncaught()
                for note in core.upgrade_notes:
                    output.note(note)
                watching.start(_follow_settings(core))
                try:
                    return await command(core, arguments)
                except (AssistantError, BrokenPipeError):
                    raise
                except Exception as error:
                    core.errors.report(error, "Command")
                    raise AssistantError(f"Something went wrong ({error!r}). See {paths.log}.") from error
                finally:
                    await watching.cancel()
        finally:
            await telling.wait()

    def start(arguments: Namespace) -> int | None:
        try:
            return asyncio.run(run(arguments))
        except asyncio.CancelledError:
            raise AssistantError("Stopped.") from None

    return start


def _stop_on_termination() -> None:
    """SIGTERM ends a command as Ctrl+C does: what has arrived is saved."""
    if sys.platform != "win32" and (task := asyncio.current_task()):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)


async def _follow_settings(core: Core) -> None:
    """Privacy mode must also stop a command that is already running."""
    while True:
        await asyncio.sleep(SETTINGS_POLL_SECONDS)
        await core.settings.load()


def _tell_tray_app(home: Path, topic: Topic) -> None:
    with contextlib.suppress(Unavailable):  # the change is stored either way
        local_socket.request(home, "changed", topic=topic)
