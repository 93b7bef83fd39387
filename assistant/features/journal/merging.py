"""Works out the columns that an imported entry sets, or changes in a stored one. No words get lost."""

from typing import Any

from assistant.base.errors import InvalidInput
from assistant.core.files.likeness import loses_words
from assistant.features.journal.entries import time_columns
from assistant.features.journal.formats.found import FoundEntry
from assistant.features.journal.tables import JournalEntry, property_lines

LATER_VERSION = "A later version of it is in already."
CHANGED_TWICE = "It was changed both there and here. Your edit stays."
Columns = dict[str, Any]


def new_row(entry: FoundEntry, source: str) -> Columns:
    """The columns of an entry that is not stored yet."""
    return {
        **_version_columns(entry),
        "source": source,
        "tags": entry.tags,
        "place": entry.place,
        "properties": entry.properties,
    }


def changes_from_copy(row: JournalEntry, entry: FoundEntry) -> Columns:
    """What changes in a stored entry that is imported again with the same words."""
    if entry.changed_at and row.source_changed_at and entry.changed_at < row.source_changed_at:
        return {}
    return _with_particulars(row, entry, {})


def changes_from_new_version(row: JournalEntry, entry: FoundEntry) -> Columns:
    """What gives a stored entry its new words. Raises `InvalidInput` where the stored ones must stay."""
    if _is_earlier_version(entry, row):
        raise InvalidInput(LATER_VERSION)
    if row.edited_at:
        raise InvalidInput(CHANGED_TWICE)
    was_typed_here = row.fingerprint is None  # then the note has neither its seconds nor its zone
    changes: Columns = {"raw_text": entry.text} if was_typed_here else _version_columns(entry)
    changes["earlier_texts"] = list(row.earlier_texts)
    if loses_words(row.raw_text, entry.text):
        changes["earlier_texts"].append(row.raw_text)
    return _with_particulars(row, entry, changes)


def _is_earlier_version(entry: FoundEntry, row: JournalEntry) -> bool:
    if entry.changed_at and row.source_changed_at:
        return entry.changed_at < row.source_changed_at
    return entry.text in row.earlier_texts


def _version_columns(entry: FoundEntry) -> Columns:
    return {
        "raw_text": entry.text,
        "fingerprint": entry.fingerprint,
        "is_starred": entry.is_starred,
        "source_message_id": entry.name,
        "source_changed_at": entry.changed_at,
        **time_columns(entry.time),
    }


def _with_particulars(row: JournalEntry, entry: FoundEntry, changes: Columns) -> Columns:
    """`changes`, and those of its star, tags, place and properties. None that it has is taken away."""
    merged = {
        "is_starred": row.is_starred or entry.is_starred,
        "tags": list(dict.fromkeys([*row.tags, *entry.tags])),
        "place": entry.place or row.place,
        "properties": row.properties | entry.properties,
    }
    all_changes = {name: value for name, value in merged.items() if value != getattr(row, name)} | changes
    if replaced := _replaced_particulars(row, entry):
        earlier_texts = changes.get("earlier_texts", row.earlier_texts)
        all_changes["earlier_texts"] = [*earlier_texts, "\n".join(replaced)]
    return all_changes


def _replaced_particulars(row: JournalEntry, entry: FoundEntry) -> list[str]:
    """The stored properties and place for which the imported entry has other values, a line each."""
    replaced = {name: old for name, old in row.properties.items() if entry.properties.get(name, old) != old}
    lines = property_lines(replaced)
    if row.place and entry.place and entry.place != row.place:
        lines.append(row.place)
    return lines
