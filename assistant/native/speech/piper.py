"""A Piper voice. Piper is under the GPL, so it is a program that the user installs, and never imported."""

import os
import shutil
import sys
from collections.abc import AsyncIterator
from pathlib import Path

from assistant.base.child import Child
from assistant.base.errors import Unavailable, WorkerError
from assistant.native.programs import environment

# Linux distributions give the name to a program for mice, which they install here.
_SYSTEM_FOLDERS = (Path("/usr/bin"), Path("/bin"))


def find_piper() -> str:
    """Returns the path of the program, or raises Unavailable with the way to install it."""
    folders = (str(Path(sys.executable).parent), str(Path.home() / ".local" / "bin"), *os.get_exec_path())
    for folder in folders:
        program = shutil.which("piper", path=folder)
        if program and Path(program).parent not in _SYSTEM_FOLDERS:
            return program
    raise Unavailable("This voice needs Piper, a separate program. Install it with: pipx install piper-tts")


async def speak_with_piper(pieces: AsyncIterator[str], model: Path) -> None:
    """Speaks the pieces as they come, and loads the voice meanwhile. Cancel it to stop in mid-word."""
    job = {"program": find_piper(), "model": str(model), "environment": environment()}
    child = await Child.start("assistant.native.speech.piper_child")
    try:
        child.send(job)
        async for piece in pieces:
            child.send({"text": piece})
        child.send({})
        await child.receive()
    except WorkerError as cause:
        raise Unavailable(f"The Piper voice failed: {cause}") from cause
    finally:
        await child.stop()
