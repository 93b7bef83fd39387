"""Taking imported entries in, each once."""

import hashlib
import importlib
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from assistant.base.errors import InvalidInput
from assistant.base.events import Changed, Topic
from assistant.base.text import storable
from assistant.base.values import Category
from assistant.core.importing import Aged, Imported, Importer, Progress
from assistant.features.journal.entries import checked, placed
from assistant.features.journal.formats import Entry, Found
from assistant.features.journal.tables import Change, ChangeKind, JournalEntry

if TYPE_CHECKING:
    from assistant.core.core import Core

FORMATS = {
    "exports": "a JSON export of jrnl or Day One",
    "jrnl": "a jrnl text file",
    "notes": "dated Markdown notes",
}
AT_ONCE = 250


def _likeness(time: datetime, text: str) -> str:
    """By the clock on the wall, so that another export of it, or another time zone here, changes nothing."""
    return f"{time:%Y-%m-%d %H:%M} {' '.join(text.split())}"


class _Intake:
    def __init__(self, found: Found) -> None:
        self.result = Imported(found.kind, skipped=list(found.skipped))
        self._seen, self._names = Counter[str](), set[str]()
        self._is_noted = False  # among the journal's changes

    def take(self, db: Session, entries: Sequence[Entry]) -> None:
        usable = []
        for each in entries:
            try:
                usable.append(
                    (each, text := checked(each.text), self._fingerprint(_likeness(each.time, text)))
                )
            except InvalidInput as cause:
                self.result.skipped.append((each.where, str(cause)))
        table, names = JournalEntry, [storable(each.name) for each, *_ in usable if each.name]
        known = set(
            db.scalars(select(table.fingerprint).where(table.fingerprint.in_(it[2] for it in usable)))
        )
        of_source = select(table).filter_by(source=self.result.kind).where(table.source_message_id.in_(names))
        named = {row.source_message_id: row for row in db.scalars(of_source)}
        # What was written or edited here, and comes back in an export.
        own = select(table).where(table.local_date.in_({each.time.date() for each, *_ in usable}))
        own = own.where(table.fingerprint.is_(None) | table.edited_at.is_not(None))
        written_here = {_likeness(row.time, row.raw_text) for row in db.scalars(own)}
        new: list[dict[str, Any]] = []
        for each, text, fingerprint in usable:
            name = storable(each.name) if each.name and each.name not in self._names else None
            self._names.add(each.name or "")
            values = {
                "raw_text": text,
                "fingerprint": fingerprint,
                "is_starred": each.is_starred,
                "source_changed_at": each.changed_at,
                **placed(each.time),
            }
            if fingerprint in known or _likeness(each.time, text) in written_here:
                self.result.unchanged += 1
            elif name is None or name not in named:
                new.append(values | {"source": self.result.kind, "source_message_id": name})
            elif each.changed_at and each.changed_at < (named[name].source_changed_at or each.changed_at):
                self.result.skipped.append((each.where, "A later version of it is in already."))
            elif named[name].edited_at:
                self.result.skipped.append(
                    (each.where, "It was changed both there and here. Your edit stays.")
                )
            else:
                for column, value in values.items():
                    setattr(named[name], column, value)
                self.result.updated += 1
        if new:
            db.execute(insert(JournalEntry), new)
        self.result.added += len(new)
        if (self.result.added or self.result.updated) and not self._is_noted:
            db.add(Change(kind=ChangeKind.IMPORTED))
            self._is_noted = True

    def _fingerprint(self, likeness: str) -> str:
        """The same words can stand twice in one minute."""
        digest = hashlib.sha256(likeness.encode()).hexdigest()[:32]
        self._seen[digest] += 1
        return f"{digest}{self._seen[digest]}"


def _aged(found: Found) -> Aged:
    return Aged(Category.JOURNAL, "entry", [each.time for each in found.entries])


def importers(core: "Core") -> tuple[Importer, ...]:
    def read(module: str, path: Path) -> Any:
        return importlib.import_module(f"{__package__}.formats.{module}").read(path)

    async def store(found: Found, progress: Progress) -> Imported:
        intake = _Intake(found)
        try:
            for start in range(0, len(found.entries), AT_ONCE):
                await core.database.write(
                    partial(intake.take, entries=found.entries[start : start + AT_ONCE])
                )
                await core.search.index_words()
                progress(min(start + AT_ONCE, len(found.entries)), len(found.entries))
        finally:
            core.events.publish(Changed(Topic.JOURNAL))
        return intake.result

    return tuple(
        Importer(about, partial(read, module), store, aged=_aged) for module, about in FORMATS.items()
    )
