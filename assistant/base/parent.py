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
FAILED = 1  # the status of a child that has said why it ends


def kill_descendants(pid: int) -> None:
    import psutil

    with contextlib.suppress(psutil.Error, OSError):
        for process in psutil.Process(pid).children(recursive=True):
            with contextlib.suppress(psutil.Error, OSError):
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
    """Names an unexpected error by its kind and place. Its own text could quote the user."""
    import traceback

    text = type(error).__name__
    if frames := traceback.extract_tb(error.__traceback__):
        text += f" in {os.path.basename(frames[-1].filename)}, line {frames[-1].lineno}"  # noqa: PTH119
    if isinstance(error, OSError) and error.errno:
        text += f": {os.strerror(error.errno)}"
    return text


def _say_last_words(error: BaseException) -> None:
    """Tells the parent why the child ends. As bytes, since Windows would write in its code page."""
    from assistant.base.errors import AssistantError

    is_explained = isinstance(error, AssistantError) and str(error)
    words = str(error) if is_explained else without_text(error)
    os.write(2, f"\n{words}\n".encode(errors="replace"))


def run_child(module: str) -> None:
    """Makes this process the child that runs the module's `main`. It never returns."""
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
        os._exit(FAILED)
    os._exit(0)
