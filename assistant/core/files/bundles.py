"""The files of a folder or a zip, with those of the zips in it. Nothing is ever unpacked to disk."""

import io
import os
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from msgspec import Struct

from assistant.base.errors import InvalidInput
from assistant.base.text import size_text
from assistant.core.files.text import MAX_BYTES, require_size

MAX_FILES, MAX_NESTING = 200_000, 3
MAX_UNPACKED = 4 * 10**9  # of all that is read from one bundle
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


class Member(Struct, frozen=True):
    """One from a zip can be read only until the next is asked for."""

    name: str  # its path in the bundle
    size: int
    open: Callable[[], IO[bytes]]
    changed: float = 0  # in seconds since 1970

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    def start(self, count: int) -> bytes:
        with self._opened() as file:
            return file.read(count)

    def blocks(self) -> Iterator[bytes]:
        with self._opened() as file:
            yield from iter(partial(file.read, 2**20), b"")

    @contextmanager
    def _opened(self) -> Iterator[IO[bytes]]:
        try:
            with self.open() as file:
                yield file
        except RuntimeError:
            raise InvalidInput(f"{self.name} is encrypted. Unpack it first.") from None
        except _BROKEN as cause:
            raise InvalidInput(f"{self.name} cannot be unpacked: {cause}.") from None
        except OSError as cause:
            raise InvalidInput(f"{self.name} cannot be read: {cause.strerror or cause}.") from None

    def whole(self, limit: int) -> bytes:
        require_size(self.name, self.size, limit)
        return self.start(self.size + 1)


def member_of(file: Path, name: str = "") -> Member:
    return Member(
        name or file.name, (status := file.stat()).st_size, lambda: file.open("rb"), status.st_mtime
    )


def is_hidden(name: str) -> bool:
    return any(part.startswith((".", "~$")) or part == "__MACOSX" for part in name.split("/") if part != ".")


def is_bundle(path: Path) -> bool:
    """An office document is a zip too, but none of files that the user made."""
    if path.is_dir():
        return True
    if not member_of(path).start(4).startswith(b"PK\3\4"):
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            return not {"[Content_Types].xml", "mimetype"} & set(archive.namelist())
    except _BROKEN:
        raise InvalidInput(f"{path.name} is a zip that is cut off or damaged. Download it again.") from None


def files_in(
    folder: Path, on_closed: Callable[[OSError], object] | None = None
) -> Iterator[tuple[str, Path]]:
    """With their names in it. Hidden ones are left out, and links to folders are not followed."""
    count = 0
    for parent, folders, names in os.walk(folder, onerror=on_closed):
        folders[:] = sorted(each for each in folders if not is_hidden(each))
        if (count := count + len(names) + 1) > MAX_FILES:
            raise InvalidInput(f"{folder} holds more than {MAX_FILES:,} files. Name a folder inside it.")
        for file in (Path(parent, each) for each in sorted(names) if not is_hidden(each)):
            if file.is_file():
                yield file.relative_to(folder).as_posix(), file


def members(path: Path) -> Iterator[Member]:
    """A single file is its own only member."""
    if not path.is_dir():
        yield from _Unpacker().of(member_of(path), "") if is_bundle(path) else [member_of(path)]
        return
    for name, file in files_in(path):
        member = member_of(file, name)
        is_zip = member.suffix == ".zip" and zipfile.is_zipfile(file)
        yield from _Unpacker().of(member, f"{name}/") if is_zip else [member]


class _Unpacker:
    def __init__(self) -> None:
        self._files = self._bytes = 0

    def of(self, packed: Member, prefix: str, depth: int = 1) -> Iterator[Member]:
        if depth > MAX_NESTING:
            raise InvalidInput(f"{packed.name} lies in more than {MAX_NESTING} zips. Unpack it first.")
        with packed.open() if depth == 1 else io.BytesIO(packed.whole(MAX_BYTES)) as file:
            try:
                archive = zipfile.ZipFile(file)
            except _BROKEN as cause:
                raise InvalidInput(f"{packed.name} cannot be unpacked: {cause}.") from None
            inside = [it for it in archive.infolist() if not it.is_dir() and not is_hidden(it.filename)]
            self._files += len(inside)
            self._bytes += sum(each.file_size for each in inside)
            if self._files > MAX_FILES or self._bytes > MAX_UNPACKED:
                limits = f"{MAX_FILES:,} files or {size_text(MAX_UNPACKED)}"
                raise InvalidInput(f"{packed.name} unpacks to more than {limits}, which is the limit.")
            for each in inside:
                changed = (
                    time.mktime((*each.date_time, 0, 0, -1)) if each.date_time[0] > 1980 else packed.changed
                )
                member = Member(prefix + each.filename, each.file_size, partial(archive.open, each), changed)
                yield from (
                    self.of(member, f"{member.name}/", depth + 1) if member.suffix == ".zip" else [member]
                )
