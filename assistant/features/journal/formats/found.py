"""What has been read from another program's journal, and is not yet stored."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from assistant.core.files.bundles import Member

FindPhoto = Callable[[str], Member | None]  # given the name or the path that the entry has for it


@dataclass(slots=True)
class FoundEntry:
    """One entry, as its file has it."""

    where: str  # its file and its line or number, for the report
    time: datetime  # with its offset
    text: str
    is_starred: bool = False
    name: str | None = None  # its id in its source; for a Markdown note, its file and its day
    changed_at: datetime | None = None  # in its source
    tags: list[str] = field(default_factory=list)
    place: str = ""
    properties: dict[str, str] = field(default_factory=dict)
    photos: list[Member] = field(default_factory=list)
    fingerprint: str = ""


@dataclass
class FoundJournal:
    """The entries from one program, and what had to be left out."""

    source: str  # such as "Day One"
    entries: list[FoundEntry] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)  # where, and why

    def skip(self, where: str, why: str) -> None:
        self.skipped.append((where, why))
