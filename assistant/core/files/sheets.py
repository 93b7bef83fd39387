"""Tables in CSV files and workbooks, as people and spreadsheets save them."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice
from typing import Any, Generic, TypeVar

from assistant.base.errors import InvalidInput
from assistant.base.text import one_line, size_text
from assistant.core.files.bundles import Member
from assistant.core.files.text import decoded, require_size

T = TypeVar("T")
Row = tuple[int, list[str]]  # with its line
TEXTS = (".csv", ".tsv", ".txt")
WORKBOOKS = (".xlsx", ".xls", ".ods")
MAX_BYTES = 100 * 10**6
MAX_WORKBOOK_UNPACKED = 200 * 10**6
HEADER_WITHIN = 40  # rows
MAX_ROWS = 1_000_000
_SEPARATORS = ",;\t|"


class TooManyRows(InvalidInput):
    """A table is longer than the limit."""


@dataclass(frozen=True)
class Sheet(Generic[T]):
    """A table under its header, with the rows that could not be read."""

    name: str
    layout: T  # what was made of its header
    header: list[str]
    above: list[list[str]]
    rows: list[Row]  # none is empty, and each is as wide as the header
    skipped: list[tuple[str, str]]

    def where(self, line: int) -> str:
        return f"{self.name}, line {line}"

    def filled_columns(self, besides: Collection[int]) -> list[str]:
        """The headers of the other columns that hold anything."""
        others = (at for at in range(len(self.header)) if at not in besides)
        filled = (at for at in others if any(row[at] for _, row in self.rows))
        return [one_line(self.header[at], 60) or f"number {at + 1}" for at in filled]

    def columns_left_out(self, read: Collection[int]) -> list[tuple[str, str]]:
        return [(f"{self.name}, column “{it}”", "It is not kept.") for it in self.filled_columns(read)]


def folded(text: str) -> str:
    """Letters and digits only, without case or accents, so that snake_case is the same."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def sheets_of(
    member: Member, recognise: Callable[[list[str]], T | None], most_rows: int = MAX_ROWS
) -> Iterator[Sheet[T]]:
    """The file's tables that have a row near the top that `recognise` takes for its header."""
    if member.suffix in WORKBOOKS and member.start(4) in (b"PK\3\4", b"\xd0\xcf\x11\xe0"):
        yield from _sheets_of_workbook(member, recognise, most_rows)
        return
    if separator := _separator_of(member, recognise):
        require_size("It", member.size, MAX_BYTES)
        _require_rows(member, _lines_in(member), most_rows)
        text = decoded(member.whole(MAX_BYTES))
        is_ended = text.endswith("\n")
        if sheet := _sheet(member.name, _csv_rows(text, separator), recognise, is_ended):
            yield sheet


def lines_of_table(member: Member, recognise: Callable[[list[str]], object]) -> int:
    """Counts the lines of a CSV that `sheets_of` would read, quickly. Zero for any other file."""
    return _lines_in(member) if member.suffix in TEXTS and _separator_of(member, recognise) else 0


def _separator_of(member: Member, recognise: Callable[[list[str]], object]) -> str:
    start = member.opening()
    for separator in _SEPARATORS:
        if any(recognise(cells) for _, cells in islice(_csv_rows(start, separator), HEADER_WITHIN)):
            return separator
    return ""


def _lines_in(member: Member) -> int:
    """Without holding the file in memory."""
    feeds = 0
    returns = 0
    for block in member.blocks():
        feeds += block.count(b"\n")
        returns += block.count(b"\r")
    return feeds or returns


def _require_rows(member: Member, lines: int, most_rows: int) -> None:
    if lines > most_rows + HEADER_WITHIN:
        raise TooManyRows(f"It has more than {most_rows:,} rows, which is the limit.")


def _csv_rows(text: str, separator: str) -> Iterator[Row]:
    """A row that cannot be read has no cells, and costs no more than its own first line."""
    lines = io.StringIO(text.replace("\0", ""), newline=None).readlines()
    at = 0
    while at < len(lines):
        first = at
        reader = csv.reader(
            map(lines.__getitem__, range(at, len(lines))), delimiter=separator, skipinitialspace=True
        )
        try:
            for cells in reader:
                if first + reader.line_num > at + 1 and _swallows_rows(cells, separator):
                    raise csv.Error
                yield at + 1, [each.strip() for each in cells] or [""]
                at = first + reader.line_num
        except csv.Error:
            yield at + 1, []
            at += 1


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """A quote that is never closed takes the lines after it in."""
    dated_row = rf'\n"?\d+[-./]\d+[-./]\d+[ T]\d+:[\d:]+"?(?:{re.escape(separator)}|$)'
    return any(re.search(dated_row, each) for each in cells)


def _sheets_of_workbook(
    member: Member, recognise: Callable[[list[str]], T | None], most_rows: int
) -> list[Sheet[T]]:
    tables = _workbook(member, recognise, most_rows)
    sheets = []
    others = []
    for title, rows in tables.items():
        name = f"{member.name}, {title}" if len(tables) > 1 else member.name
        if sheet := _sheet(name, enumerate(rows, 1), recognise):
            sheets.append(sheet)
        elif any(map(any, rows)):
            others.append((name, "It is a sheet of another kind. Save it by itself, and import that."))
    if sheets:
        sheets[0].skipped.extend(others)
    return sheets


def _workbook(
    member: Member, recognise: Callable[[list[str]], object], most_rows: int
) -> dict[str, list[list[str]]]:
    """Of a sheet with no header near its top, only that top is read."""
    from python_calamine import CalamineError, CalamineWorkbook

    file = io.BytesIO(member.whole(MAX_BYTES))
    try:
        if zipfile.is_zipfile(file):
            size = sum(each.file_size for each in zipfile.ZipFile(file).infolist())
            if size > MAX_WORKBOOK_UNPACKED:
                raise InvalidInput(f"It unpacks to more than {size_text(MAX_WORKBOOK_UNPACKED)}.")
        file.seek(0)
        book = CalamineWorkbook.from_filelike(file)
        tables: dict[str, list[Any]] = {name: [] for name in book.sheet_names}
        for name in tables:
            sheet = book.get_sheet_by_name(name)
            top = sheet.to_python(skip_empty_area=False, nrows=HEADER_WITHIN)
            tables[name] = top
            if any(recognise(list(map(_cell_text, row))) for row in top):
                _require_rows(member, sheet.height, most_rows)
                tables[name] = sheet.to_python(skip_empty_area=False)
    except (CalamineError, zipfile.BadZipFile) as cause:
        raise InvalidInput(f"It cannot be read: {cause}. Save it as CSV.") from None
    return {name: [list(map(_cell_text, row)) for row in rows] for name, rows in tables.items()}


def _cell_text(value: object) -> str:
    if isinstance(value, datetime):  # it is kept as a fraction of a day, so it can be a hair short
        return str((value + timedelta(milliseconds=500)).replace(microsecond=0))
    return f"{value:.12g}" if isinstance(value, float) else str(value).strip()


def _sheet(
    name: str, rows: Iterable[Row], recognise: Callable[[list[str]], T | None], is_ended: bool = True
) -> Sheet[T] | None:
    rows = iter(rows)
    above = list[list[str]]()
    for _, header in islice(rows, HEADER_WITHIN):
        if layout := recognise(header):
            sheet = Sheet(name, layout, header, above, [], [])
            _fill(sheet, list(rows), is_ended)
            return sheet
        above.append(header)
    return None


def _fill(sheet: Sheet[T], rows: Sequence[Row], is_ended: bool) -> None:
    width = len(sheet.header)
    for line, cells in rows:
        if not cells:
            sheet.skipped.append(
                (sheet.where(line), "It has a quote that is never closed, or a cell that is too long.")
            )
        elif not any(cells) or cells == sheet.header or cells[0].startswith("```"):
            continue
        elif any(cells[width:]):
            sheet.skipped.append((sheet.where(line), f"It has {len(cells)} cells, and the header {width}."))
        elif len(cells) < width and not is_ended and line == rows[-1][0]:
            sheet.skipped.append((sheet.where(line), "The file ends in the middle of this row."))
        else:  # spreadsheets drop empty cells at the end
            sheet.rows.append((line, cells[:width] + [""] * (width - len(cells))))
