"""Recognises an imported entry among those that are stored, or that the user has deleted."""

import math
import os
import re
from collections import defaultdict
from collections.abc import Container, Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from assistant.core.files.likeness import SHARED_FROM, overlap
from assistant.features.journal import fingerprints
from assistant.features.journal.formats.found import FoundEntry
from assistant.features.journal.tables import DAY_ONE, MARKDOWN, Deletion, JournalEntry

SHARED_IF_MOVED = 0.85  # of its words; also if it was typed here, and changed in an export's note
_LEADING_TITLES = re.compile(r"\A(?:#.*\n+)+")
_DATE_AFTER_A_PATH = re.compile(r" \d{4}-\d\d-\d\d[ \d:]*$")


class StoredEntries:
    """The stored entries and deletions that one batch of imported entries may match."""

    def __init__(
        self, db: Session, source: str, batch: Sequence[FoundEntry], brought: Container[str]
    ) -> None:
        """`brought` has the fingerprints of all entries of the import, in whichever batch."""
        self._source = source
        self._brought = brought
        self._deleted = _deleted_digests(db, source, batch)

        has_a_fingerprint = JournalEntry.fingerprint.in_([entry.fingerprint for entry in batch])
        self._by_fingerprint = {row.fingerprint: row for row in _rows(db, has_a_fingerprint)}

        # What was written or edited here may come back in a note of an export.
        is_worded_here = JournalEntry.fingerprint.is_(None) | JournalEntry.edited_at.is_not(None)
        worded_here = _rows(db, _is_of_their_days(batch), is_worded_here)
        self._by_present_words = {fingerprints.of_words(row.time, row.raw_text): row for row in worded_here}

        typed_here = [row for row in self._by_present_words.values() if row.fingerprint is None]
        from_source = _rows_from_source(db, source, batch)
        self._by_name = {row.source_message_id: row for row in from_source}
        self._by_minute = defaultdict[str, list[JournalEntry]](list)
        for row in [*from_source, *typed_here]:
            self._by_minute[_minute_of(row.time)].append(row)

    def same_as(self, entry: FoundEntry) -> JournalEntry | None:
        """The stored entry that has this time and these words, or had them when it was imported."""
        if row := self._by_fingerprint.get(entry.fingerprint):
            return row
        return self._by_present_words.get(fingerprints.of_words(entry.time, entry.text))

    def earlier_version_of(self, entry: FoundEntry) -> JournalEntry | None:
        """The stored entry that this one has been changed from. Never one that is still in the source."""
        if entry.name is None:
            return None
        if self._source != DAY_ONE:
            return self._most_alike(entry, entry.name)
        row = self._by_name.get(entry.name)
        if row and (entry.changed_at or row.fingerprint not in self._brought):
            return row
        return None

    def has_deleted_words(self, entry: FoundEntry) -> bool:
        """Whether the user has deleted an entry with this time and these words."""
        of_letters = fingerprints.of_letters(entry.time, entry.text)
        return entry.fingerprint in self._deleted or of_letters in self._deleted

    def has_deleted_name(self, entry: FoundEntry) -> bool:
        """Whether the user has deleted an entry with this id in its source."""
        return entry.name is not None and fingerprints.of_name(self._source, entry.name) in self._deleted

    def _most_alike(self, entry: FoundEntry, name: str) -> JournalEntry | None:
        """A note has no ids, so it takes the same minute and much the same words."""
        shares = {}
        for row in self._by_minute[_minute_of(entry.time)]:
            if (row.fingerprint or fingerprints.of_words(row.time, row.raw_text)) in self._brought:
                continue
            share = _shared_words(row.raw_text, entry.text)
            if share >= _least_shared(row, name):
                shares[row] = share
        return max(shares, key=lambda row: shares[row], default=None)


def _rows(db: Session, *conditions: ColumnElement[bool]) -> Sequence[JournalEntry]:
    return db.scalars(select(JournalEntry).where(*conditions)).all()


def _is_of_their_days(batch: Sequence[FoundEntry]) -> ColumnElement[bool]:
    return JournalEntry.local_date.in_({entry.time.date() for entry in batch})


def _rows_from_source(db: Session, source: str, batch: Sequence[FoundEntry]) -> Sequence[JournalEntry]:
    """Those that were imported from this source, with the batch's ids, or for notes on the batch's days."""
    names = [entry.name for entry in batch if entry.name]
    if not names:
        return []
    if source == MARKDOWN:
        # Adding "" makes SQLite go by the days, and not through every entry of the source.
        return _rows(db, JournalEntry.source + "" == source, _is_of_their_days(batch))
    return _rows(db, JournalEntry.source == source, JournalEntry.source_message_id.in_(names))


def _deleted_digests(db: Session, source: str, batch: Sequence[FoundEntry]) -> set[str]:
    digests = []
    for entry in batch:
        digests += [entry.fingerprint, fingerprints.of_letters(entry.time, entry.text)]
        if entry.name:
            digests.append(fingerprints.of_name(source, entry.name))
    return set(db.scalars(select(Deletion.digest).where(Deletion.digest.in_(digests))))


def _minute_of(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M}"


def _shared_words(old: str, new: str) -> float:
    """A title that a short entry has gained does not make it another."""
    return max(overlap(old, new), overlap(old, _LEADING_TITLES.sub("", new)))


def _least_shared(row: JournalEntry, name: str) -> float:
    """The share of its words that a later version of the stored entry must have."""
    stored_name = row.source_message_id or ""
    if stored_name.startswith(name):
        return SHARED_FROM
    its_file = _DATE_AFTER_A_PATH.sub("", stored_name)
    if its_file and os.path.lexists(its_file):
        return math.inf  # it is from another diary, and two may share a template
    return SHARED_IF_MOVED
