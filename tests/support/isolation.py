"""Keeping the tests, and all that they start, from real services."""

import os
import socket
import socketserver
import sys
import tempfile
import threading
from pathlib import Path

from tests.support.guard import sitecustomize

PROXIES = (
    "http_proxy",
    "https_proxy",
    "all_proxy",
    "no_proxy",
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "ALL_PROXY",
    "NO_PROXY",
)
_BEFORE = {name: os.environ.get(name) for name in (*PROXIES, "PYTHONPATH", "HF_ENDPOINT")}
_closed_hub = socket.socket()


class _Trap(socketserver.StreamRequestHandler):
    """The proxy of programs that the Python guard cannot enter, such as the bundle. It leads nowhere."""

    def handle(self):
        with Path(os.environ[sitecustomize.ATTEMPTS]).open("ab") as attempts:
            attempts.write(self.rfile.readline(500))


def isolate(folder):
    """Makes this process and its children refuse other hosts, and note each attempt in `folder`."""
    os.environ[sitecustomize.ATTEMPTS] = tempfile.mkstemp(dir=folder)[1]
    guard = str(Path(sitecustomize.__file__).parent)
    earlier_path = _BEFORE["PYTHONPATH"]
    os.environ["PYTHONPATH"] = guard + os.pathsep + earlier_path if earlier_path else guard
    sys.addaudithook(sitecustomize.refuse_real_services)
    trap = socketserver.TCPServer(("127.0.0.1", 0), _Trap)
    threading.Thread(target=trap.serve_forever, daemon=True).start()
    for name in PROXIES:
        os.environ.pop(name, None)
    os.environ["ALL_PROXY"] = f"http://127.0.0.1:{trap.server_address[1]}"
    os.environ["NO_PROXY"] = "localhost,127.0.0.1"
    # A profile fetches a small model that it lacks by itself. Here, that finds no hub.
    _closed_hub.bind(("127.0.0.1", 0))
    os.environ["HF_ENDPOINT"] = f"http://127.0.0.1:{_closed_hub.getsockname()[1]}"


def take_attempts():
    """The addresses that were refused since the last call."""
    file = Path(os.environ[sitecustomize.ATTEMPTS])
    attempts = file.read_text().splitlines()
    file.write_text("")
    return [attempt.strip() for attempt in attempts]


def for_installing():
    """The environment for fetching a model or a package, which is all that may leave this machine."""
    return {name: value for name, value in (os.environ | _BEFORE).items() if value is not None}
