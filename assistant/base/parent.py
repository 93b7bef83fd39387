"""The child's side of `child.py`. It imports little: a microphone's process must start in a moment."""

import contextlib
import importlib
import json
import os
import queue
import threading
from typing import Any

from assistant.base.imports import first_imports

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


def without_text(error: BaseException) -> str:
    """An unexpected error by its kind and place. Its own text could quote the user."""
    import traceback

    frames = traceback.extract_tb(error.__traceback__)[-1:]
    place = "".join(f" in {os.path.basename(it.filename)}, line {it.lineno}" for it in frames)  # noqa: PTH119
    cause = f": {os.strerror(error.errno)}" if isinstance(error, OSError) and error.errno else ""
    return f"{type(error).__name__}{place}{cause}"


def _say_last_words(error: BaseException) -> None:
    """The parent stores them. As bytes, since Windows would write them in its code page."""
    from assistant.base.errors import AssistantError

    words = (isinstance(error, AssistantError) and str(error)) or without_text(error)
    os.write(2, f"\n{words}\n".encode(errors="replace"))


def run_child(module: str) -> None:
    # Read when OpenMP loads. By default its threads spin for milliseconds while they wait for each other,
    # which all but stops a model as soon as another program needs a core.
    os.environ.setdefault("GOMP_SPINCOUNT", "1000")
    threading.excepthook = lambda caught: _say_last_words(caught.exc_value or caught.exc_type())
    parent = Parent()
    try:
        with first_imports():
            child = importlib.import_module(module)
        child.main(parent)
    except Exception as error:
        _say_last_words(error)
        os._exit(1)
    os._exit(0)
