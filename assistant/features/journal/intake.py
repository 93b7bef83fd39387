"""Taking imported entries in: each once, and never in the place of other words."""

import hashlib
import math
import os
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from typing import Any

from sqlalchemy import select, update
from sqlalchemy.dialects.sqlite import insert as upsert
from sqlalchemy.orm import Session

from assistant.base.errors import InvalidInput
from assistant.core.files.likeness import SHARED_FROM, loses_words, overlap
from assistant.core.importing.importer import Saving
from assistant.core.importing.report import STAYS_DELETED, Imported
from assistant.features.journal import fingerprints
from assistant.features.journal.entries import time_columns
from assistant.features.journal.formats.found import FoundEntry, FoundJournal
from assistant.features.journal.tables import (
    DAY_ONE,
    MARKDOWN,
    ChangeKind,
    Deletion,
    JournalChange,
    JournalEntry,
    Photo,
)
from assistant.store.schema import insert_all

ENTRIES_AT_ONCE = 250
PHOTO_BYTES_AT_ONCE = 20 * 10**6
MAX_PHOTO_BYTES = 100 * 10**6
SHARED_IF_MOVED = 0.85  # or if it was typed here, and changed in an export's note
LATER_VERSION = "A later version of it is in already."
CHANGED_TWICE = "It was changed both there and here. Your edit stays."


async def take_in(found: FoundJournal, saving: Saving, index_words: Callable[[], Awaitable[None]]) -> None:
    saving.report.skipped += found.skipped
    intake = _Intake(found, saving.report)
    done = 0
    for batch in _batches(found.entries):
        await saving.write(partial(intake.take, batch), [JournalEntry, Photo, JournalChange])
        await index_words()
        done += len(batch)
        saving.progress(done, len(found.entries))


def _batches(entries: Sequence[FoundEntry]) -> Iterator[list[FoundEntry]]:
    batch: list[FoundEntry] = []
    size = 0
    for entry in entries:
        batch.append(entry)
        size += sum(each.size for each in entry.photos)
        if len(batch) == ENTRIES_AT_ONCE or size > PHOTO_BYTES_AT_ONCE:
            yield batch
            batch = []
            size = 0
    if batch:
        yield batch


class _Stored:
    """The stored entries that some imported ones may be."""

    def __init__(self, db: Session, kind: str, entries: Sequence[FoundEntry]) -> None:
        prints = [each.fingerprint for each in entries]
        names = [each.name for each in entries if each.name]
        of_days = JournalEntry.local_date.in_({each.time.date() for each in entries})
        is_own = JournalEntry.fingerprint.is_(None) | JournalEntry.edited_at.is_not(None)
        is_named = of_days if kind == MARKDOWN else JournalEntry.source_message_id.in_(names)

        def rows(*conditions: Any) -> Sequence[JournalEntry]:
            return db.scalars(select(JournalEntry).where(*conditions)).all()

        self.by_fingerprint = {row.fingerprint: row for row in rows(JournalEntry.fingerprint.in_(prints))}
        # What was written or edited here, and comes back in a note of an export.
        self.by_own_words = {
            fingerprints.of_words(row.time, row.raw_text): row for row in rows(of_days, is_own)
        }
        self.by_name: dict[str | None, JournalEntry] = {}
        self.by_minute = defaultdict[str, list[JournalEntry]](list)
        # For notes, adding "" makes SQLite go by the days, and not through every entry of the source.
        of_source = (JournalEntry.source + "" if kind == MARKDOWN else JournalEntry.source) == kind
        named = rows(of_source, is_named) if names else ()
        for row in [*named, *(each for each in self.by_own_words.values() if each.fingerprint is None)]:
            self.by_name[row.source_message_id] = row
            self.by_minute[f"{row.time:%F %R}"].append(row)
        hashes = [*prints, *(fingerprints.of_name(kind, each) for each in names)]
        hashes += [fingerprints.of_letters(each.time, each.text) for each in entries]
        self.deleted = set(db.scalars(select(Deletion.digest).where(Deletion.digest.in_(hashes))))


class _Intake:
    def __init__(self, found: FoundJournal, report: Imported) -> None:
        self._kind = found.source
        self._report = report
        self._brought = {each.fingerprint for each in found.entries}
        self._seen: set[str] = set()  # fingerprints; two files may hold one entry
        self._is_noted = False  # among the journal's changes

    def take(self, entries: Sequence[FoundEntry], db: Session) -> None:
        stored = _Stored(db, self._kind, entries)
        new = []
        for entry in entries:
            try:
                if self._is_new(db, entry, stored):
                    new.append(entry)
            except InvalidInput as cause:
                self._report.skipped.append((entry.where, str(cause)))
        if new:
            self._add(db, new)
        if self._report.has_changed and not self._is_noted:
            db.add(JournalChange(kind=ChangeKind.IMPORTED))
            self._is_noted = True

    def _is_new(self, db: Session, entry: FoundEntry, stored: _Stored) -> bool:
        """Brings a stored one up to date. Raises where it is to be left out."""
        is_repeat = entry.fingerprint in self._seen
        self._seen.add(entry.fingerprint)
        same = stored.by_fingerprint.get(entry.fingerprint)
        same = same or stored.by_own_words.get(fingerprints.of_words(entry.time, entry.text))
        if same:
            self._renew(db, same, entry, {})
        elif not stored.deleted.isdisjoint(
            [entry.fingerprint, fingerprints.of_letters(entry.time, entry.text)]
        ):
            raise InvalidInput(STAYS_DELETED)
        elif is_repeat:
            self._report.unchanged += 1
        elif earlier := self._earlier_version(entry, stored):
            self._renew(db, earlier, entry, _rewriting(earlier, entry))
        elif entry.name and fingerprints.of_name(self._kind, entry.name) in stored.deleted:
            raise InvalidInput(STAYS_DELETED)
        else:
            return True
        return False

    def _earlier_version(self, entry: FoundEntry, stored: _Stored) -> JournalEntry | None:
        """Never one that is still in the source as it was."""
        if entry.name is None:
            return None
        if self._kind == DAY_ONE:
            row = stored.by_name.get(entry.name)
            return row if row and (entry.changed_at or row.fingerprint not in self._brought) else None
        # A note has no ids, so it takes the same minute and much the same words.
        candidates = (it for it in stored.by_minute[f"{entry.time:%F %R}"] if not self._is_brought(it))
        scored = [(_shared(each.raw_text, entry.text), each) for each in candidates]
        fitting = [(shared, row) for shared, row in scored if shared >= _least_shared(row, entry.name)]
        return max(fitting, key=lambda it: it[0])[1] if fitting else None

    def _is_brought(self, row: JournalEntry) -> bool:
        return (row.fingerprint or fingerprints.of_words(row.time, row.raw_text)) in self._brought

    def _renew(self, db: Session, row: JournalEntry, entry: FoundEntry, changes: dict[str, Any]) -> None:
        is_older = entry.changed_at and row.source_changed_at and entry.changed_at < row.source_changed_at
        changes = changes if is_older else _particulars(row, entry, changes)
        if changes:
            # Naming the text has it indexed again, with its tags.
            db.execute(update(JournalEntry).filter_by(id=row.id).values({"raw_text": row.raw_text} | changes))
        if self._add_photos(db, row.id, entry) or changes:
            self._report.updated += 1
        else:
            self._report.unchanged += 1

    def _add(self, db: Session, entries: list[FoundEntry]) -> None:
        rows = [
            {
                **_words_and_time(each),
                "source": self._kind,
                "source_message_id": each.name,
                "tags": each.tags,
                "place": each.place,
                "properties": each.properties,
            }
            for each in entries
        ]
        ids = insert_all(db, JournalEntry, rows)
        for entry_id, entry in zip(ids, entries, strict=True):
            self._add_photos(db, entry_id, entry)
        self._report.added += len(entries)

    def _add_photos(self, db: Session, entry_id: int, entry: FoundEntry) -> int:
        """Returns how many were new."""
        count = 0
        for photo in entry.photos:
            try:
                content = photo.whole(MAX_PHOTO_BYTES)
            except InvalidInput as cause:
                self._report.skipped.append((photo.name, str(cause)))
                continue
            digest = hashlib.sha256(content).hexdigest()[:32]
            row = {
                "journal_entry_id": entry_id,
                "digest": digest,
                "name": photo.base_name,
                "content": content,
            }
            count += db.connection().execute(upsert(Photo).on_conflict_do_nothing(), row).rowcount
        return count


def _shared(old: str, new: str) -> float:
    """A title that a short entry has gained does not make it another."""
    return max(overlap(old, new), overlap(old, re.sub(r"\A(?:#.*\n+)+", "", new)))


def _least_shared(row: JournalEntry, name: str) -> float:
    """Of its words, for an entry to be a later version of this one. Two diaries may share a template."""
    stored_name = row.source_message_id or ""
    if stored_name.startswith(name):
        return SHARED_FROM
    file = re.sub(r" \d{4}-\d\d-\d\d[ \d:]*$", "", stored_name)
    return math.inf if file and os.path.lexists(file) else SHARED_IF_MOVED


def _words_and_time(entry: FoundEntry) -> dict[str, Any]:
    return {
        "raw_text": entry.text,
        "fingerprint": entry.fingerprint,
        "is_starred": entry.is_starred,
        "source_changed_at": entry.changed_at,
        **time_columns(entry.time),
    }


def _rewriting(row: JournalEntry, entry: FoundEntry) -> dict[str, Any]:
    """The changes that give a stored entry its new words. Those that it loses are kept beside them."""
    if entry.changed_at and row.source_changed_at:
        is_older = entry.changed_at < row.source_changed_at
    else:
        is_older = entry.text in row.earlier_texts
    if is_older:
        raise InvalidInput(LATER_VERSION)
    if row.edited_at:
        raise InvalidInput(CHANGED_TWICE)
    replaced = [row.raw_text] if loses_words(row.raw_text, entry.text) else []
    values = _words_and_time(entry) | {"earlier_texts": [*row.earlier_texts, *replaced]}
    if row.fingerprint is None:  # it was typed here, and the note has neither its seconds nor its zone
        return {name: values[name] for name in ("raw_text", "earlier_texts")}
    return values | {"source_message_id": entry.name}


def _particulars(row: JournalEntry, entry: FoundEntry, changes: dict[str, Any]) -> dict[str, Any]:
    """`changes`, and those of its star, tags, place and properties. None that it has is taken away."""
    values: dict[str, Any] = {
        "is_starred": row.is_starred or entry.is_starred,
        "tags": list(dict.fromkeys([*row.tags, *entry.tags])),
        "place": entry.place or row.place,
        "properties": row.properties | entry.properties,
    }
    replaced = [
        f"{name.capitalize()}: {old}"
        for name, old in row.properties.items()
        if values["properties"][name] != old
    ]
    if values["place"] != row.place and row.place:
        replaced.append(row.place)
    if replaced:
        changes = changes | {
            "earlier_texts": [*changes.get("earlier_texts", row.earlier_texts), "\n".join(replaced)]
        }
    return {name: value for name, value in values.items() if value != getattr(row, name)} | changes
