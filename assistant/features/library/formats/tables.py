"""The tables of Readwise, of its Reader, and of Notion's databases."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime

from assistant.base.errors import InvalidInput
from assistant.core.files.bundles import Member
from assistant.core.files.cells import BadCell, Times
from assistant.core.files.sheets import Sheet, folded, sheets_of
from assistant.features.library.documents import Document, Facts, Genre, Passage
from assistant.features.library.formats.passages import (
    LONGEST_PLACE,
    packed,
    require_length,
    short,
    table_texts,
    title_of,
)
from assistant.features.library.kinds import NOTION_ID

Skipped = list[tuple[str, str]]
Row = dict[str, str]
_HIGHLIGHTS = {"highlight", "booktitle"}
_OF_HIGHLIGHTS = {
    *_HIGHLIGHTS,
    "bookauthor",
    "note",
    "tags",
    "documenttags",
    "location",
    "locationtype",
    "highlightedat",
}
_READER = {"title", "url", "saveddate"}
_OF_READER = {*_READER, "id", "documenttags"}
_HEADINGS = frozenset({"h1", "h2", "h3"})
# In a note, a word after a full stop is a tag: ".h1" or ".discard".
_NOTE_TAGS = re.compile(r"\A\s*(?:\.(?:h[123]|discard)\b[ ,]*)+", re.IGNORECASE)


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


@dataclass
class _Book:
    passages: list[Passage] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    times: list[datetime] = field(default_factory=list)
    chapter: str = ""
    is_chapter_bare: bool = False

    def begin_chapter(self, heading: str) -> None:
        self.end_chapter()
        self.chapter = heading
        self.is_chapter_bare = True

    def end_chapter(self) -> None:
        """A heading with nothing under it is kept as text."""
        if self.is_chapter_bare:
            self.add([self.chapter], "")

    def add(self, lines: list[str], position: str) -> None:
        place = ", ".join(filter(None, (self.chapter, position)))
        if self.is_chapter_bare and len(place) > LONGEST_PLACE and lines != [self.chapter]:
            self.passages += packed([Passage(self.chapter, self.chapter)])
        self.passages += packed([Passage("\n".join(lines), place)])
        self.is_chapter_bare = False

    def take(self, row: Row, tags: list[str]) -> None:
        """A row tagged as a heading begins a chapter. Its note is kept like any other."""
        note = _NOTE_TAGS.sub("", row.get("note", "")).strip()
        own_tags = [each for each in tags if each not in _HEADINGS]
        lines = [f"{label}: {it}" for label, it in (("Your note", note), ("Tags", ", ".join(own_tags))) if it]
        if _HEADINGS.isdisjoint(tags):
            lines.insert(0, row["highlight"])
        else:
            self.begin_chapter(row["highlight"])
        if lines:
            position = (
                f"{row.get('locationtype') or 'location'} {row['location']}" if row.get("location") else ""
            )
            self.add(lines, position)
        self.tags += _tags(row.get("documenttags", ""))


def _books(sheet: Sheet[list[str]], skipped: Skipped) -> list[Document]:
    rows = [(line, dict(zip(sheet.layout, row, strict=True))) for line, row in sheet.rows]
    lengths = Counter[str]()
    for _, row in rows:
        lengths[row["booktitle"]] += len(row["highlight"]) + len(row.get("note", ""))
    require_length(max(lengths.values(), default=0))
    books = defaultdict[tuple[str, str], _Book](_Book)
    for (line, row), time in zip(rows, _times([it.get("highlightedat", "") for _, it in rows]), strict=True):
        in_note = _NOTE_TAGS.match(row.get("note", ""))
        tags = list(
            dict.fromkeys(_tags(row.get("tags", "")) + _tags(in_note[0].replace(" ", ",") if in_note else ""))
        )
        if "discard" in tags:
            skipped.append((sheet.where(line), "It is tagged “discard”."))
        elif not (row["booktitle"] and (row["highlight"] or row.get("note"))):
            skipped.append((sheet.where(line), "It has no highlight, or no book."))
        else:
            book = books[short(row["booktitle"]), short(row.get("bookauthor"))]
            book.take(row, tags)
            book.times += filter(None, [time])
    return [_document(key, book) for key, book in books.items()]


def _document(key: tuple[str, str], book: _Book) -> Document:
    book.end_chapter()
    title, author = key
    facts = Facts(tags=list(dict.fromkeys(book.tags)))
    time = max(book.times, default=None)
    return Document(
        Genre.HIGHLIGHTS, title, book.passages, author, time=time, identity=f"readwise {key}", facts=facts
    )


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


def _database(member: Member, identity: str, skipped: Skipped) -> list[Document]:
    documents = []
    for sheet in sheets_of(member, lambda header: any(header) or None):
        skipped += sheet.skipped
        passages = packed(map(Passage, table_texts(sheet.header, [row for _, row in sheet.rows])))
        documents.append(
            Document(Genre.DOCUMENT, title_of(member.name), passages, identity=f"notion table {identity}")
        )
    return documents


def tables(member: Member, skipped: Skipped) -> list[Document]:
    """Any other table is left alone."""
    if of_notion := NOTION_ID.search(member.name):
        return _database(member, of_notion[1], skipped)
    documents = []
    for sheet in sheets_of(member, _columns):
        has_highlights = "highlight" in sheet.layout
        kept = _OF_HIGHLIGHTS if has_highlights else _OF_READER
        skipped += sheet.skipped
        skipped += sheet.columns_left_out([at for at, key in enumerate(sheet.layout) if key in kept])
        documents += _books(sheet, skipped) if has_highlights else _saved(sheet)
    return documents
