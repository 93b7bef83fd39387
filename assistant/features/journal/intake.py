"""Taking imported entries in: each once, and never in the place of other words."""

import hashlib
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial

from sqlalchemy import update
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Session

from assistant.base.errors import InvalidInput
from assistant.core.importing.importer import Saving
from assistant.core.importing.report import STAYS_DELETED, Imported
from assistant.features.journal.formats.found import FoundEntry, FoundJournal
from assistant.features.journal.matching import StoredEntries
from assistant.features.journal.merging import Columns, changes_from_copy, changes_from_new_version, new_row
from assistant.features.journal.tables import ChangeKind, JournalChange, JournalEntry, Photo
from assistant.store.schema import insert_all

ENTRIES_AT_ONCE = 250
PHOTO_BYTES_AT_ONCE = 20 * 10**6
MAX_PHOTO_BYTES = 100 * 10**6


async def take_in(journal: FoundJournal, saving: Saving, index_words: Callable[[], Awaitable[None]]) -> None:
    """Stores the journal's entries a batch at a time, and has Search index each batch."""
    saving.report.skipped += journal.skipped
    intake = _EntryIntake(journal, saving.report)
    done = 0
    for batch in _batches(journal.entries):
        await saving.write(partial(intake.take, batch), [JournalEntry, Photo, JournalChange])
        await index_words()
        done += len(batch)
        saving.progress(done, len(journal.entries))


def _batches(entries: Sequence[FoundEntry]) -> Iterator[list[FoundEntry]]:
    batch: list[FoundEntry] = []
    photo_bytes = 0
    for entry in entries:
        batch.append(entry)
        photo_bytes += sum(photo.size for photo in entry.photos)
        if len(batch) == ENTRIES_AT_ONCE or photo_bytes > PHOTO_BYTES_AT_ONCE:
            yield batch
            batch = []
            photo_bytes = 0
    if batch:
        yield batch


class _EntryIntake:
    """Adds, updates or leaves out each entry of one import, and counts that in the report."""

    def __init__(self, journal: FoundJournal, report: Imported) -> None:
        self._source = journal.source
        self._report = report
        self._brought = {entry.fingerprint for entry in journal.entries}
        self._seen: set[str] = set()  # fingerprints; two files may hold one entry
        self._is_noted = False  # among the journal's changes

    def take(self, batch: Sequence[FoundEntry], db: Session) -> None:
        stored = StoredEntries(db, self._source, batch, self._brought)
        new_entries = []
        for entry in batch:
            try:
                if not self._merge_if_known(db, entry, stored):
                    new_entries.append(entry)
            except InvalidInput as cause:
                self._report.skipped.append((entry.where, str(cause)))
            self._seen.add(entry.fingerprint)
        if new_entries:
            self._add(db, new_entries)
        if self._report.has_changed and not self._is_noted:
            db.add(JournalChange(kind=ChangeKind.IMPORTED))
            self._is_noted = True

    def _merge_if_known(self, db: Session, entry: FoundEntry, stored: StoredEntries) -> bool:
        """Returns whether the entry was known. Raises `InvalidInput` where it is to be left out."""
        if same := stored.same_as(entry):
            self._update(db, same, entry, changes_from_copy(same, entry))
            return True
        if stored.has_deleted_words(entry):
            raise InvalidInput(STAYS_DELETED)
        if entry.fingerprint in self._seen:
            self._report.unchanged += 1
            return True
        if earlier := stored.earlier_version_of(entry):
            self._update(db, earlier, entry, changes_from_new_version(earlier, entry))
            return True
        if stored.has_deleted_name(entry):
            raise InvalidInput(STAYS_DELETED)
        return False

    def _update(self, db: Session, row: JournalEntry, entry: FoundEntry, changes: Columns) -> None:
        if changes:
            # Naming the text has it indexed again, with its tags.
            db.execute(update(JournalEntry).filter_by(id=row.id).values({"raw_text": row.raw_text} | changes))
        new_photo_count = self._add_photos(db, row.id, entry)
        if changes or new_photo_count:
            self._report.updated += 1
        else:
            self._report.unchanged += 1

    def _add(self, db: Session, entries: list[FoundEntry]) -> None:
        entry_ids = insert_all(db, JournalEntry, [new_row(entry, self._source) for entry in entries])
        for entry_id, entry in zip(entry_ids, entries, strict=True):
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
            row = {
                "journal_entry_id": entry_id,
                "digest": hashlib.sha256(content).hexdigest()[:32],
                "name": photo.base_name,
                "content": content,
            }
            count += db.connection().execute(insert(Photo).on_conflict_do_nothing(), row).rowcount
        return count
