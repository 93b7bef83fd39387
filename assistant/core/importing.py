"""Bringing a file in. Each feature's importers say whether it is theirs, from its content."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from assistant.base.errors import InvalidInput
from assistant.base.text import count_text, listed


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
        return f"{listed(said).capitalize() or count_text(0, 'item')}."


Progress = Callable[[int, int], object]  # done, of how many


@dataclass(frozen=True)
class Importer:
    about: str  # what it reads, for the message that nothing fits
    read: Callable[[Path], Any]  # on a thread; None where the path is not its kind
    store: Callable[[Any, Progress], Awaitable[Imported]]


async def import_path(
    importers: Sequence[Importer], path: Path, progress: Progress = lambda *_: None
) -> Imported:
    """It can be stopped and repeated: what is in already is not added again."""
    try:
        if not (path.is_file() or path.is_dir()):
            raise InvalidInput(f"{path} is no file or folder.")
        for importer in importers:
            if (found := await asyncio.to_thread(importer.read, path)) is not None:
                return await importer.store(found, progress)
    except OSError as cause:
        raise InvalidInput(f"{cause.filename or path} cannot be read: {cause.strerror}.") from cause
    kinds = "; ".join(each.about for each in importers)
    raise InvalidInput(f"{path.name or path} is nothing that can be imported. These can: {kinds}.")
