"""Keeps the file tools inside the folders that the user chose."""

import os
import time
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path, PurePath
from typing import NamedTuple

from assistant.base.errors import Refused, Unavailable


class FoundFiles(NamedTuple):
    """The result of a search by name."""

    paths: list[Path]  # the newest first
    is_complete: bool  # or the time ran out


class ChosenFolders:
    """Finds files in the chosen folders, and never outside them or in the app's own profile."""

    def __init__(self, folders: Sequence[str], profile: Path) -> None:
        if not folders:
            raise Refused(
                "No folder is open to the file tools. Choose some in Settings, under Tools (files.folders)."
            )
        self._as_chosen = [Path(folder) for folder in folders]
        self.roots = [_real(folder) for folder in folders]
        self.profile = _real(profile)

    def locate(self, given: str) -> Path:
        """The real path of a file. Whether something outside the folders exists is never told."""
        if "\0" in given:
            raise Refused("That is no path.")
        candidates = self._candidates_for(given)
        if not any(self._allows(_real(candidate)) for candidate in candidates):
            raise Refused(f"{given} is outside the folders that you chose in Settings, under Tools.")
        for candidate in candidates:
            if real := self.resolve_inside(candidate):
                return real
        raise Unavailable(f"There is no file {given} in your folders. Search for it by name.")

    def search(self, name: str, seconds: float) -> FoundFiles:
        """The files and folders whose names have each word of `name`, or fit it as a pattern."""
        words = name.casefold().split()
        deadline = time.monotonic() + seconds
        modified_at: dict[Path, float] = {}
        is_complete = True
        for folder, entry in self._walk():
            if time.monotonic() > deadline:
                is_complete = False
                break
            if _has_words(entry, words):
                path = Path(folder, entry)
                if real := self.resolve_inside(path):
                    modified_at[path] = real.stat().st_mtime
        newest_first = sorted(modified_at, key=lambda path: (modified_at[path], path), reverse=True)
        return FoundFiles(newest_first, is_complete)

    def _candidates_for(self, given: str) -> list[Path]:
        expanded = os.path.expanduser(given)  # noqa: PTH111  (unlike Path's, it never raises)
        candidates = [root / expanded for root in self.roots]
        return [path for path in candidates if not is_on_other_share(path, self.roots + self._as_chosen)]

    def _allows(self, real: Path) -> bool:
        if real.is_relative_to(self.profile):
            return False
        return any(real.is_relative_to(root) for root in self.roots)

    def resolve_inside(self, path: Path) -> Path | None:
        """The real path, if it exists and is allowed.

        Only this may grant access: at a loop of links, `_real` leaves the rest of a path unresolved.
        """
        try:
            real = path.resolve(strict=True)
        except (OSError, RuntimeError):
            return None
        return real if self._allows(real) else None

    def _walk(self) -> Iterator[tuple[str, str]]:
        """Each entry's folder and name. Hidden ones are left out, and links to folders are not followed."""
        for root in self.roots:
            for folder, subfolders, files in os.walk(root):
                subfolders[:] = filter(is_listed, subfolders)
                for name in (*subfolders, *filter(is_listed, files)):
                    yield folder, name


def is_on_other_share(path: PurePath, roots: Sequence[PurePath]) -> bool:
    """Whether this is a network path outside the roots.

    It goes by the name alone: to resolve a network path, Windows contacts its host and logs in there.
    """
    return path.drive.startswith("\\\\") and not any(path.is_relative_to(root) for root in roots)


def _real(path: str | Path) -> Path:
    """The path with its links followed as far as they lead. It need not exist."""
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111


def is_listed(name: str) -> bool:
    return not name.startswith(".") and name != "node_modules"


def _has_words(name: str, words: list[str]) -> bool:
    name = name.casefold()
    return all(word in name or fnmatch(name, word) for word in words)
