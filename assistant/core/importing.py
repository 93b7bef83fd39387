"""Bringing a file in. Each feature's importers say whether it is theirs, from its content."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from enum import IntEnum
from pathlib import Path
from typing import Any

from msgspec import Struct

from assistant.base.clock import now
from assistant.base.errors import InvalidInput, WorkerError
from assistant.base.text import count_text, listed
from assistant.base.values import Category
from assistant.privacy.retention import KEPT_DAYS, Retention


@dataclass
class Imported:
    kind: str
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: list[tuple[str, str]] = field(default_factory=list)  # where, and why

    @property
    def summary(self) -> str:
        counts = (self.added, "added"), (self.updated, "updated"), (self.unchanged, "unchanged")
        said = [f"{count:,} {word}" for count, word in (*counts, (len(self.skipped), "skipped")) if count]
        return f"{listed(said).capitalize() or 'Nothing was saved'}."


Progress = Callable[[int, int], object]  # done, of how many


class Preview(Struct, frozen=True):
    """For what the user must see and confirm before it is stored."""

    text: Callable[[Any], str]
    dated: Callable[[Any, date], Any] | None = None  # with the day that the user gives it
    # Given the parent window, what was found, and a function that gets what to store, or None.
    # With no dialog of its own, the text is shown.
    dialog: Callable[[Any, Any, Callable[[Any], object]], object] | None = None


class Aged(Struct, frozen=True):
    """Of what was found, the times by which retention would count its age."""

    category: Category
    noun: str
    times: Sequence[datetime]


class Turn(IntEnum):
    """When an importer is asked."""

    FIRST = -1
    IN_ORDER = 0
    LAST = 1


class Importer(Struct, frozen=True):
    about: str  # what it reads, for the message that nothing fits
    read: Callable[[Path], Any]  # on a thread, unless it is async; None where the path is not its kind
    store: Callable[[Any, Progress], Awaitable[Imported]]
    preview: Preview | None = None
    turn: Turn = Turn.IN_ORDER
    aged: Callable[[Any], Aged] | None = None  # where age does not count from the import


# Gives what is to be stored of what was found. It raises `Declined` where that is nothing.
Confirm = Callable[[Preview, Any], Awaitable[Any]]


class Declined(InvalidInput):
    pass


async def _nobody_confirms(preview: Preview, found: Any) -> Any:
    raise Declined("This is saved only after you have seen and confirmed it.")


def _notice(text: str) -> Preview:
    return Preview(lambda _: text)


def _expiry_warning(aged: Aged, retention: Retention) -> str:
    days = retention.days_of(aged.category)
    oldest_kept = now() - timedelta(days=days)
    if not days or not (too_old := sum(time < oldest_kept for time in aged.times)):
        return ""
    return (
        f"{too_old:,} of {count_text(len(aged.times), aged.noun)} would be deleted within the hour, because "
        f"“{aged.category.label}” is kept for only {count_text(days, 'day')}. To keep all, first change that "
        f"in Settings, under Your data ({KEPT_DAYS[aged.category].key})."
    )


async def import_path(
    importers: Sequence[Importer],
    path: Path,
    retention: Retention,
    progress: Progress = lambda *_: None,
    confirm: Confirm = _nobody_confirms,
) -> Imported:
    """It can be stopped and repeated: what is in already is not added again."""
    try:
        if not (path.is_file() or path.is_dir()):
            raise InvalidInput(f"{path} is no file or folder.")
        for importer in sorted(importers, key=lambda each: each.turn):
            is_async = inspect.iscoroutinefunction(importer.read)
            found = await (importer.read(path) if is_async else asyncio.to_thread(importer.read, path))
            if found is not None:
                found = await confirm(importer.preview, found) if importer.preview else found
                if importer.aged and (warning := _expiry_warning(importer.aged(found), retention)):
                    await confirm(_notice(warning), found)
                return await importer.store(found, progress)
    except OSError as cause:
        raise InvalidInput(f"{cause.filename or path} cannot be read: {cause.strerror}.") from cause
    except WorkerError as cause:
        raise InvalidInput(f"{path.name} cannot be read. {cause}") from cause
    kinds = "; ".join(each.about for each in importers if each.about)
    raise InvalidInput(f"{path.name or path} is nothing that can be imported. These can: {kinds}.")
