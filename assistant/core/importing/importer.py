"""What a feature gives in order to import a kind of file."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from msgspec import Struct
from sqlalchemy.orm import Session

from assistant.base.categories import Category
from assistant.base.errors import InvalidInput
from assistant.core.importing.report import Imported, Progress
from assistant.store.database import Database
from assistant.store.schema import Table

if TYPE_CHECKING:
    from assistant.core.files.bundles import Bundle, Member
    from assistant.core.importing.sorting import Sorting

T = TypeVar("T")


class Write(Protocol):
    """One transaction. An import records what it changes in `tables`, so that it can be undone."""

    def __call__(self, work: Callable[[Session], T], tables: Sequence[type[Table]], /) -> Awaitable[T]: ...


@dataclass(frozen=True)
class Saving:
    """What an importer stores with."""

    write: Write
    report: Imported
    progress: Progress = lambda *_: None


def unrecorded(database: Database, kind: str) -> Saving:
    """For what comes in by itself, as with a sync or a watched folder. There is nothing to undo."""
    return Saving(lambda work, _: database.write(work), Imported(kind))


class Preview(Struct, frozen=True):
    """For what the user must see and confirm before it is stored."""

    text: Callable[[Any], str]
    dated: Callable[[Any, date], Any] | None = None  # with the day that the user gives it
    # Given the parent window, what was found, and a function that gets what to store, or None.
    # With no dialog of its own, the text is shown.
    dialog: Callable[[Any, Any, Callable[[Any], object]], object] | None = None


class Aged(Struct, frozen=True):
    """Something that was found, as retention would see it."""

    category: Category
    noun: str
    count: int
    older_than: Callable[[datetime], int]


def aged(category: Category, noun: str, times: Sequence[datetime]) -> list[Aged]:
    def older_than(moment: datetime) -> int:
        return sum(time < moment for time in times)

    return [Aged(category, noun, len(times), older_than)]


class ImportFinding(Struct, frozen=True):
    """What an importer has read, and not yet stored."""

    kind: str
    content: Any
    where: str = ""  # its file, for the report of one that is declined
    preview: Preview | None = None
    aged: Sequence[Aged] = ()  # where age does not count from the import


class Precedence(IntEnum):
    """When an importer is asked. The later, the less evidence it needs."""

    WHOLE_FOLDERS = 0
    TABLES = 1
    DATED_TEXTS = 2
    ANY_TEXT = 3


class Importer(Struct, frozen=True):
    """Reads one kind of file, and stores what it finds."""

    about: str  # what it reads, for the message that nothing fits
    precedence: Precedence
    # Takes its files, and gives a list of `ImportFinding`; on a thread, unless async.
    read: Callable[["Sorting"], Any]
    store: Callable[[Any, Saving], Awaitable[None]]
    # The files that are its own, though the importers of tables or of dated texts might take them.
    claims: Callable[["Bundle"], Iterable["Member"]] | None = None
    # For a file that is attached to a question: its text with secrets masked, or None for another kind.
    text_of: Callable[[Path], Awaitable[str | None]] | None = None
    save_page: Callable[[str, Saving], Awaitable[None]] | None = None  # given a web address
    # Whether a file adds to what another one holds, and so is taken after those that were brought with it.
    comes_last: Callable[["Member"], bool] | None = None


# Gives what is to be stored of what was found. It raises `Declined` where that is nothing.
Confirm = Callable[[Preview, Any], Awaitable[Any]]


class Declined(InvalidInput):
    """The user did not confirm what was found, so none of it is stored."""
