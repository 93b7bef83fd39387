"""A command runs a core of its own on the same database, and keeps the tray app in step."""

import asyncio
import inspect
import signal
import sys
from argparse import Namespace
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from functools import partial
from typing import Any, TypeVar

from assistant.app import FEATURES
from assistant.base.errors import AssistantError, Unavailable
from assistant.base.events import Changed, Topic
from assistant.base.paths import Paths
from assistant.base.tasks import Tasks
from assistant.base.values import Trigger
from assistant.cli.borrowed_model import BorrowedModel
from assistant.core.core import Core
from assistant.core.data.tasks import do_data_task
from assistant.native import local_socket
from assistant.terminal import output
from assistant.terminal.tray_app import ask

T = TypeVar("T")
SETTINGS_POLL_SECONDS = 0.1


class CommandSession:
    """A core for one command. It is built at once, and opens the profile only in `run`, which works once."""

    def __init__(self) -> None:
        self._runner = asyncio.Runner()
        self.core = self._runner.run(_new_core())
        self._telling = Tasks()

    def run_command(self, arguments: Namespace) -> int | None:
        """Runs the handler that the arguments name, and returns its exit status."""
        handler = partial(arguments.run, arguments)
        status: int | None = self.run(handler) if inspect.iscoroutinefunction(arguments.run) else handler()
        return status

    def run(self, work: Callable[[], Awaitable[T]]) -> T:
        """Opens the profile, does the work, and closes the profile."""
        try:
            return self._runner.run(self._while_open(work))
        except asyncio.CancelledError:
            raise AssistantError("Stopped.") from None

    def close(self) -> None:
        self._runner.close()

    async def _while_open(self, work: Callable[[], Awaitable[T]]) -> T:
        self.core.events.subscribe(self._pass_on)
        _stop_on_termination()
        try:
            async with self.core.running():
                self.core.errors.catch_uncaught()
                for note in self.core.upgrade_notes:
                    output.note(note)
                return await self._do(work)
        finally:
            await self._telling.wait()

    async def _do(self, work: Callable[[], Awaitable[T]]) -> T:
        watching = Tasks()
        watching.start(self._follow_settings())
        try:
            return await work()
        except (AssistantError, BrokenPipeError):
            raise
        except Exception as error:
            self.core.errors.report(error, "Command")
            raise AssistantError(f"Something went wrong ({error!r}). See {self.core.paths.log}.") from error
        finally:
            await watching.cancel()

    async def _follow_settings(self) -> None:
        """Privacy mode must also stop a command that is already running, and nobody tells a command."""
        while True:
            await asyncio.sleep(SETTINGS_POLL_SECONDS)
            await self.core.settings.load()

    def _pass_on(self, event: object) -> None:
        if isinstance(event, Changed):
            self._telling.start(asyncio.to_thread(self._tell_tray_app, event.topic))

    def _tell_tray_app(self, topic: Topic) -> None:
        with suppress(Unavailable):  # the change is stored either way
            local_socket.request(self.core.paths.home, "changed", topic=topic)


async def _new_core() -> Core:
    paths = Paths.from_environment()
    return Core(paths, FEATURES, share=partial(BorrowedModel, paths.home))


def _stop_on_termination() -> None:
    """SIGTERM ends a command as Ctrl+C does: what has arrived is saved."""
    if sys.platform != "win32" and (task := asyncio.current_task()):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)


def in_holding_process(task: str, **arguments: Any) -> dict[str, Any]:
    """Has the tray app do a data task if it runs, and does it here if not.

    The file cannot be replaced while a second process has it open, so the caller must not have it open.
    """
    reply = ask(Paths.from_environment().home, "data", task=task, arguments=arguments)
    if reply is not None:
        return reply
    with closing(CommandSession()) as session:
        return session.run(partial(do_data_task, session.core.data, task, arguments))


def stored_privacy_mode() -> bool:
    """Whether privacy mode is on, for when no tray app can be asked."""
    with closing(CommandSession()) as session:

        async def read() -> bool:
            return session.core.privacy.is_on

        return session.run(read)


def run_without_window(action_name: str) -> bool:
    """Runs an action here, if it needs no window. Returns whether it did."""
    with closing(CommandSession()) as session:

        async def run() -> bool:
            action = session.core.actions.find(action_name)
            if action.needs_window:
                return False
            await action.run(Trigger.COMMAND_LINE)
            return True

        return session.run(run)
