"""The names of the files in the chosen folders. It lives in a worker's memory, and is never stored.

All names stand in one text, a line each, so that a search is a few scans of it and no loop over them.
"""

import os
import re
import threading
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, islice
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from assistant.core.launcher.matching import SHORTEST_FORGIVEN, Words, fit_of, spaced, words_of
from assistant.features.desktop.folders import is_listed

MOST_NAMES = 1_000_000  # the deepest folders are left out beyond that
MOST_SCANNED = 4000  # lines with one of the words, in search of those with all
MOST_WEIGHED = 120  # names whose fit is worked out
ENOUGH = 5  # names, with which no looser search is made
MOST_CORRECTIONS = 3
LONGEST_INITIALS = 5
FOR_EACH_LEVEL = 0.004  # is taken off a fit, so that of two alike the shallower comes first
FIRST_READING_SECONDS = 3  # after which a search takes what has been read
REREADING_SECONDS = 0.25


class _Folder(NamedTuple):
    """One folder's entries, as they were when it last changed."""

    path: str
    changed_at: int
    names: list[str]  # its subfolders first
    subfolders: int
    lines: str  # one for each name, as " its words \n"


class _Snapshot:
    """All folders, the shallowest first."""

    def __init__(self, folders: Sequence[_Folder]) -> None:
        self.folders = folders
        self._text = "\n" + "".join(folder.lines for folder in folders)
        self._starts = list(accumulate((len(folder.lines) for folder in folders), initial=1))

    @cached_property
    def vocabulary(self) -> list[str]:
        return [word for word in set(self._text.split()) if word.isalpha()]

    def find(self, typed: Words) -> list[tuple[float, str]]:
        """The paths that fit, each with its fit, the best first."""
        lines = dict.fromkeys(islice(self._lines_with(typed), MOST_WEIGHED))
        if len(lines) < ENOUGH:
            lines |= dict.fromkeys(islice(self._looser_lines(typed), MOST_WEIGHED))
        found = [self._weighed(start, typed) for start in lines]
        return sorted((each for each in found if each[0] > 0), key=lambda each: -each[0])

    def _lines_with(self, typed: Words) -> Iterator[int]:
        """Whole names first, then those that begin so, then the rest: a common word has too many to weigh."""
        start = "\n " + " ".join(typed)
        yield from islice(self._lines_at(start + " "), MOST_WEIGHED // 3)
        yield from islice(self._lines_at(start), MOST_WEIGHED // 3)
        beginnings = [f" {part}" for part in typed]
        rarest = min(beginnings, key=self._text.count) if len(typed) > 1 else beginnings[0]
        for line_start in islice(self._lines_at(rarest), MOST_SCANNED):
            line = self._line(line_start)
            if all(beginning in line for beginning in beginnings):
                yield line_start

    def _looser_lines(self, typed: Words) -> Iterator[int]:
        longest = max(typed, key=len)
        if len(typed) == 1 and len(longest) <= LONGEST_INITIALS and longest.isalpha():
            initials = "\n" + "".join(f" {re.escape(letter)}[^ \n]*" for letter in longest)
            by_initials = (match.start() + 1 for match in re.finditer(initials, self._text))
            yield from islice(by_initials, MOST_WEIGHED // 3)
        if len(longest) >= SHORTEST_FORGIVEN or not longest.isascii():
            yield from islice(self._lines_at(longest), MOST_WEIGHED // 3)
        if len(longest) >= SHORTEST_FORGIVEN and longest.isalpha():
            near = process.extract(
                longest, self.vocabulary, scorer=OSA.distance, score_cutoff=1, limit=MOST_CORRECTIONS
            )
            for word in (word for word, distance, _ in near if distance):
                yield from self._lines_with(tuple(word if part == longest else part for part in typed))

    def _lines_at(self, letters: str) -> Iterator[int]:
        """Where each line starts that has these letters."""
        at = self._text.find(letters)
        while at >= 0:
            start = self._text.rfind("\n", 0, at + 1) + 1
            yield start
            at = self._text.find(letters, self._text.index("\n", start))

    def _line(self, start: int) -> str:
        return self._text[start : self._text.index("\n", start)]

    def _weighed(self, start: int, typed: Words) -> tuple[float, str]:
        number = bisect_right(self._starts, start) - 1
        folder = self.folders[number]
        name = folder.names[self._text.count("\n", self._starts[number], start)]
        words = tuple(self._line(start).split())
        without_extension = words[:-1] if "." in name else words
        fit = max(fit_of(typed, words), fit_of(typed, without_extension))
        return fit - FOR_EACH_LEVEL * folder.path.count(os.sep), os.path.join(folder.path, name)  # noqa: PTH118


class NameIndex:
    """Reads the folders on a thread. Later it reads again only those that have changed."""

    def __init__(self, roots: Sequence[str], profile: str) -> None:
        self._roots = roots
        self._profile = profile
        self._snapshot: _Snapshot | None = None
        self._read_so_far: list[_Folder] = []
        self._reading: threading.Thread | None = None
        self._was_awaited = False

    def refresh(self) -> None:
        if not (self._reading and self._reading.is_alive()):
            self._was_awaited = False
            self._reading = threading.Thread(target=self._read, daemon=True)
            self._reading.start()

    def find(self, text: str) -> list[tuple[float, str]]:
        if self._reading and not self._was_awaited:
            self._reading.join(REREADING_SECONDS if self._snapshot else FIRST_READING_SECONDS)
            self._was_awaited = True
        typed = words_of(text)
        snapshot = self._snapshot or _Snapshot(list(self._read_so_far))
        return snapshot.find(typed) if typed else []

    def _read(self) -> None:
        before = self._snapshot.folders if self._snapshot else []
        known = {folder.path: folder for folder in before}
        self._read_so_far = folders = []
        waiting = deque(self._roots)
        seen = {self._profile}
        count = 0
        while waiting and count < MOST_NAMES:
            path = waiting.popleft()
            folder = None if path in seen else _as_it_is_now(path, known.get(path))
            seen.add(path)
            if folder:
                folders.append(folder)
                count += len(folder.names)
                waiting += (os.path.join(path, name) for name in folder.names[: folder.subfolders])  # noqa: PTH118
        if self._snapshot is None or folders != before:
            self._snapshot = _Snapshot(folders)


def _as_it_is_now(path: str, known: _Folder | None) -> _Folder | None:
    """None where it cannot be read. A link to a folder is listed, but not followed."""
    try:
        changed_at = os.stat(path).st_mtime_ns  # noqa: PTH116  (a Path for each would take most of the time)
        if known and known.changed_at == changed_at:
            return known
        with os.scandir(path) as scanned:
            entries = [entry for entry in scanned if is_listed(entry.name) and entry.name.isprintable()]
        subfolders = [entry.name for entry in entries if entry.is_dir(follow_symlinks=False)]
        files = [entry.name for entry in entries if not entry.is_dir(follow_symlinks=False)]
    except OSError:
        return None
    names = list(chain(subfolders, files))
    lines = spaced("".join(f" {name} \n" for name in names))
    return _Folder(path, changed_at, names, len(subfolders), lines)


_indexes: dict[tuple[str, ...], NameIndex] = {}  # of the one set of folders that is chosen


def find_in_worker(
    roots: list[str], profile: str, text: str, refresh: bool, most: int
) -> list[tuple[float, str]]:
    key = tuple(roots)
    if key not in _indexes:
        _indexes.clear()
        _indexes[key] = NameIndex(roots, profile)
        refresh = True
    if refresh:
        _indexes[key].refresh()
    return _indexes[key].find(text)[:most]
