"""Takes what no other importer has taken: as a folder to watch, files to copy, or feeds to follow."""

import re
from collections import defaultdict
from pathlib import Path

from msgspec import Struct

from assistant.base.categories import Category
from assistant.core.files.bundles import Member, text_name
from assistant.core.importing.importer import ImportFinding
from assistant.core.importing.sorting import Sorting
from assistant.features.journal.data import JOURNAL_DATA
from assistant.features.library import folders
from assistant.features.library.data import LIBRARY_DATA
from assistant.features.library.documents import FileToRead
from assistant.features.library.kinds import UNREAD, FileKind, kind_of

NOT_WATCHED = "A watched folder does not read this. Import it by itself."
LISTS_FEEDS = "It lists feeds. Import it by itself to follow them."
HOLDS_A_JOURNAL = "It is not watched, since it holds a journal. Any other files are read only this once."
_WORD = re.compile(r"[^\W\d_]{2}")


class ToWatch(Struct, frozen=True):
    """A folder that is to be read now, and again whenever it changes."""

    folder: Path
    passed: set[str]  # the files that went elsewhere


class ToCopy(Struct, frozen=True):
    """Files whose text is to be copied once."""

    path: Path
    files: list[FileToRead]
    note: str


class ToFollow(Struct, frozen=True):
    """An OPML file whose feeds are to be followed."""

    feed_list: Path


def take_sources(sorting: Sorting, *, watches_any_folder: bool) -> list[ImportFinding]:
    """Takes the files of an import that the library reads, and says what is to be done with them."""
    path = sorting.bundle.path
    members = []
    for member, kind in _kinds_in(sorting).items():
        if kind is not FileKind.OPML:
            members.append(member)
        elif sorting.bundle.is_single:
            sorting.take(member, LIBRARY_DATA)
            return [ImportFinding("OPML", ToFollow(path))]
        else:
            sorting.doubt(member, LISTS_FEEDS)

    taken_elsewhere = _taken_elsewhere(sorting)
    diary_files = [name for name, category in taken_elsewhere.items() if _is_of_a_diary(category)]
    # Its next entries would be read as sources, which a server may get without the journal.
    holds_diary = len(diary_files) > 1
    is_worth_watching = watches_any_folder or any(map(_is_watchable, members))
    if path.is_dir() and is_worth_watching and not holds_diary:
        _take_watchable(sorting, members)
        return [ImportFinding("watched folder", ToWatch(path, set(taken_elsewhere)))]
    if not members:
        return []
    files = _files_of(sorting, set(members))
    for member in members:
        sorting.take(member, LIBRARY_DATA)
    return [ImportFinding("source", ToCopy(path, files, HOLDS_A_JOURNAL if holds_diary else ""))]


def _is_of_a_diary(category: Category) -> bool:
    return category in (JOURNAL_DATA, Category.CHATS)


def _is_watchable(member: Member) -> bool:
    return not member.inner and folders.is_read(member.name)


def _taken_elsewhere(sorting: Sorting) -> dict[str, Category]:
    """The files that a watched folder would read, but that another importer has taken."""
    return {
        member.name: sorting.taken[member.name]
        for member in sorting.bundle.members
        if _is_watchable(member) and member.name in sorting.taken
    }


def _take_watchable(sorting: Sorting, members: list[Member]) -> None:
    for member in members:
        if _is_watchable(member):
            sorting.take(member, LIBRARY_DATA)
        else:
            sorting.doubt(member, NOT_WATCHED)


def _kinds_in(sorting: Sorting) -> dict[Member, FileKind | None]:
    """The files that the library reads, and with no kind those that it names as unreadable documents."""
    from assistant.features.library.formats.tables import is_known

    kinds: dict[Member, FileKind | None] = {}
    for member in sorting.files():
        with sorting.looking_at(member):
            kind = kind_of(member)
            if kind is FileKind.TABLE and not is_known(member):
                continue
            if kind is FileKind.TEXT and sorting.bundle.is_single and not _WORD.search(member.opening()):
                continue
            if kind or member.suffix in UNREAD:
                kinds[member] = kind
    return kinds


def _files_of(sorting: Sorting, to_read: set[Member]) -> list[FileToRead]:
    """Each file on the disk that is, or holds, one of the members to be read."""
    root = sorting.bundle.path
    passed = defaultdict[str, list[str]](list)
    for member in sorting.bundle.members:
        if member not in to_read:
            passed[member.file].append(member.inner)
    files = []
    for path in sorted({member.file for member in to_read}):
        name = Path(path).relative_to(root).as_posix() if root.is_dir() else root.name
        files.append(FileToRead(text_name(name), path, folders.stamp_of(Path(path)), tuple(passed[path])))
    return files
