"""The clipboard for a process with no windows, through the platform's own programs."""

import sys

from assistant.base.errors import Unavailable
from assistant.native.programs import first_installed, output_of
from assistant.native.session import Session, current_session

_POWERSHELL = ["powershell", "-NoProfile", "-Command"]
_UTF8 = "[Console]::InputEncoding = [Console]::OutputEncoding = [Text.UTF8Encoding]::new();"
# Each program's command to read, and to write.
_PROGRAMS = {
    Session.X11: [
        (["xclip", "-selection", "clipboard", "-o"], ["xclip", "-selection", "clipboard"]),
        (["xsel", "--clipboard", "--output"], ["xsel", "--clipboard", "--input"]),
    ],
    Session.WAYLAND: [(["wl-paste", "--no-newline", "--type", "text"], ["wl-copy"])],
    Session.MACOS: [(["pbpaste"], ["pbcopy"])],
    Session.WINDOWS: [
        (
            [*_POWERSHELL, f"{_UTF8} [Console]::Write((Get-Clipboard -Raw))"],
            [*_POWERSHELL, f"{_UTF8} Set-Clipboard ([Console]::In.ReadToEnd())"],
        )
    ],
}


def _command(which: int) -> list[str]:
    if command := first_installed(*(pair[which] for pair in _PROGRAMS.get(current_session(), []))):
        return command
    needs = " a desktop, and xclip or wl-clipboard" if sys.platform == "linux" else " a desktop"
    raise Unavailable(f"From a terminal, the clipboard needs{needs}.")


class ProgramClipboard:
    async def read(self) -> str:
        command = _command(0)
        try:
            return await output_of(*command)
        except Unavailable:  # how they say that it holds no text
            return ""

    async def write(self, text: str) -> None:
        await output_of(*_command(1), stdin=text.encode())
