"""Other programs' journals. Each module's `read` gives a `Found`, or None where the path is not its kind."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from assistant.base.errors import InvalidInput
from assistant.base.text import size_text

MAX_BYTES = 500 * 10**6
YEARS = range(1900, 2200)


@dataclass(frozen=True)
class Entry:
    where: str
    time: datetime  # with its offset
    text: str
    is_starred: bool = False
    name: str | None = None  # what stays the same when it is edited in its source
    changed_at: datetime | None = None  # there


@dataclass
class Found:
    kind: str
    entries: list[Entry] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)


def require_size(name: object, size: int) -> None:
    if size > MAX_BYTES:
        raise InvalidInput(f"{name} is too large: {size_text(size)}, and the limit is 500 MB.")


def start_of(file: Path) -> str:
    """Enough to tell its kind by."""
    with file.open(encoding="utf-8-sig", errors="replace") as text:
        return text.read(20_000)


def text_of(file: Path) -> str:
    require_size(file, file.stat().st_size)
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InvalidInput(f"{file.name} is not UTF-8 text. Save it as that.") from None


def localised(time: datetime) -> datetime:
    """One with no offset is on this machine's clock. Raises ValueError for one that is out of reach."""
    if time.year not in YEARS:
        raise ValueError
    try:
        return time if time.tzinfo else time.astimezone()
    except (OverflowError, OSError) as cause:
        raise ValueError from cause
