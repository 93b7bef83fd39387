"""Pasting into another application, with wl-clipboard and wtype. The clipboard is only borrowed."""

import asyncio
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from assistant.native.programs import environment, output_of

PATIENCE_SECONDS, RETURN_AFTER_SECONDS = 3, 0.5
TEXT = "text/plain;charset=utf-8"


def offered(*options: str, seconds: float = PATIENCE_SECONDS) -> bytes:
    with suppress(OSError, subprocess.SubprocessError):
        command = ["wl-paste", "--no-newline", *options]
        return subprocess.run(
            command, capture_output=True, timeout=seconds, check=True, env=environment()
        ).stdout
    return b""


def press(*keys: str, modifiers: tuple[str, ...] = ()) -> None:
    held = [part for each in modifiers for part in ("-M", each)]
    # The pause lets the application take in the keyboard that wtype has just added.
    command = ["wtype", "-s", "40", *held, *(part for each in keys for part in ("-k", each))]
    subprocess.run(command, capture_output=True, timeout=60, check=False, env=environment())


@asynccontextmanager
async def _borrowed() -> AsyncIterator[None]:
    """One kind of what it held comes back. A password does not, since it would lose its mark."""
    kinds = (await asyncio.to_thread(offered, "--list-types")).decode(errors="replace").splitlines()
    kind = next((each for each in (TEXT, "text/plain", "image/png", *kinds) if each in kinds), "")
    is_kept = kind and "x-kde-passwordManagerHint" not in kinds
    before = await asyncio.to_thread(offered, "--type", kind) if is_kept else b""
    try:
        yield
    finally:
        await output_of("wl-copy", *(("--type", kind) if before else ("--clear",)), stdin=before)


async def paste(text: str, *, in_terminal: bool) -> None:
    """Whether the application took it cannot be seen."""
    async with _borrowed():
        await output_of("wl-copy", "--type", TEXT, stdin=text.encode())
        await asyncio.to_thread(press, "v", modifiers=("ctrl", "shift") if in_terminal else ("ctrl",))
        await asyncio.sleep(RETURN_AFTER_SECONDS)


async def copied() -> str:
    async with _borrowed():
        await output_of("wl-copy", "--clear", stdin=b"")
        await asyncio.to_thread(press, "Insert", modifiers=("ctrl",))  # Ctrl+C can be an interrupt
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not (found := await asyncio.to_thread(offered, "--type", "text")):
                    await asyncio.sleep(0.02)
                return found.decode(errors="replace")
    return ""
