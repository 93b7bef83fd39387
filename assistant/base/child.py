"""Child processes that exchange JSON lines with their parent, and die with it.

The parent starts one with `Child.start(module)`; there, the module's `main(parent)` runs.
"""

import asyncio
import contextlib
import json
import os
import signal
import subprocess
import sys
from collections import deque
from typing import Self

from assistant.base.errors import WorkerError
from assistant.base.parent import FAILED, Message, kill_descendants
from assistant.base.text import one_line

CHILD_FLAG = "--child"
MAX_MESSAGE_BYTES = 64_000_000
MAX_PLAIN_STATUS = 255  # above it are the codes of Windows's crashes, which are looked up in hexadecimal
NO_WINDOW: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # on Windows: a hidden console of its own


def own_command() -> list[str]:
    """The command that starts this program, from any folder."""
    if getattr(sys, "frozen", False):
        return [sys.executable]
    return [sys.executable, "-P", "-m", "assistant"]


def kill(process: asyncio.subprocess.Process) -> None:
    """Kills the process. `Process.kill` would reap one that has just exited, and asyncio then warn."""
    with contextlib.suppress(ProcessLookupError):
        if sys.platform == "win32":
            process.kill()
        elif process.returncode is None:
            os.kill(process.pid, signal.SIGKILL)


def cause_of_end(status: int, last_words: str) -> str:
    """A child that fails by itself says why. What a crashed one printed last may be beside the point."""
    if status < 0:
        return f"it was ended by signal {-status}"
    if status == FAILED and last_words:
        return last_words
    code = f"0x{status:X}" if status > MAX_PLAIN_STATUS else str(status)
    ending = f"it exited with status {code}"
    return f"{ending}, after saying: {last_words}" if last_words else ending


class Child:
    """The parent's end of the conversation with one child process."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout and process.stderr
        self._process = process
        self._input = process.stdin
        self._output = process.stdout
        self._last_words: deque[bytes] = deque(maxlen=4)
        self._draining = asyncio.create_task(self._drain(process.stderr))

    @classmethod
    async def start(cls, module: str) -> Self:
        pipe = subprocess.PIPE
        command = [*own_command(), CHILD_FLAG, module]
        # In a session of its own, Ctrl+C reaches only the parent, which ends the child in order.
        process = await asyncio.create_subprocess_exec(
            *command,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            start_new_session=True,
            creationflags=NO_WINDOW,
            limit=MAX_MESSAGE_BYTES,
        )
        return cls(process)

    async def _drain(self, errors: asyncio.StreamReader) -> None:
        while block := await errors.read(4096):
            self._last_words.append(block)

    @property
    def has_ended(self) -> bool:
        return self._process.returncode is not None

    def send(self, message: Message) -> None:
        self._input.write(json.dumps(message).encode() + b"\n")

    async def receive(self) -> Message:
        """The next message. Raises WorkerError, with the cause, once the child has ended."""
        line = await self._output.readline()
        if line.endswith(b"\n"):
            message: Message = json.loads(line)
            return message
        status = await self._process.wait()
        await asyncio.shield(self._draining)
        lines = b"".join(self._last_words).decode(errors="replace").strip().splitlines()
        raise WorkerError(cause_of_end(status, one_line(lines[-1], 200) if lines else ""))

    async def stop(self) -> None:
        """Kills the child and all that it has started, and waits until it is gone."""
        if not self.has_ended:
            kill_descendants(self._process.pid)
        kill(self._process)
        self._input.close()
        await self._process.wait()
        await self._draining
