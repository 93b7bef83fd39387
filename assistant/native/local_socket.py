"""The socket (a named pipe on Windows) on which a profile's tray app listens.

Only the owner can open it, and a client must also prove that it can read the profile's `instance.json`.
Messages are JSON; nothing is unpickled.
"""

import contextlib
import json
import os
import secrets
import sys
import threading
from collections.abc import Callable
from multiprocessing import AuthenticationError, connection
from pathlib import Path
from typing import Any

from assistant.base.errors import Unavailable
from assistant.base.paths import make_private_file

Message = dict[str, Any]
MAX_MESSAGE_BYTES = 1 << 20
MAX_SOCKET_PATH = 100
REPLY_SECONDS = 10.0
WAITING_CLIENTS = 32
_NO_ANSWER = "The tray app is running but does not answer. End its process, then start it again."


class Channel:
    """One open connection, from either side."""

    def __init__(self, link: Any) -> None:
        self._link = link

    def send(self, message: Message) -> None:
        self._link.send_bytes(json.dumps(message).encode())

    def receive(self, timeout: float | None = None) -> Message | None:
        """Waits for the next message. Returns None once the other side has hung up."""
        try:
            if not self._link.poll(timeout):
                raise Unavailable(_NO_ANSWER)
            message: Message = json.loads(self._link.recv_bytes(MAX_MESSAGE_BYTES))
        except (EOFError, OSError):
            return None
        return message

    def has_reply(self, timeout: float) -> bool:
        """Waits up to `timeout` seconds for something that `reply` can read."""
        try:
            return bool(self._link.poll(timeout))
        except BrokenPipeError:  # how a named pipe tells of a hang-up, which `reply` then reports
            return True

    def reply(self) -> Message:
        """Returns the tray app's reply, or raises Unavailable with its error or if none comes."""
        reply = self.receive(REPLY_SECONDS)
        if reply is None:
            raise Unavailable("The tray app quit before it answered.")
        if "error" in reply:
            raise Unavailable(reply["error"])
        return reply

    def close(self) -> None:
        self._link.close()


def connect(home: Path) -> Channel | None:
    """Opens a channel to the profile's tray app. Returns None if that is not running."""
    try:
        instance = json.loads((home / "instance.json").read_bytes())
        link = connection.Client(instance["address"])
    except (OSError, ValueError):
        return None
    try:
        if not link.poll(REPLY_SECONDS):
            raise Unavailable(_NO_ANSWER)
        connection.answer_challenge(link, instance["key"].encode())
        connection.deliver_challenge(link, instance["key"].encode())
    except (OSError, EOFError, AuthenticationError):
        link.close()
        return None
    return Channel(link)


def request(home: Path, command: str, **arguments: Any) -> Message | None:
    """Sends the tray app one command, and returns its reply, or None if it is not running."""
    channel = connect(home)
    if channel is None:
        return None
    with contextlib.closing(channel):
        channel.send({"command": command, **arguments})
        return channel.reply()


class Listener:
    """Calls `serve` on a thread of its own for each client. The caller holds the instance lock."""

    def __init__(self, home: Path, serve: Callable[[Channel], None]) -> None:
        self._serve = serve
        self._key = secrets.token_hex(32)
        self._instance_file = home / "instance.json"
        self._closed = False
        address = _free_address(home)
        self._listener = connection.Listener(address, backlog=WAITING_CLIENTS)
        if sys.platform != "win32":
            Path(address).chmod(0o600)
        make_private_file(self._instance_file)
        self._instance_file.write_text(json.dumps({"address": address, "key": self._key}))
        threading.Thread(target=self._accept, name="socket", daemon=True).start()

    def _accept(self) -> None:
        while not self._closed:
            with contextlib.suppress(OSError):
                link = self._listener.accept()
                threading.Thread(target=self._attend, args=(link,), name="client", daemon=True).start()

    def _attend(self, link: Any) -> None:
        # The challenge runs here, not in accept(), so that a silent client holds up nobody else.
        with link, contextlib.suppress(OSError, EOFError, AuthenticationError):
            connection.deliver_challenge(link, self._key.encode())
            connection.answer_challenge(link, self._key.encode())
            self._serve(Channel(link))

    def close(self) -> None:
        self._closed = True
        with contextlib.suppress(PermissionError):  # on Windows, while a client reads it
            self._instance_file.unlink(missing_ok=True)
        self._listener.close()


def _free_address(home: Path) -> str:
    """Chooses where to listen: in the profile, unless that path is too long for a socket."""
    name = f"assistant-{secrets.token_hex(8)}"
    if sys.platform == "win32":
        return rf"\\.\pipe\{name}"
    socket = home / "assistant.sock"
    if len(os.fsencode(socket)) > MAX_SOCKET_PATH:
        folder = os.environ.get("XDG_RUNTIME_DIR") or "/tmp"
        return f"{folder}/{name}.sock"
    socket.unlink(missing_ok=True)
    return str(socket)
