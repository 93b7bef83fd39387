"""The files of a folder or a zip, with those of the zips in it. Nothing is ever unpacked to disk."""

import io
import os
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import IO

from msgspec import Struct

from assistant.base.errors import InvalidInput
from assistant.base.text import size_text
from assistant.core.files.text import MAX_BYTES, decoded, is_binary, require_size, with_plain_spaces

MAX_FILES = 200_000
MAX_NESTING = 3
MAX_UNPACKED = 4 * 10**9  # of one zip with those in it, pictures and recordings aside
START_BYTES = 16_000
PICTURES = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".heic", ".heif", ".bmp", ".tif", ".tiff", ".avif")
RECORDINGS = (".mov", ".mp4", ".m4a", ".mp3", ".wav", ".ogg", ".flac", ".webm", ".aac")
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
_HAS_UTF_8_NAME = 0x800
# What programs leave in a folder for their own use.
_LITTER = frozenset(
    {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".obsidian", ".git", ".gitignore", ".localized"}
)


class Member(Struct, frozen=True):
    """One file, on the disk or in a zip."""

    name: str  # its path in the bundle
    size: int
    open: Callable[[], IO[bytes]]
    changed: float  # in seconds since 1970
    file: str  # on the disk: itself, or its outermost zip
    inner: str = ""  # its path in that zip

    @property
    def suffix(self) -> str:
        _, dot, ending = self.base_name.rpartition(".")
        return f".{ending.lower()}" if dot else ""

    @property
    def base_name(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def folder(self) -> str:
        """With a slash at its end, unless it is the bundle's top."""
        return self.name.removesuffix(self.base_name)

    def start(self, count: int) -> bytes:
        with self._opened() as file:
            return file.read(count)

    def blocks(self) -> Iterator[bytes]:
        with self._opened() as file:
            yield from iter(partial(file.read, 2**20), b"")

    def whole(self, limit: int) -> bytes:
        require_size("It", self.size, limit)
        return self.start(self.size + 1)

    def opening(self) -> str:
        """Enough of its text to tell its kind by."""
        return with_plain_spaces(decoded(self.start(START_BYTES)))

    def text(self, limit: int = MAX_BYTES) -> str:
        text = decoded(self.whole(limit))
        if is_binary(text):
            raise InvalidInput("It is not text.")
        return with_plain_spaces(text)

    @contextmanager
    def _opened(self) -> Iterator[IO[bytes]]:
        try:
            with self.open() as file:
                yield file
        except RuntimeError:
            raise InvalidInput("It is encrypted. Unpack it first.") from None
        except _BROKEN as cause:
            raise InvalidInput(f"It cannot be unpacked: {cause}.") from None
        except OSError as cause:
            raise InvalidInput(f"It cannot be read: {cause.strerror or cause}.") from None


def member_of(file: Path, name: str = "") -> Member:
    status = file.stat()
    place = str(file)
    opener = partial(_opened_file, place)
    return Member(text_name(name or file.name), status.st_size, opener, status.st_mtime, place)


def _opened_file(place: str) -> IO[bytes]:
    return Path(place).open("rb")


def text_name(name: str) -> str:
    """Bytes that are no text cannot be stored as they are."""
    return os.fsencode(name).decode(errors="backslashreplace")


def is_hidden(name: str) -> bool:
    return any(part.startswith((".", "~$")) or part in _LITTER for part in name.split("/") if part != ".")


def _is_litter(name: str) -> bool:
    return any(part in _LITTER or part.startswith(("._", "~$", ".~lock")) for part in name.split("/"))


def files_in(
    folder: Path,
    on_closed: Callable[[OSError], object] | None = None,
    on_passed: Callable[[Path], object] = lambda _: None,
) -> Iterator[tuple[str, Path]]:
    """With their names in it. It passes what is hidden, links to folders, and what is no plain file."""
    count = 0
    for parent, folders, names in os.walk(folder, onerror=on_closed):
        count += len(names) + 1
        if count > MAX_FILES:
            raise InvalidInput(f"{folder} holds more than {MAX_FILES:,} files. Name a folder inside it.")
        here = Path(parent)
        prefix = "".join(f"{each}/" for each in here.relative_to(folder).parts)
        passed = {each for each in folders if is_hidden(each) or (here / each).is_symlink()}
        folders[:] = sorted(set(folders) - passed)
        for name in sorted(passed):
            on_passed(here / name)
        for name in sorted(names):
            file = here / name
            if file.is_file() and not is_hidden(name):
                yield prefix + name, file
            else:
                on_passed(file)


class Bundle:
    """What is at a path, as a list of files. A single file is its own only member."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.members: list[Member] = []
        self.skipped: list[tuple[str, str]] = []  # what is there and is no member, with the cause
        self.is_vault = False  # of Obsidian
        # A zip in a zip is held in memory, so only those in use stay open.
        self._archive = lru_cache(MAX_NESTING + 1)(_archive_in)
        self._unpacked_bytes = 0
        self.is_single = not path.is_dir() and not _is_zip_of_files(member_of(path))
        if self.is_single:
            self.members.append(member_of(path))
        elif path.is_dir():
            self._add_folder()
        else:
            self._add_zip(member_of(path), prefix="", depth=1)

    def close(self) -> None:
        self._archive.cache_clear()

    def _add_folder(self) -> None:
        def on_closed(error: OSError) -> None:
            if Path(error.filename) == self.path:
                raise error
            self.skipped.append((name_of(Path(error.filename)), f"It cannot be read: {error.strerror}."))

        def on_passed(path: Path) -> None:
            if is_hidden(path.name):
                self._pass_hidden(name_of(path))
            else:
                self.skipped.append((name_of(path), "It is a link or a device, and is not followed."))

        def name_of(path: Path) -> str:
            return text_name(path.relative_to(self.path).as_posix())

        for name, file in files_in(self.path, on_closed, on_passed):
            try:
                member = member_of(file, name)
            except OSError as cause:
                on_closed(cause)
            else:
                self._unpacked_bytes = 0
                self._add(member, depth=0)

    def _pass_hidden(self, name: str) -> None:
        self.is_vault |= ".obsidian" in name.split("/")
        if not _is_litter(name):
            self.skipped.append((name, "It is hidden."))

    def _add(self, member: Member, depth: int) -> None:
        if member.suffix != ".zip":
            self.members.append(member)
            return
        try:
            self._add_zip(member, f"{member.name}/", depth + 1)
        except InvalidInput as cause:
            self.skipped.append((member.name, str(cause)))

    def _add_zip(self, packed: Member, prefix: str, depth: int) -> None:
        if depth > MAX_NESTING:
            raise InvalidInput(f"It lies in more than {MAX_NESTING} zips. Unpack it first.")
        listed = [each for each in self._archive(packed).infolist() if not each.is_dir()]
        self._require_room(listed)
        inner_prefix = f"{packed.inner}/" if packed.inner else ""
        for each in listed:
            name = _name_in_zip(each)
            if is_hidden(name):
                self._pass_hidden(prefix + name)
                continue
            has_time = each.date_time[0] > 1980
            changed = time.mktime((*each.date_time, 0, 0, -1)) if has_time else packed.changed
            opener = partial(self._open, packed, each)
            self._add(
                Member(prefix + name, each.file_size, opener, changed, packed.file, inner_prefix + name),
                depth,
            )

    def _require_room(self, listed: list[zipfile.ZipInfo]) -> None:
        media = (*PICTURES, *RECORDINGS)
        size = sum(each.file_size for each in listed if not each.filename.lower().endswith(media))
        if len(self.members) + len(listed) > MAX_FILES or self._unpacked_bytes + size > MAX_UNPACKED:
            limits = f"{MAX_FILES:,} files or {size_text(MAX_UNPACKED)}"
            raise InvalidInput(f"It unpacks to more than {limits}, which is the limit.")
        self._unpacked_bytes += size

    def _open(self, packed: Member, listed: zipfile.ZipInfo) -> IO[bytes]:
        return self._archive(packed).open(listed)


def _archive_in(packed: Member) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(io.BytesIO(packed.whole(MAX_BYTES)) if packed.inner else packed.file)
    except _BROKEN:
        raise InvalidInput("It is a zip that is cut off or damaged.") from None
    except OSError as cause:
        raise InvalidInput(f"It cannot be read: {cause.strerror}.") from None


def _is_zip_of_files(member: Member) -> bool:
    """An office document or a book is a zip too, but none of files that the user made."""
    if member.suffix in (".docx", ".epub") or not member.start(4).startswith(b"PK\3\4"):
        return False
    with _archive_in(member) as archive:
        return not {"[Content_Types].xml", "mimetype"} & set(archive.namelist())


def _name_in_zip(listed: zipfile.ZipInfo) -> str:
    """Most programs write UTF-8 without saying so. The format's old default would garble it."""
    name = listed.filename
    if not listed.flag_bits & _HAS_UTF_8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/").removeprefix("./")
