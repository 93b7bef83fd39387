"""Finds what has changed in a watched folder. Nothing in it is ever opened for writing."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from assistant.base.errors import InvalidInput
from assistant.core.files.bundles import files_in, is_hidden, text_name
from assistant.features.library.documents import FileToRead
from assistant.features.library.kinds import SUFFIXES
from assistant.features.library.tables import StoredSource, place_of

MISSING = "The folder or its drive is missing. What was read stays."
PASSED = "passed"  # the stamp of a file that went elsewhere, as to the journal, and is never read
PACKAGE_FOLDERS = ("node_modules/", "site-packages/")  # what is in them is not the user's reading
_SUFFIXES = tuple(SUFFIXES)


@dataclass
class FolderChanges:
    """How a watched folder differs from what was read of it."""

    problem: str = ""  # why it cannot be read now
    place: str = ""  # its device and inode
    to_read: list[FileToRead] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)
    moved: dict[str, str] = field(default_factory=dict)  # the new names by the old
    unchanged: int = 0

    def matter_to(self, source: StoredSource) -> bool:
        """Whether there is anything to read, to delete or to note on the source."""
        if self.to_read or self.gone:
            return True
        return self.problem != source.problem or self.place != source.place


def stamp_of(path: Path) -> str:
    """Changes whenever the file does. It has the mode, so an unreadable file is tried again once it opens."""
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_mode:o}"


def is_read(name: str) -> bool:
    """Whether a watched folder reads a file with this path within it."""
    return name.lower().endswith(_SUFFIXES) and not _is_in_package(name)


def _is_in_package(name: str) -> bool:
    return any(folder in name for folder in PACKAGE_FOLDERS)


def covers(source: StoredSource, path: Path) -> bool:
    """Whether a refresh of this watched folder reads what is at `path`."""
    if not path.is_relative_to(source.location):
        return False
    within = path.relative_to(source.location)
    if any(map(is_hidden, within.parts)):
        return False
    if path.is_dir():
        return not _is_in_package(f"{within.as_posix()}/")
    return is_read(within.as_posix())


def changes_in(source: StoredSource, stamps: Mapping[str, str], moved_to: str = "") -> FolderChanges:
    """Compares the source's folder, or the one that it has `moved_to`, with the stamps of what was read."""
    folder = Path(moved_to or source.location)
    try:
        place = place_of(folder)
        is_bare_mount_point = not any(folder.iterdir()) and stamps and place != source.place
        if is_bare_mount_point:
            return FolderChanges(MISSING, source.place)
        return _compare(folder, place, stamps)
    except (FileNotFoundError, NotADirectoryError):
        return FolderChanges(MISSING, source.place)
    except OSError as cause:
        return FolderChanges(f"The folder cannot be read: {cause.strerror}.", source.place)
    except InvalidInput as cause:
        return FolderChanges(str(cause), source.place)


def _compare(folder: Path, place: str, stamps: Mapping[str, str]) -> FolderChanges:
    changes = FolderChanges(place=place)
    closed_folders: list[str] = []  # they cannot be listed, so their files do not count as gone
    seen: set[str] = set()

    def note_closed(error: OSError) -> None:
        within = Path(error.filename).relative_to(folder)
        closed_folders.append(f"{text_name(within.as_posix())}/")

    for raw_name, path in files_in(folder, note_closed):
        if not is_read(raw_name):
            continue
        name = text_name(raw_name)
        seen.add(name)
        with suppress(OSError):  # it is being replaced
            stamp = stamp_of(path)
            if stamps.get(name) not in (stamp, PASSED):
                changes.to_read.append(FileToRead(name, str(path), stamp))
    folder.stat()  # raises if the drive was pulled meanwhile, which has not lost its files

    readable = [name for name in seen if stamps.get(name) != PASSED]
    changes.unchanged = len(readable) - len(changes.to_read)
    missing = [name for name in stamps if name not in seen and not name.startswith(tuple(closed_folders))]
    changes.moved = _moves(missing, changes.to_read, stamps)
    changes.gone = [name for name in missing if name not in changes.moved]
    return changes


def _moves(missing: list[str], to_read: list[FileToRead], stamps: Mapping[str, str]) -> dict[str, str]:
    """A new file with the stamp of a missing one is that file under another name."""
    missing_by_stamp = {stamps[name]: name for name in missing}
    moved = {}
    for file in to_read:
        if file.name not in stamps and file.stamp in missing_by_stamp:
            old_name = missing_by_stamp.pop(file.stamp)
            moved[old_name] = file.name
    return moved
