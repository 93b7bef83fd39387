"""The tables of Readwise, of its Reader, and of Notion's databases."""

import re
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime

from assistant.base.errors import InvalidInput
from assistant.core.files.bundles import Member
from assistant.core.files.cells import BadCell, Times
from assistant.core.files.sheets import Sheet, folded, sheets_of
from assistant.features.library.documents import Document, Facts, Genre, Passage
from assistant.features.library.formats.passages import packed, require_length, short, title_of
from assistant.features.library.kinds import NOTION_ID

Skipped = list[tuple[str, str]]
_HIGHLIGHTS, _READER = {"highlight", "booktitle"}, {"title", "url", "saveddate"}
NO_HIGHLIGHT = frozenset({"discard", "h1", "h2", "h3"})


def _columns(header: list[str]) -> list[str] | None:
    keys = [folded(each[:80]) for each in header]
    return keys if set(keys) >= _HIGHLIGHTS or set(keys) >= _READER else None


def is_known(member: Member) -> bool:
    return bool(NOTION_ID.search(member.name) or next(sheets_of(member, _columns), None))


def _tags(cell: str) -> list[str]:
    return [short(it) for each in re.split("[,;]", cell) if (it := each.strip(" .[]'\"").lower())]


def _times(cells: list[str]) -> list[datetime | None]:
    """A highlight is worth having without its date. Readwise's are in UTC."""
    found: list[datetime | None] = [None] * len(cells)
    with suppress(InvalidInput):
        times = Times(cells)
        for index, cell in enumerate(cells):
            with suppress(BadCell):
                found[index] = time if (time := times.of(cell)).tzinfo else time.replace(tzinfo=UTC)
    return found


def _books(sheet: Sheet[list[str]], skipped: Skipped) -> list[Document]:
    rows = [(line, dict(zip(sheet.layout, row, strict=True))) for line, row in sheet.rows]
    lengths = Counter[str]()
    for _, row in rows:
        lengths[row["booktitle"]] += len(row["highlight"]) + len(row.get("note", ""))
    require_length(max(lengths.values(), default=0))
    books: dict[tuple[str, str], Document] = {}
    chapters: dict[tuple[str, str], str] = {}
    for (line, row), time in zip(rows, _times([it.get("highlightedat", "") for _, it in rows]), strict=True):
        key, note = (short(row["booktitle"]), short(row.get("bookauthor"))), row.get("note", "").strip()
        if marks := NO_HIGHLIGHT & {*_tags(row.get("tags", "")), *(_tags(note) if note[:1] == "." else ())}:
            chapters |= {} if "discard" in marks else {key: row["highlight"]}
        elif not (key[0] and row["highlight"].strip()):
            skipped.append((sheet.where(line), "It has no highlight, or no book."))
        else:
            identity, facts = f"readwise {key}", Facts(tags=_tags(row.get("documenttags", "")))
            book = books.setdefault(
                key, Document(Genre.HIGHLIGHTS, key[0], [], key[1], identity=identity, facts=facts)
            )
            text = row["highlight"] + f"\nYour note: {note}" * bool(note)
            book.passages += packed([Passage(text, chapters.get(key, ""))])
            book.time = max(filter(None, (book.time, time)), default=None)
    return list(books.values())


def _saved(sheet: Sheet[list[str]]) -> list[Document]:
    """Reader exports its list, without the texts."""
    rows = [dict(zip(sheet.layout, row, strict=True)) for _, row in sheet.rows]
    return [
        Document(
            Genre.DOCUMENT,
            title := short(row["title"] or row["url"]),
            packed([Passage(title), Passage(", ".join(tags := _tags(row.get("documenttags", ""))))]),
            url=short(row["url"], 2000),
            time=time,
            identity=f"reader {short(row.get('id') or row['url'])}",
            facts=Facts(tags=tags),
        )
        for row, time in zip(rows, _times([it["saveddate"] for it in rows]), strict=True)
    ]


def _database(member: Member, identity: str) -> list[Document]:
    def words(header: list[str], row: list[str]) -> str:
        return "; ".join(f"{name}: {cell}" for name, cell in zip(header, row, strict=True) if cell)

    return [
        Document(
            Genre.DOCUMENT,
            title_of(member.name),
            packed(Passage(words(sheet.header, row)) for _, row in sheet.rows),
            identity=f"notion table {identity}",
        )
        for sheet in sheets_of(member, lambda header: len(header) > 1 or None)
    ]


def tables(member: Member, skipped: Skipped) -> list[Document]:
    """Any other table is left alone."""
    if of_notion := NOTION_ID.search(member.name):
        return _database(member, of_notion[1])
    documents = []
    for sheet in sheets_of(member, _columns):
        skipped += sheet.skipped
        documents += _books(sheet, skipped) if "highlight" in sheet.layout else _saved(sheet)
    return documents
