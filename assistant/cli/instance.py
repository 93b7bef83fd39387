"""Commands about the tray app itself. While it runs, they load neither Qt nor the database."""

import contextlib
import gc
import subprocess
import time
from argparse import Namespace
from typing import TYPE_CHECKING

from assistant.base.errors import Unavailable
from assistant.base.paths import Paths
from assistant.native import local_socket
from assistant.terminal import output

if TYPE_CHECKING:
    from assistant.core.core import Core

START_SECONDS = 30
QUIT_SECONDS = 15


def start(arguments: Namespace) -> int:
    """Become the profile's tray app, or show the window of the one that runs."""
    paths = Paths.from_environment()
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        greeting = (
            {"command": "status"} if arguments.background else {"command": "trigger", "action": "OPEN_WINDOW"}
        )
        if local_socket.request(paths.home, **greeting) is not None:
            return 0
        gc.disable()  # until the app is up: its imports make much to walk through, and no garbage
        from assistant.app import run_tray_app

        if (status := run_tray_app(paths, background=arguments.background)) is not None:
            return status
        time.sleep(0.1)  # the other one is still starting, or quitting
    raise Unavailable(
        "Another Assistant holds this profile but does not answer. End its process, then try again."
    )


def status(arguments: Namespace) -> None:
    def report(pid: int | None, privacy_mode: bool) -> None:
        text = f"Running, as process {pid}." if pid else "Not running."
        record = {"running": pid is not None, "pid": pid, "privacy_mode": privacy_mode}
        output.result(arguments, record, f"{text} Privacy mode is {'on' if privacy_mode else 'off'}.")

    async def from_database(core: "Core", _: Namespace) -> None:
        report(None, core.privacy.is_on)

    if reply := local_socket.request(Paths.from_environment().home, "status"):
        report(reply["pid"], reply["privacy_mode"])
    else:
        from assistant.cli.headless import with_core

        with_core(from_database)(arguments)


def quit_app(arguments: Namespace) -> None:
    import psutil

    if (reply := local_socket.request(Paths.from_environment().home, "quit")) is None:
        output.note("The tray app is not running.")
        return
    deadline = time.monotonic() + QUIT_SECONDS
    with contextlib.suppress(psutil.NoSuchProcess):
        process = psutil.Process(reply["pid"])
        while process.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                raise Unavailable(f"The tray app (process {process.pid}) has not quit yet.")
            time.sleep(0.02)


def trigger(arguments: Namespace) -> None:
    command = "release" if getattr(arguments, "release", False) else "trigger"
    from_app = local_socket.request(Paths.from_environment().home, command, action=arguments.action)
    if from_app is None and command == "trigger":
        from assistant.cli.headless import with_core

        with_core(_trigger_without_app)(arguments)


async def _trigger_without_app(core: "Core", arguments: Namespace) -> None:
    import asyncio

    from assistant.base.child import NO_WINDOW, own_command
    from assistant.base.values import Trigger
    from assistant.native.desktop import require_windows

    action = core.actions.find(arguments.action)
    if not action.needs_window:
        await action.run(Trigger.COMMAND_LINE)
        return
    require_windows()
    quiet = subprocess.DEVNULL
    # A session of its own, or on Windows a console, so that it outlives the terminal.
    subprocess.Popen(
        [*own_command(), "--background"],
        stdin=quiet,
        stdout=quiet,
        stderr=quiet,
        start_new_session=True,
        creationflags=NO_WINDOW,
    )
    deadline = time.monotonic() + START_SECONDS
    while local_socket.request(core.paths.home, "trigger", action=action.name) is None:
        if time.monotonic() > deadline:
            raise Unavailable("The tray app did not start. Run `assistant` to see why.")
        await asyncio.sleep(0.05)
