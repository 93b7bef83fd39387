"""Pasting into another application, with wl-clipboard and wtype. The clipboard is only borrowed."""

import asyncio
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from assistant.native.programs import environment, output_of

PATIENCE_SECONDS = 3
TYPING_SECONDS = 60
# Nothing tells when an application has fetched what was pasted, so the clipboard is left to it this long.
RETURN_AFTER_SECONDS = 0.5
# wl-paste does not wait for the clipboard to be filled, so it is asked again and again.
COPY_POLL_SECONDS = 0.02
# Nothing tells when the application has taken in the keyboard that wtype has just added.
NEW_KEYBOARD_MS = 40
TEXT = "text/plain;charset=utf-8"
_PREFERRED_TYPES = (TEXT, "text/plain", "image/png")
_PASSWORD_MARK = "x-kde-passwordManagerHint"


def offered(*options: str, seconds: float = PATIENCE_SECONDS) -> bytes:
    """Returns what wl-paste prints with these options, or nothing if it fails. It blocks."""
    command = ["wl-paste", "--no-newline", *options]
    try:
        done = subprocess.run(command, capture_output=True, timeout=seconds, check=True, env=environment())
    except (OSError, subprocess.SubprocessError):
        return b""
    return done.stdout


def press(*keys: str, modifiers: tuple[str, ...] = ()) -> None:
    """Presses the keys in turn while the modifiers are held, all by wtype's names. It blocks."""
    command = ["wtype", "-s", str(NEW_KEYBOARD_MS)]
    for modifier in modifiers:
        command += ["-M", modifier]
    for key in keys:
        command += ["-k", key]
    subprocess.run(command, capture_output=True, timeout=TYPING_SECONDS, check=False, env=environment())


def _type_to_keep(types: list[str]) -> str | None:
    """Chooses the one form in which the clipboard's content is put back.

    A password is not put back, since it would lose its mark.
    """
    if not types or _PASSWORD_MARK in types:
        return None
    return next((preferred for preferred in _PREFERRED_TYPES if preferred in types), types[0])


@asynccontextmanager
async def _clipboard_borrowed() -> AsyncIterator[None]:
    listing = await asyncio.to_thread(offered, "--list-types")
    kept_type = _type_to_keep(listing.decode(errors="replace").splitlines())
    kept = await asyncio.to_thread(offered, "--type", kept_type) if kept_type else b""
    try:
        yield
    finally:
        if kept_type and kept:
            await output_of("wl-copy", "--type", kept_type, stdin=kept)
        else:
            await _clear_clipboard()


async def _clear_clipboard() -> None:
    await output_of("wl-copy", "--clear", stdin=b"")


async def paste(text: str, *, in_terminal: bool) -> None:
    """Pastes into the window that has the focus. Whether its application took the text cannot be seen."""
    modifiers = ("ctrl", "shift") if in_terminal else ("ctrl",)
    async with _clipboard_borrowed():
        await output_of("wl-copy", "--type", TEXT, stdin=text.encode())
        await asyncio.to_thread(press, "v", modifiers=modifiers)
        await asyncio.sleep(RETURN_AFTER_SECONDS)


async def copied() -> str:
    """Has the focused application copy its selection, and returns that. It is empty if nothing comes."""
    async with _clipboard_borrowed():
        await _clear_clipboard()
        await asyncio.to_thread(press, "Insert", modifiers=("ctrl",))  # Ctrl+C can be an interrupt
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await _next_clipboard_text()
    return ""


async def _next_clipboard_text() -> str:
    while True:
        content = await asyncio.to_thread(offered, "--type", "text")
        if content:
            return content.decode(errors="replace")
        await asyncio.sleep(COPY_POLL_SECONDS)
