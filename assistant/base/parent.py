"""The child's side of `child.py`. It imports little: a microphone's process must start in a moment."""

import contextlib
import importlib
import json
import os
import queue
import sys
import threading
from typing import Any

Message = dict[str, Any]


def kill_descendants(pid: int) -> None:
    import psutil

    with contextlib.suppress(psutil.Error):
        for process in psutil.Process(pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                process.kill()


class Parent:
    """The child's end of the conversation."""

    def __init__(self) -> None:
        # Private copies, so that a library that prints or probes standard input disturbs nothing.
        self._input = os.fdopen(os.dup(0), "rb")
        self._output = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._inbox: queue.SimpleQueue[Message] = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        try:
            for line in self._input:
                self._inbox.put(json.loads(line))
            kill_descendants(os.getpid())
        finally:
            os._exit(0)  # the pipe closes however the parent ends, even by SIGKILL

    def receive(self) -> Message:
        return self._inbox.get()

    def send(self, message: Message) -> None:
        self._output.write(json.dumps(message).encode() + b"\n")
        self._output.flush()


def run_child(module: str) -> None:
    parent = Parent()
    try:
        importlib.import_module(module).main(parent)
    except Exception as error:
        print(error or type(error).__name__, file=sys.stderr, flush=True)
        os._exit(1)
    os._exit(0)
