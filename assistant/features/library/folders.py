"""What has changed in a watched folder. Nothing in it is ever opened for writing."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from assistant.base.errors import InvalidInput
from assistant.core.files.bundles import files_in, is_hidden, text_name
from assistant.features.library.documents import File
from assistant.features.library.intake import stamp_of
from assistant.features.library.kinds import SUFFIXES
from assistant.features.library.tables import Source, place_of

MISSING = "The folder or its drive is missing. What was read stays."
PASSED = "passed"  # the stamp of a file that went elsewhere, as to the journal, and is never read
NO_SOURCES = ("node_modules/", "site-packages/")
_SUFFIXES = tuple(SUFFIXES)


@dataclass
class Changes:
    problem: str = ""
    place: str = ""
    to_read: list[File] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)
    moved: dict[str, str] = field(default_factory=dict)  # the old name, and the new
    unchanged: int = 0

    def matter_to(self, source: Source) -> bool:
        return bool(self.to_read or self.gone) or (self.problem, self.place) != (source.problem, source.place)


def is_read(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES) and not any(each in name for each in NO_SOURCES)


def covers(source: Source, path: Path) -> bool:
    """Whether a refresh of this watched folder reads what is at `path`."""
    if not path.is_relative_to(source.location):
        return False
    within = path.relative_to(source.location)
    if any(map(is_hidden, within.parts)):
        return False
    name = within.as_posix()
    return not any(each in f"{name}/" for each in NO_SOURCES) if path.is_dir() else is_read(name)


def changes_in(source: Source, known: Mapping[str, str], moved_to: str = "") -> Changes:
    """`known` has the stamp of each file that was read."""
    folder, closed, seen = Path(moved_to or source.location), list[str](), set[str]()

    def note_closed(error: OSError) -> None:
        closed.append(f"{text_name(Path(error.filename).relative_to(folder).as_posix())}/")

    try:
        found = Changes(place=place_of(folder))
        if not any(folder.iterdir()) and known and found.place != source.place:
            return Changes(MISSING, source.place)
        for raw, file in files_in(folder, note_closed):
            if is_read(raw):
                seen.add(name := text_name(raw))
                with suppress(OSError):  # it is being replaced
                    if known.get(name) not in (stamp := stamp_of(file), PASSED):
                        found.to_read.append(File(name, str(file), stamp))
        folder.stat()  # a drive that was pulled meanwhile has not lost its files
    except (FileNotFoundError, NotADirectoryError):
        return Changes(MISSING, source.place)
    except OSError as cause:
        return Changes(f"The folder cannot be read: {cause.strerror}.", source.place)
    except InvalidInput as cause:
        return Changes(str(cause), source.place)
    found.unchanged = sum(known.get(each) != PASSED for each in seen) - len(found.to_read)
    gone = [each for each in known if each not in seen and not each.startswith(tuple(closed))]
    by_stamp = {known[each]: each for each in gone}
    for new in found.to_read:
        if new.name not in known and (old := by_stamp.pop(new.stamp, None)):
            found.moved[old] = new.name
    found.gone = [each for each in gone if each not in found.moved]
    return found
