"""What the JSON exports of jrnl and of Day One have in common."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import Any

from assistant.base.text import count_text, listed, one_line
from assistant.core.files.bundles import Member
from assistant.core.files.text import MAX_BYTES, parsed_json
from assistant.features.journal.formats.found import FoundEntry, FoundJournal

Fields = dict[str, Any]
LONGEST_NAME = 60  # of a field, in the report
_KNOWN_AT_THE_TOP = {"entries", "metadata", "tags"}


def document_in(member: Member) -> Fields | None:
    """The file's JSON object, if it has a list of entries."""
    opening = member.opening().lstrip()
    if not (opening.startswith("{") and re.search('"(entries|tags)"', opening)):
        return None
    document: Fields = parsed_json(member.whole(MAX_BYTES))
    return document if isinstance(document.get("entries"), list) else None


def objects_in(value: object) -> list[Fields]:
    """The objects in a field that should be a list of them."""
    if not isinstance(value, list):
        return []
    return [item for item in value if isinstance(item, dict)]


def words_in(value: object) -> list[str]:
    """The texts in a field that should be a list of them, but may be a single one."""
    return [str(item).strip() for item in _as_list(value) if item]


def is_true(value: object) -> bool:
    return str(value).lower() in ("true", "1", "yes")


def any_entry_has(document: Fields, *names: str) -> bool:
    """Whether one entry has all of these fields."""
    return any(fields.keys() >= set(names) for fields in objects_in(document["entries"]))


def add_entries(
    journal: FoundJournal,
    document: Fields,
    file: str,
    read_entry: Callable[[str, Fields], FoundEntry],
    kept_fields: Collection[str],
) -> None:
    """Adds the document's entries to the journal, and notes each entry and field that is left out.

    `kept_fields` are those that `read_entry` keeps; one inside another is written as `outer.inner`.
    """
    lost_fields: set[str] = set()
    for number, fields in enumerate(document["entries"], 1):
        where = f"{file}, entry {number}"
        try:
            journal.entries.append(read_entry(where, fields))
            lost_fields.update(_lost_fields(fields, kept_fields))
        except (KeyError, ValueError, OverflowError):
            journal.skip(where, "It has no date that can be read.")
        except (TypeError, AttributeError):
            journal.skip(where, "It is no entry with a date and a text.")
    for name in document.keys() - _KNOWN_AT_THE_TOP:
        journal.skip(f"{file}, field {_quoted(name)}", "It is not kept.")
    if lost_fields:
        names = listed([_quoted(name) for name in sorted(lost_fields)])
        journal.skip(f"{file}, {count_text(len(lost_fields), 'field')} of its entries", f"Not kept: {names}.")


def _lost_fields(fields: Fields, kept: Collection[str], outer: str = "") -> Iterator[str]:
    for name, value in fields.items():
        path = outer + name
        if path in kept or not value:
            continue
        parts = _as_list(value)
        is_partly_kept = any(kept_path.startswith(f"{path}.") for kept_path in kept)
        if is_partly_kept and all(isinstance(part, dict) for part in parts):
            for part in parts:
                yield from _lost_fields(part, kept, f"{path}.")
        else:
            yield path


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _quoted(name: str) -> str:
    return f"“{one_line(name, LONGEST_NAME)}”"
