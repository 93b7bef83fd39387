"""Reads a file that has been located, and tells a document from what may be a program."""

import os
from pathlib import Path

from assistant.base import wordings
from assistant.base.errors import Unavailable
from assistant.core.files.text import decoded, is_binary

MAX_READ_BYTES = 100_000
TELLING_BYTES = 32
EXECUTABLE_BITS = 0o111
PROGRAM_STARTS = (b"\x7fELF", b"#!", b"MZ\x90", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"[Desktop Entry]")


def read_text(path: Path) -> str:
    """The text of a file, or the start of a long one. Raises Unavailable for any other kind of file."""
    text = decoded(_start_of(path, MAX_READ_BYTES))
    if is_binary(text):
        raise Unavailable(f"{path.name} is not a text file.")
    return text


def is_safe_to_open(path: Path) -> bool:
    """Whether opening this shows a document or a folder, and runs nothing."""
    extension = path.suffix.removeprefix(".")
    if path.is_dir():
        may_be_bundle = extension.isalpha() or (path / "Contents").exists()  # which macOS would run
        return not may_be_bundle
    if extension.lower() not in wordings.words("desktop", "document_extensions"):
        return False
    if os.name != "nt" and path.stat().st_mode & EXECUTABLE_BITS:
        return False
    return not _start_of(path, TELLING_BYTES).lstrip().startswith(PROGRAM_STARTS)


def _start_of(path: Path, size: int) -> bytes:
    if not path.is_file():
        raise Unavailable(f"{path.name} is not an ordinary file.")
    try:
        with open(path, "rb", opener=_open_as_checked) as file:
            return file.read(size)
    except OSError as cause:
        raise Unavailable(f"{path.name} cannot be read: {cause.strerror}.") from cause


def _open_as_checked(name: str, flags: int) -> int:
    """A link or a pipe that has taken the file's place since the check is not followed or waited for."""
    return os.open(name, flags | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0))
