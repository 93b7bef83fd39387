"""Other programs' journals, as entries."""

from dataclasses import dataclass, field
from datetime import datetime

from assistant.core.files.bundles import Member


@dataclass(slots=True)
class Entry:
    where: str
    time: datetime  # with its offset
    text: str
    is_starred: bool = False
    name: str | None = None  # its id in its source; for a Markdown note, its file and its day
    changed_at: datetime | None = None  # there
    tags: list[str] = field(default_factory=list)
    place: str = ""
    properties: dict[str, str] = field(default_factory=dict)
    photos: list[Member] = field(default_factory=list)
    fingerprint: str = ""


@dataclass
class Found:
    kind: str
    entries: list[Entry] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)


MARKDOWN = "Markdown"
DAY_ONE = "Day One"
JRNL = "jrnl"
