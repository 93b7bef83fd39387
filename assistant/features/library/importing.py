"""Taking what no other importer has: a folder to watch, or files to copy."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from assistant.base.categories import Category
from assistant.core.files.bundles import Member, text_name
from assistant.core.importing.importer import Finding
from assistant.core.importing.sorting import Sorting
from assistant.features.journal.data import JOURNAL_DATA
from assistant.features.library import folders
from assistant.features.library.data import LIBRARY_DATA
from assistant.features.library.documents import File
from assistant.features.library.intake import stamp_of
from assistant.features.library.kinds import UNREAD, Kind, kind_of

_WORD = re.compile(r"[^\W\d_]{2}")
NOT_WATCHED = "A watched folder does not read this. Import it by itself."
LISTS_FEEDS = "It lists feeds. Import it by itself to follow them."


@dataclass(frozen=True)
class ToWatch:
    folder: Path
    passed: set[str] = field(default_factory=set)  # the files that went elsewhere


@dataclass(frozen=True)
class ToCopy:
    path: Path
    files: list[File]
    note: str = ""


@dataclass(frozen=True)
class ToFollow:
    feed_list: Path


def read(sorting: Sorting, *, watches_any_folder: bool) -> list[Finding]:
    path = sorting.bundle.path
    kinds = _kinds_in(sorting)
    for member in [each for each, kind in kinds.items() if kind is Kind.OPML]:
        if sorting.bundle.is_single:
            sorting.take(member, LIBRARY_DATA)
            return [Finding("OPML", ToFollow(path))]
        sorting.doubt(member, LISTS_FEEDS)
        del kinds[member]
    elsewhere = {
        it.name: sorting.taken[it.name]
        for it in sorting.bundle.members
        if _is_watchable(it) and it.name in sorting.taken
    }
    # Its next entries would be read as sources, which a server may get without the journal.
    holds_diary = sum(category in (JOURNAL_DATA, Category.CHATS) for category in elsewhere.values()) > 1
    if path.is_dir() and not holds_diary and (watches_any_folder or any(map(_is_watchable, kinds))):
        for member in kinds:
            if _is_watchable(member):
                sorting.take(member, LIBRARY_DATA)
            else:
                sorting.doubt(member, NOT_WATCHED)
        return [Finding("watched folder", ToWatch(path, set(elsewhere)))]
    if not kinds:
        return []
    note = "Its other files were copied to the library. It is not watched, since it holds a journal."
    to_copy = ToCopy(path, _files_of(sorting, set(kinds)), note if holds_diary else "")
    for member in kinds:
        sorting.take(member, LIBRARY_DATA)
    return [Finding("source", to_copy)]


def _is_watchable(member: Member) -> bool:
    return not member.inner and folders.is_read(member.name)


def _kinds_in(sorting: Sorting) -> dict[Member, Kind | None]:
    """Of the files that the library reads, or names as documents that it cannot read."""
    from assistant.features.library.formats.tables import is_known

    kinds: dict[Member, Kind | None] = {}
    for member in sorting.files():
        with sorting.looking_at(member):
            kind = kind_of(member)
            is_other_table = kind is Kind.TABLE and not is_known(member)
            is_empty = sorting.bundle.is_single and kind is Kind.TEXT and not _WORD.search(member.opening())
            if (kind or member.suffix in UNREAD) and not (is_other_table or is_empty):
                kinds[member] = kind
    return kinds


def _files_of(sorting: Sorting, read: set[Member]) -> list[File]:
    """Each file on the disk that is or holds one of those to be read."""
    path = sorting.bundle.path
    passed = defaultdict[str, list[str]](list)
    for member in (each for each in sorting.bundle.members if each not in read):
        passed[member.file].append(member.inner)
    files = []
    for place in sorted({each.file for each in read}):
        name = Path(place).relative_to(path).as_posix() if path.is_dir() else path.name
        files.append(File(text_name(name), place, stamp_of(Path(place)), tuple(passed[place])))
    return files
