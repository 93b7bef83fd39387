"""Commands about the tray app itself. While it runs, they load neither Qt nor the database."""

import contextlib
import gc
import time
from argparse import Namespace

from assistant.base.errors import Unavailable
from assistant.base.paths import Paths
from assistant.core.extension.terminal import Commands
from assistant.native import local_socket
from assistant.terminal import output
from assistant.terminal.tray_app import POLL_SECONDS, START_SECONDS, ask_after_starting

NAMES = ("trigger", "status", "quit")
QUIT_SECONDS = 15


def declare(commands: Commands) -> None:
    parser = commands.add("trigger", trigger, "do what a hotkey does")
    parser.add_argument("action", metavar="ACTION", help="a name from `hotkeys list`")
    parser.add_argument("--release", action="store_true", help="let go of a key that is held to talk")
    commands.add("status", status, "say whether the tray app runs")
    commands.add("quit", quit_app, "quit the tray app")


def start(arguments: Namespace) -> int:
    """Becomes the profile's tray app, or shows the window of the one that runs."""
    paths = Paths.from_environment()
    greeting = {"command": "trigger", "action": "OPEN_WINDOW"}
    if arguments.background:
        greeting = {"command": "status"}
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        if local_socket.request(paths.home, **greeting) is not None:
            return 0
        gc.disable()  # until the app is up: its imports make much to walk through, and no garbage
        from assistant.app import run_tray_app

        exit_status = run_tray_app(paths, background=arguments.background)
        if exit_status is not None:
            return exit_status
        time.sleep(POLL_SECONDS)  # the other one is still starting, or quitting
    raise Unavailable(
        "Another Assistant holds this profile but does not answer. End its process, then try again."
    )


def status(arguments: Namespace) -> None:
    if reply := local_socket.request(Paths.from_environment().home, "status"):
        pid = reply["pid"]
        is_private = reply["privacy_mode"]
    else:
        from assistant.cli.headless import stored_privacy_mode

        pid = None
        is_private = stored_privacy_mode()
    text = f"Running, as process {pid}." if pid else "Not running."
    record = {"running": pid is not None, "pid": pid, "privacy_mode": is_private}
    output.result(arguments, record, f"{text} Privacy mode is {'on' if is_private else 'off'}.")


def quit_app(arguments: Namespace) -> None:
    """Returns once the tray app's process has ended."""
    import psutil

    reply = local_socket.request(Paths.from_environment().home, "quit")
    if reply is None:
        output.note("The tray app is not running.")
        return
    deadline = time.monotonic() + QUIT_SECONDS
    with contextlib.suppress(psutil.NoSuchProcess):
        process = psutil.Process(reply["pid"])
        while process.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                raise Unavailable(f"The tray app (process {process.pid}) has not quit yet.")
            time.sleep(POLL_SECONDS)


def trigger(arguments: Namespace) -> None:
    """Sets an action off in the tray app. One that needs a window starts the app if need be."""
    home = Paths.from_environment().home
    if arguments.release:
        local_socket.request(home, "release", action=arguments.action)
        return
    if local_socket.request(home, "trigger", action=arguments.action) is not None:
        return
    from assistant.cli.headless import run_without_window

    if run_without_window(arguments.action):
        return
    ask_after_starting(home, "trigger", action=arguments.action)
