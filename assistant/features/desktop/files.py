"""The file tools. They reach only into the folders that the user chose."""

import asyncio
import os
import time
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path, PurePath
from typing import Annotated

from assistant.base.categories import Category
from assistant.base.errors import Refused, Unavailable
from assistant.base.paths import Paths
from assistant.base.setting import Folders, Section
from assistant.base.text import count_text
from assistant.core.files.text import decoded, is_binary
from assistant.core.tools.tool import Done, Policy, Traits, about, tool
from assistant.native.programs import open_with_default_app
from assistant.privacy.masking import mask
from assistant.store.settings import SettingsManager

FOLDERS = Folders(
    "files.folders", (), "Folders", "The file tools reach only into these.", section=Section.TOOLS
)
MAX_READ_BYTES = 100_000
MAX_FOUND = 25
SEARCH_SECONDS = 5
# What one platform or another runs on opening cannot be listed in full, so what is safe to open is.
DOCUMENTS = frozenset(
    "txt md markdown rst org tex log csv tsv json yaml yml toml xml ini html htm pdf epub rtf eml ics "
    "vcf srt vtt doc docx odt pages xls xlsx ods numbers ppt pptx odp key odg png jpg jpeg gif webp "
    "bmp tif tiff svg heic avif psd xcf mp3 wav flac ogg opus m4a aac mp4 mkv mov avi webm zip tar gz "
    "xz 7z c h cpp rs go java css ipynb".split()
)
PROGRAM_STARTS = (b"\x7fELF", b"#!", b"MZ\x90", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"[Desktop Entry]")
GivenPath = Annotated[
    str, about("A full path, or one inside the user's chosen folders", min_length=1, max_length=4096)
]


class Files:
    def __init__(self, settings: SettingsManager, paths: Paths) -> None:
        self._settings, self._profile = settings, paths.home

    def _roots(self) -> list[Path]:
        if not (folders := self._settings.get(FOLDERS)):
            raise Refused(
                "No folder is open to the file tools. Choose some in Settings, under Tools (files.folders)."
            )
        return [_real(each) for each in folders]

    def _allows(self, real: Path, roots: list[Path]) -> bool:
        return any(real.is_relative_to(root) for root in roots) and not real.is_relative_to(
            _real(self._profile)
        )

    def _inside(self, given: str) -> Path:
        """The real path. Whether something outside the folders exists is never told."""
        roots = self._roots()
        if "\0" in given:
            raise Refused("That is no path.")
        candidates = [root / os.path.expanduser(given) for root in roots]  # noqa: PTH111  (never raises)
        chosen = [*roots, *map(Path, self._settings.get(FOLDERS))]
        candidates = [each for each in candidates if not _is_on_other_share(each, chosen)]
        if not any(self._allows(_real(each), roots) for each in candidates):
            raise Refused(f"{given} is outside the folders that you chose in Settings, under Tools.")
        for real in filter(None, map(_existing, candidates)):
            if self._allows(real, roots):
                return real
        raise Unavailable(f"There is no file {given} in your folders. Search for it by name.")

    def _document(self, given: str) -> Path:
        path = self._inside(given)
        if path.is_dir():
            safe = not path.suffix[1:].isalpha() and not (path / "Contents").exists()  # macOS runs bundles
        else:
            runs = os.name != "nt" and path.stat().st_mode & 0o111
            safe = (
                path.suffix[1:].lower() in DOCUMENTS
                and not runs
                and not _start_of(path, 32).lstrip().startswith(PROGRAM_STARTS)
            )
        if not safe:
            raise Refused(
                f"{path.name} may be a program, so it was not opened. Only documents, media and folders are."
            )
        return path

    @tool(
        Traits("Find files", "search", outside_text=True, gives=Category.FILES, cues="file folder pdf"),
        lambda _, given: f"Find files · {given.name}",
    )
    async def find_files(
        self,
        name: Annotated[
            str, about("Words of the name, or a pattern such as *.pdf", min_length=1, max_length=200)
        ],
    ) -> Done:
        """Find files by name in the user's folders."""
        found, complete = await asyncio.to_thread(self._search, name.casefold().split(), self._roots())
        newest = f"; the newest {MAX_FOUND} are" if len(found) > MAX_FOUND else ""
        said = f"Found {count_text(len(found), 'file')}{newest}:"
        said = said if found else f"No file in your folders is called “{name}”."
        lines = [str(path) for _, path in sorted(found, reverse=True)[:MAX_FOUND]]
        return Done(
            said if complete else f"The search stopped after {SEARCH_SECONDS} s. {said}", "\n".join(lines)
        )

    def _search(self, words: list[str], roots: list[Path]) -> tuple[set[tuple[float, Path]], bool]:
        found, deadline = set[tuple[float, Path]](), time.monotonic() + SEARCH_SECONDS
        for folder, name in _walk(roots):
            if time.monotonic() > deadline:
                return found, False
            lower = name.casefold()
            if all(word in lower or fnmatch(lower, word) for word in words):
                path = Path(folder, name)
                if (real := _existing(path)) and self._allows(real, roots):
                    found.add((real.stat().st_mtime, path))
        return found, True

    @tool(
        Traits(
            "Read a file",
            "file",
            default=Policy.ASK,
            outside_text=True,
            gives=Category.FILES,
            cues="file txt md csv log",
        ),
        exact=lambda self, given: str(self._inside(given.path)),
    )
    async def read_file(self, path: GivenPath) -> Done:
        """Read a text file in the user's folders."""
        real = self._inside(path)
        text = await asyncio.to_thread(lambda: decoded(_start_of(real, MAX_READ_BYTES)))
        if is_binary(text):
            raise Unavailable(f"{real.name} is not a text file.")
        return Done(f"{real.name}:" if text else f"{real.name} is empty.", mask(text))

    @tool(
        Traits(
            "Open a file",
            "file",
            default=Policy.ASK,
            changes=True,
            stores=Category.FILES,
            cues="file pdf folder",
        ),
        exact=lambda self, given: str(self._document(given.path)),
    )
    async def open_file(self, path: GivenPath) -> Done:
        """Open a document or folder in its usual application."""
        await open_with_default_app(str(real := self._document(path)))
        return Done(f"Opened {real.name}.")


def _is_on_other_share(path: PurePath, roots: Sequence[PurePath]) -> bool:
    """By its name alone: to resolve a network path, Windows contacts its host and logs in there."""
    return path.drive.startswith("\\\\") and not any(path.is_relative_to(root) for root in roots)


def _real(path: str | Path) -> Path:
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111


def _existing(path: Path) -> Path | None:
    """Only this may decide on access: at a loop of links, `_real` leaves the rest of a path unresolved."""
    try:
        return path.resolve(strict=True)
    except (OSError, RuntimeError):
        return None


def _start_of(path: Path, size: int) -> bytes:
    if not path.is_file():
        raise Unavailable(f"{path.name} is not an ordinary file.")

    def open_as_checked(name: str, flags: int) -> int:
        return os.open(name, flags | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0))

    try:
        with open(path, "rb", opener=open_as_checked) as file:
            return file.read(size)
    except OSError as cause:
        raise Unavailable(f"{path.name} cannot be read: {cause.strerror}.") from cause


def _walk(roots: list[Path]) -> Iterator[tuple[str, str]]:
    """Hidden files and folders are left out, and links to folders are not followed."""
    for root in roots:
        for folder, folders, files in os.walk(root):
            folders[:] = [name for name in folders if not name.startswith(".") and name != "node_modules"]
            yield from ((folder, name) for name in (*folders, *files) if not name.startswith("."))
