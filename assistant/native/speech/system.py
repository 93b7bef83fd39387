"""The system's own voice."""

import contextlib
import re
import sys
from collections.abc import AsyncIterator

from assistant.base.errors import Unavailable
from assistant.native.programs import first_installed, output_of

_WINDOWS_SCRIPT = (
    "[Console]::InputEncoding = [Text.UTF8Encoding]::new(); Add-Type -AssemblyName System.Speech;"
    "(New-Object System.Speech.Synthesis.SpeechSynthesizer).Speak([Console]::In.ReadToEnd())"
)
# What these programs would take for an instruction.
_INSTRUCTIONS = re.compile(r"\[\[+|\]\]+|!-!|[\x00-\x1f]")


def system_voice(language: str) -> list[str]:
    """Returns the command that speaks its standard input, or raises Unavailable if there is none."""
    if sys.platform == "win32":
        return ["powershell", "-NoProfile", "-Command", _WINDOWS_SCRIPT]
    if sys.platform == "darwin":
        return ["say"]
    if command := first_installed(
        ["spd-say", "--pipe-mode", "--wait", "--application-name", "Assistant", "--language", language],
        ["espeak-ng", "--stdin", "-b", "1", "-v", language],
    ):
        return command
    raise Unavailable("This system has no voice. Install speech-dispatcher or espeak-ng.")


async def speak_with_system_voice(pieces: AsyncIterator[str], language: str) -> None:
    """Speaks the pieces as they come. Cancel it to stop in mid-word."""
    command = system_voice(language)
    async for piece in pieces:
        line = _INSTRUCTIONS.sub(" ", piece) + "\n"
        try:
            await output_of(*command, stdin=line.encode())
        except Unavailable:
            raise
        except BaseException:
            if command[0] == "spd-say":  # its server would speak on, through all that is queued
                with contextlib.suppress(Unavailable):
                    await output_of("spd-say", "--cancel")
            raise
