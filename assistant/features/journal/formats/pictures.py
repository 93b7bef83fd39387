"""Finds the picture that an entry names among the files that were brought."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from assistant.core.files.bundles import PICTURES, Member, member_of


class Pictures:
    """The pictures of one import, by their names without folder and suffix."""

    def __init__(self, members: Iterable[Member]) -> None:
        self._by_name = defaultdict[str, list[Member]](list)
        for member in members:
            if member.suffix in PICTURES:
                self._by_name[_bare_name(member.name)].append(member)

    def add_folder_beside(self, export: Member) -> None:
        """Adds the files of the folder `photos` that lies beside this file on the disk."""
        for file in Path(export.file).with_name("photos").glob("*"):
            if file.is_file():
                self._by_name[_bare_name(file.name)].append(member_of(file, f"photos/{file.name}"))

    def find(self, journal_file: Member, path: str) -> Member | None:
        """The one at that path, from the file's folder or the top one. A bare name may be anywhere."""
        namesakes = self._by_name.get(_bare_name(path), [])
        at_path: list[Member] = []
        for full_path in (journal_file.folder + path, path.lstrip("/")):
            folder = posixpath.dirname(posixpath.normpath(full_path))
            at_path += [picture for picture in namesakes if picture.folder.rstrip("/") == folder]
        for picture in at_path:
            if path.lower().endswith(picture.suffix):
                return picture
        if at_path:
            return at_path[0]
        return namesakes[0] if len(namesakes) == 1 and "/" not in path else None


def _bare_name(path: str) -> str:
    return posixpath.basename(path).rpartition(".")[0].lower()
