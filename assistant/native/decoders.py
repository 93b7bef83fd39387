"""M4A needs another program: the libraries that read it bring code under the GPL with them."""

from pathlib import Path

from assistant.base.errors import InvalidInput, Unavailable
from assistant.native.programs import first_installed


def decoder_for(file: Path) -> list[str] | None:
    """Returns the command that prints an M4A or MP4 file as WAV. Any other file needs none."""
    if not _is_mp4(file):
        return None
    path = str(file.absolute())
    if command := first_installed(
        ["ffmpeg", "-f", "mp4", "-i", f"file:{path}", "-vn", "-ac", "1", "-ar", "16000", "-f", "wav", "-"],
        ["faad", "--quiet", "--downmix", "--stdio", path],
    ):
        return command
    raise Unavailable(f"{file} is an M4A file, which needs the program ffmpeg or faad. Install one of them.")


def _is_mp4(file: Path) -> bool:
    try:
        if file.is_fifo() or file.is_char_device():
            raise InvalidInput(f"{file} is a pipe or a device. Save the sound as a file first.")
        with file.open("rb") as content:
            header = content.read(8)  # the first box's length, then its type
    except OSError as cause:
        raise InvalidInput(f"{file} cannot be read: {cause.strerror}.") from cause
    return header[4:] == b"ftyp"
