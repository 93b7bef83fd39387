"""For a command that only the tray app can carry out."""

import time
from contextlib import closing
from pathlib import Path
from typing import Any

from assistant.base.errors import Unavailable
from assistant.native import local_socket

START_SECONDS = 30
POLL_SECONDS = 0.05  # another process tells nobody when it has started or ended


def ask(home: Path, command: str, **arguments: Any) -> dict[str, Any] | None:
    """Returns the tray app's reply, however long its work takes, or None if it does not run."""
    channel = local_socket.connect(home)
    if channel is None:
        return None
    with closing(channel):
        channel.send({"command": command, **arguments})
        while not channel.has_reply(POLL_SECONDS):  # in short waits, so that Ctrl+C is heard
            pass
        return channel.reply()


def ask_after_starting(home: Path, command: str, **arguments: Any) -> dict[str, Any]:
    """Returns the tray app's reply. It is started first if it does not run."""
    if (reply := ask(home, command, **arguments)) is not None:
        return reply
    _start_in_background()
    deadline = time.monotonic() + START_SECONDS
    while (reply := ask(home, command, **arguments)) is None:
        if time.monotonic() > deadline:
            raise Unavailable("The tray app did not start. Run `assistant` to see why.")
        time.sleep(POLL_SECONDS)
    return reply


def _start_in_background() -> None:
    import subprocess

    from assistant.base.child import NO_WINDOW, own_command
    from assistant.native.desktop import require_windows

    require_windows()
    # A session of its own, or on Windows a console, so that it outlives the terminal.
    subprocess.Popen(
        [*own_command(), "--background"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=NO_WINDOW,
    )
