"""Reads the tables of Readwise, of its Reader, and of Notion's databases."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import UTC, datetime

from assistant.base.errors import InvalidInput
from assistant.core.files.bundles import Member
from assistant.core.files.cells import BadCell, Times
from assistant.core.files.sheets import Sheet, folded, sheets_of
from assistant.features.library.documents import LONGEST_ADDRESS, Document, Facts, Genre, Passage, Skipped
from assistant.features.library.formats.passages import (
    LONGEST_PLACE,
    packed,
    require_length,
    short,
    table_texts,
    title_of,
)
from assistant.features.library.kinds import NOTION_ID

Row = dict[str, str]  # by the folded names of its columns
# The columns by which each of Readwise's two tables is known, and all those that are kept of it.
_SIGNS_OF_HIGHLIGHTS = {"highlight", "booktitle"}
_KEPT_OF_HIGHLIGHTS = {
    *_SIGNS_OF_HIGHLIGHTS,
    "bookauthor",
    "note",
    "tags",
    "documenttags",
    "location",
    "locationtype",
    "highlightedat",
}
_SIGNS_OF_READER = {"title", "url", "saveddate"}
_KEPT_OF_READER = {*_SIGNS_OF_READER, "id", "documenttags"}
_HEADING_TAGS = frozenset({"h1", "h2", "h3"})
# In a note, a word after a full stop is a tag: ".h1" or ".discard".
_NOTE_TAGS = re.compile(r"\A\s*(?:\.(?:h[123]|discard)\b[ ,]*)+", re.IGNORECASE)


def is_known(member: Member) -> bool:
    """Whether the table is Notion's or Readwise's. Any other is left alone."""
    if NOTION_ID.search(member.name):
        return True
    return next(sheets_of(member, _readwise_columns), None) is not None


def tables(member: Member, skipped: Skipped) -> list[Document]:
    """The documents in a known table. The rows and columns that are left out are added to `skipped`."""
    if notion_id := NOTION_ID.search(member.name):
        return _notion_database(member, notion_id[1], skipped)
    documents = []
    for sheet in sheets_of(member, _readwise_columns):
        has_highlights = "highlight" in sheet.layout
        kept = _KEPT_OF_HIGHLIGHTS if has_highlights else _KEPT_OF_READER
        skipped += sheet.skipped
        skipped += sheet.columns_left_out([index for index, name in enumerate(sheet.layout) if name in kept])
        documents += _books(sheet, skipped) if has_highlights else _reading_list(sheet)
    return documents


def _notion_database(member: Member, notion_id: str, skipped: Skipped) -> list[Document]:
    def any_header(header: list[str]) -> bool | None:
        return any(header) or None

    documents = []
    for sheet in sheets_of(member, any_header):
        skipped += sheet.skipped
        texts = table_texts(sheet.header, [cells for _, cells in sheet.rows])
        passages = packed(map(Passage, texts))
        identity = f"notion table {notion_id}"
        documents.append(Document(Genre.DOCUMENT, title_of(member.name), passages, identity=identity))
    return documents


def _readwise_columns(header: list[str]) -> list[str] | None:
    """The folded names of the columns, if this is the header of one of Readwise's tables."""
    names = [folded(name[:80]) for name in header]
    is_readwise = _SIGNS_OF_HIGHLIGHTS.issubset(names) or _SIGNS_OF_READER.issubset(names)
    return names if is_readwise else None


def _rows_of(sheet: Sheet[list[str]]) -> list[Row]:
    return [dict(zip(sheet.layout, cells, strict=True)) for _, cells in sheet.rows]


def _tags(cell: str) -> list[str]:
    tags = [tag.strip(" .[]'\"").lower() for tag in re.split("[,;]", cell)]
    return [short(tag) for tag in tags if tag]


def _times(rows: list[Row], column: str) -> list[datetime | None]:
    """Each row's time, where it can be read: a highlight is worth having without. Readwise's are in UTC."""
    cells = [row.get(column, "") for row in rows]
    times: list[datetime | None] = [None for _ in cells]
    with suppress(InvalidInput):
        reader = Times(cells)
        for index, cell in enumerate(cells):
            with suppress(BadCell):
                time = reader.of(cell)
                times[index] = time if time.tzinfo else time.replace(tzinfo=UTC)
    return times


def _reading_list(sheet: Sheet[list[str]]) -> list[Document]:
    """Reader exports only its list, without the texts."""
    rows = _rows_of(sheet)
    documents = []
    for row, time in zip(rows, _times(rows, "saveddate"), strict=True):
        title = short(row["title"] or row["url"])
        tags = _tags(row.get("documenttags", ""))
        document = Document(
            Genre.DOCUMENT,
            title,
            packed([Passage(title), Passage(", ".join(tags))]),
            url=short(row["url"], LONGEST_ADDRESS),
            time=time,
            identity=f"reader {short(row.get('id') or row['url'])}",
            facts=Facts(tags=tags),
        )
        documents.append(document)
    return documents


def _books(sheet: Sheet[list[str]], skipped: Skipped) -> list[Document]:
    rows = _rows_of(sheet)
    lengths = Counter[str]()
    for row in rows:
        lengths[row["booktitle"]] += len(row["highlight"]) + len(row.get("note", ""))
    require_length(max(lengths.values(), default=0))

    books = defaultdict[tuple[str, str], _Book](_Book)
    lines = [line for line, _ in sheet.rows]
    for line, row, time in zip(lines, rows, _times(rows, "highlightedat"), strict=True):
        tags = _tags_of_highlight(row)
        has_words = row["highlight"] or row.get("note")
        if "discard" in tags:
            skipped.append((sheet.where(line), "It is tagged “discard”."))
        elif not row["booktitle"] or not has_words:
            skipped.append((sheet.where(line), "It has no highlight, or no book."))
        else:
            books[short(row["booktitle"]), short(row.get("bookauthor"))].take(row, tags, time)
    return [book.document(title, author) for (title, author), book in books.items()]


def _tags_of_highlight(row: Row) -> list[str]:
    tags = _tags(row.get("tags", ""))
    if in_note := _NOTE_TAGS.match(row.get("note", "")):
        tags += _tags(in_note[0].replace(" ", ","))
    return list(dict.fromkeys(tags))


def _position_of(row: Row) -> str:
    if not row.get("location"):
        return ""
    return f"{row.get('locationtype') or 'location'} {row['location']}"


class _Book:
    """Gathers the highlights of one book under their chapters."""

    def __init__(self) -> None:
        self._passages: list[Passage] = []
        self._tags: list[str] = []
        self._times: list[datetime] = []
        self._chapter = ""
        self._is_chapter_bare = False  # nothing stands under its heading so far

    def take(self, row: Row, tags: list[str], time: datetime | None) -> None:
        """Adds a row. One tagged as a heading begins a chapter, and its note is kept like any other."""
        lines = []
        if _HEADING_TAGS.isdisjoint(tags):
            lines.append(row["highlight"])
        else:
            self._begin_chapter(row["highlight"])
        if note := _NOTE_TAGS.sub("", row.get("note", "")).strip():
            lines.append(f"Your note: {note}")
        if own_tags := ", ".join(tag for tag in tags if tag not in _HEADING_TAGS):
            lines.append(f"Tags: {own_tags}")
        if lines:
            self._add(lines, _position_of(row))
        self._tags += _tags(row.get("documenttags", ""))
        if time:
            self._times.append(time)

    def document(self, title: str, author: str) -> Document:
        self._end_chapter()
        return Document(
            Genre.HIGHLIGHTS,
            title,
            self._passages,
            author,
            time=max(self._times, default=None),
            identity=f"readwise {(title, author)}",
            facts=Facts(tags=list(dict.fromkeys(self._tags))),
        )

    def _begin_chapter(self, heading: str) -> None:
        self._end_chapter()
        self._chapter = heading
        self._is_chapter_bare = True

    def _end_chapter(self) -> None:
        """A heading with nothing under it is kept as text."""
        if self._is_chapter_bare:
            self._add([self._chapter], "")

    def _add(self, lines: list[str], position: str) -> None:
        place = ", ".join(part for part in (self._chapter, position) if part)
        is_heading_cut_short = self._is_chapter_bare and len(place) > LONGEST_PLACE
        if is_heading_cut_short and lines != [self._chapter]:
            self._passages += packed([Passage(self._chapter, self._chapter)])
        self._passages += packed([Passage("\n".join(lines), place)])
        self._is_chapter_bare = False
