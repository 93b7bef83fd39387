"""The clipboard for a process with no windows, through the platform's own programs."""

import sys

from msgspec import Struct

from assistant.base.errors import Unavailable
from assistant.native.programs import first_installed, output_of
from assistant.native.session import Session, current_session

_POWERSHELL = ["powershell", "-NoProfile", "-Command"]
_UTF8 = "[Console]::InputEncoding = [Console]::OutputEncoding = [Text.UTF8Encoding]::new();"


class _ClipboardProgram(Struct, frozen=True):
    """The commands with which one program reads and writes the clipboard."""

    read: list[str]
    write: list[str]


_PROGRAMS = {
    Session.X11: [
        _ClipboardProgram(["xclip", "-selection", "clipboard", "-o"], ["xclip", "-selection", "clipboard"]),
        _ClipboardProgram(["xsel", "--clipboard", "--output"], ["xsel", "--clipboard", "--input"]),
    ],
    Session.WAYLAND: [_ClipboardProgram(["wl-paste", "--no-newline", "--type", "text"], ["wl-copy"])],
    Session.MACOS: [_ClipboardProgram(["pbpaste"], ["pbcopy"])],
    Session.WINDOWS: [
        _ClipboardProgram(
            [*_POWERSHELL, f"{_UTF8} [Console]::Write((Get-Clipboard -Raw))"],
            [*_POWERSHELL, f"{_UTF8} Set-Clipboard ([Console]::In.ReadToEnd())"],
        )
    ],
}


def _programs() -> list[_ClipboardProgram]:
    return _PROGRAMS.get(current_session(), [])


def _require_one_of(commands: list[list[str]]) -> list[str]:
    if command := first_installed(*commands):
        return command
    needs = "a desktop, and xclip or wl-clipboard" if sys.platform == "linux" else "a desktop"
    raise Unavailable(f"From a terminal, the clipboard needs {needs}.")


class ProgramClipboard:
    """Reads and writes the clipboard's text with the first of the platform's programs that is installed."""

    async def read(self) -> str:
        command = _require_one_of([program.read for program in _programs()])
        try:
            return await output_of(*command)
        except Unavailable:  # how they say that it holds no text
            return ""

    async def write(self, text: str) -> None:
        command = _require_one_of([program.write for program in _programs()])
        await output_of(*command, stdin=text.encode())
