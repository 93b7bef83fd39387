"""What the JSON exports of jrnl and of Day One have in common."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from typing import Any

from assistant.base.text import count_text, listed, one_line
from assistant.core.files.bundles import Member
from assistant.core.files.text import MAX_BYTES, parsed_json
from assistant.features.journal.formats.found import FoundEntry, FoundJournal

Fields = dict[str, Any]


def document_in(member: Member) -> Fields | None:
    """None where it has no list of entries."""
    opening = member.opening().lstrip()
    if not (opening.startswith("{") and re.search('"(entries|tags)"', opening)):
        return None
    document: Fields = parsed_json(member.whole(MAX_BYTES))
    return document if isinstance(document.get("entries"), list) else None


def any_entry_has(document: Fields, *names: str) -> bool:
    return any(isinstance(each, dict) and each.keys() >= set(names) for each in document["entries"])


def is_true(value: object) -> bool:
    return str(value).lower() in ("true", "1", "yes")


def words_in(value: object) -> list[str]:
    """Of a field that should be a list of them."""
    return [str(each).strip() for each in (value if isinstance(value, list) else [value]) if each]


def entries_in(
    document: Fields,
    file: str,
    found: FoundJournal,
    read: Callable[[str, Fields], FoundEntry],
    known: Collection[str],
) -> FoundJournal:
    """`known` has the fields that `read` keeps; one inside another is written as `outer.inner`."""
    unread = Counter[str]()
    for number, fields in enumerate(document["entries"], 1):
        where = f"{file}, entry {number}"
        try:
            found.entries.append(read(where, fields))
            unread.update(set(_unread_fields(fields, known)))
        except (KeyError, ValueError, OverflowError):
            found.skipped.append((where, "It has no date that can be read."))
        except (TypeError, AttributeError):
            found.skipped.append((where, "It is no entry with a date and a text."))
    for name in document.keys() - {"entries", "metadata", "tags"}:
        found.skipped.append((f"{file}, field “{one_line(name, 60)}”", "It is not kept."))
    if unread:
        names = listed([f"“{one_line(each, 60)}”" for each in sorted(unread)])
        where = f"{file}, {count_text(len(unread), 'field')} of its entries"
        found.skipped.append((where, f"Not kept: {names}."))
    return found


def _unread_fields(fields: Fields, known: Collection[str], outer: str = "") -> Iterator[str]:
    for name, value in fields.items():
        path = outer + name
        if path in known or not value:
            continue
        parts = value if isinstance(value, list) else [value]
        if any(each.startswith(f"{path}.") for each in known) and all(isinstance(it, dict) for it in parts):
            for part in parts:
                yield from _unread_fields(part, known, f"{path}.")
        else:
            yield path
