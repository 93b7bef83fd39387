"""The names of the files in the chosen folders. It lives in a worker's memory, and is never stored."""

import os
import threading
import time
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA
from sqlcipher3 import dbapi2

from assistant.core.launcher.matching import SHORTEST_FORGIVEN, Words, fit_of, spaced, words_of
from assistant.features.desktop.folders import is_listed

MOST_NAMES = 1_000_000  # the deepest folders are left out beyond that
MOST_WEIGHED = 30  # names of each way of matching, whose fit is then worked out
ENOUGH = 5  # names, with which no looser search is made
MOST_CORRECTIONS = 3
FITS_WELL = 0.75
FOR_EACH_LEVEL = 0.004  # is taken off a fit, so that of two alike the shallower comes first
PATIENCE_SECONDS = 10  # for a reading, after which a search takes what there is
LOOK_EVERY_SECONDS = 0.1
COLUMNS = "words, initials, path UNINDEXED, tokenize=ascii, prefix=2, columnsize=0"


class _Folder(NamedTuple):
    """One folder, as it was when it last changed."""

    changed_at: int
    subfolders: list[str]  # their paths
    rows: range  # of its entries in the index


class NameIndex:
    """Reads the folders on a thread, the shallowest first. Later it reads only those that have changed."""

    def __init__(self, roots: Sequence[str], profile: str) -> None:
        self._roots = roots
        self._profile = profile
        self._db = dbapi2.connect(":memory:", check_same_thread=False)
        self._db.execute(f"CREATE VIRTUAL TABLE names USING fts5({COLUMNS})")
        self._in_use = threading.Lock()
        self._folders: dict[str, _Folder] = {}
        self._next_row = 1
        self._vocabulary: list[str] = []
        self._words: set[str] = set()
        self._reading: threading.Thread | None = None

    def refresh(self) -> None:
        if not (self._reading and self._reading.is_alive()):
            self._reading = threading.Thread(target=self._read, daemon=True)
            self._reading.start()

    def find(self, text: str) -> list[tuple[float, str]]:
        """The paths that fit, each with its fit, the best first.

        While the folders are being read, it answers as soon as it has a name that fits well.
        """
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._reading and self._reading.is_alive() and time.monotonic() < deadline:
            self._reading.join(LOOK_EVERY_SECONDS)
            found = self._find(words_of(text))
            if found and found[0][0] >= FITS_WELL:
                return found
        return self._find(words_of(text))

    def _find(self, typed: Words) -> list[tuple[float, str]]:
        if not typed:
            return []
        found = self._with_words(typed)
        if len(found) < ENOUGH:
            found |= self._more_loosely(typed)
        fits = [(_fit_of_path(typed, path, words), path) for path, words in found.items()]
        return sorted((each for each in fits if each[0] > 0), key=lambda each: -each[0])

    def _with_words(self, typed: Words) -> dict[str, str]:
        """A common word has too many names to weigh, so those that begin with the text are asked for too."""
        phrase = " ".join(typed)  # its words hold no quote
        anywhere = " AND ".join(f'"{part}"*' for part in [part for part in typed if len(part) > 1] or typed)
        found = self._where("words MATCH ?", anywhere)  # a single letter would take most of the time
        if len(found) == MOST_WEIGHED:
            found |= self._where("words MATCH ?", f'^"{phrase}"*') | self._where(
                "words MATCH ?", f'^"{phrase}"'
            )
        return found

    def _more_loosely(self, typed: Words) -> dict[str, str]:
        longest = max(typed, key=len)
        found = self._where("initials MATCH ?", f'"{longest}"*') if len(typed) == 1 else {}
        if not longest.isascii():  # some scripts put no spaces between words
            found |= self._where("instr(words, ?)", longest)
        if len(longest) >= SHORTEST_FORGIVEN and longest.isalpha():
            near = process.extract(
                longest, self._vocabulary, scorer=OSA.distance, score_cutoff=1, limit=MOST_CORRECTIONS
            )
            for word in (word for word, distance, _ in near if distance):
                found |= self._with_words(tuple(word if part == longest else part for part in typed))
        return found

    def _where(self, condition: str, value: str) -> dict[str, str]:
        with self._in_use:
            statement = f"SELECT path, words FROM names WHERE {condition} LIMIT {MOST_WEIGHED}"
            return dict(self._db.execute(statement, (value,)).fetchall())

    def _read(self) -> None:
        waiting = deque(self._roots)
        seen = {self._profile}
        count = 0
        while waiting and count < MOST_NAMES:
            path = waiting.popleft()
            folder = None if path in seen else self._up_to_date(path)
            seen.add(path)
            if folder:
                count += len(folder.rows)
                waiting += folder.subfolders
        for path in self._folders.keys() - seen:
            self._drop(path)
        with self._in_use:
            self._db.commit()
        if len(self._words) != len(self._vocabulary):
            self._vocabulary = list(self._words)

    def _up_to_date(self, path: str) -> _Folder | None:
        """None where it cannot be read. A link to a folder is listed, but not followed."""
        known = self._folders.get(path)
        try:
            changed_at = os.stat(path).st_mtime_ns  # noqa: PTH116  (a Path for each would take most of the time)
            if known and known.changed_at == changed_at:
                return known
            with os.scandir(path) as scanned:
                entries = [entry for entry in scanned if is_listed(entry.name) and entry.path.isprintable()]
            subfolders = [entry.path for entry in entries if entry.is_dir(follow_symlinks=False)]
        except OSError:
            self._drop(path)
            return None
        self._drop(path)
        self._folders[path] = _Folder(changed_at, subfolders, self._add(entries))
        return self._folders[path]

    def _add(self, entries: Sequence[os.DirEntry[str]]) -> range:
        numbers = range(self._next_row, self._next_row + len(entries))
        self._next_row = numbers.stop
        lines = spaced("\n".join(entry.name for entry in entries))
        self._words.update(filter(str.isalpha, lines.split()))
        rows = [
            (number, words, "".join([word[0] for word in words.split()]), entry.path)
            for number, words, entry in zip(numbers, lines.split("\n"), entries, strict=False)
        ]
        with self._in_use:
            self._db.executemany("INSERT INTO names (rowid, words, initials, path) VALUES (?, ?, ?, ?)", rows)
        return numbers

    def _drop(self, path: str) -> None:
        if folder := self._folders.pop(path, None):
            with self._in_use:
                self._db.execute(
                    "DELETE FROM names WHERE rowid >= ? AND rowid < ?", (folder.rows.start, folder.rows.stop)
                )


def _fit_of_path(typed: Words, path: str, words: str) -> float:
    name = tuple(words.split())
    has_extension = "." in path.rpartition(os.sep)[2]
    fit = max(fit_of(typed, name), fit_of(typed, name[:-1]) if has_extension else 0)
    return fit - FOR_EACH_LEVEL * path.count(os.sep)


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
