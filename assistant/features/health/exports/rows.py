"""Turns the rows of a recognised file into records."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta, timezone
from functools import cache
from typing import Any

from assistant.base.errors import InvalidInput
from assistant.core.files.cells import BLANKS, BadCell, Times, decimal_mark, number_of, truth_of
from assistant.core.files.sheets import Sheet, folded
from assistant.features.health.exports.columns import CellType, ExportColumn, ExportLayout
from assistant.features.health.records import Batch, Record, RecordKind, Skipped, Values

_ZONE = re.compile(
    r"(?i)(?:UTC|GMT)? ?(?:Z|(?P<sign>[-+\u2212]) ?(?P<hours>0?\d|1[0-4])(?::?(?P<minutes>[0-5]\d))?)?"
)
_UNIT_AT_THE_END = re.compile(r"(?i) ?(?P<unit>%|[a-z]+)$")


class BadRow(ValueError):
    """A row cannot be read. The message says why, and the file's other rows are still taken."""


def read_rows(sheet: Sheet[ExportLayout]) -> tuple[list[Batch], Skipped]:
    """The sheet's records, and the rows and columns that were skipped."""
    skipped = [*sheet.skipped, *_columns_with_odd_units(sheet), *_unknown_columns(sheet)]
    reader = _CellReader(sheet)
    records: dict[RecordKind, list[Record]] = defaultdict(list)
    for line, cells in sheet.rows:
        where = sheet.where(line)
        try:
            of_row = list(sheet.layout.form.records(where, reader.values(cells), sheet.layout))
        except BadRow as fault:
            skipped.append((where, str(fault)))
            continue
        for kind, record in of_row:
            records[kind].append(record)
    return [Batch(kind, of_kind) for kind, of_kind in records.items()], skipped


def _columns_with_odd_units(sheet: Sheet[ExportLayout]) -> Skipped:
    """Raises InvalidInput where the figure that the file is about is among them."""
    layout = sheet.layout
    skipped = []
    for key, header in layout.odd_units.items():
        expected = " or ".join(column.headers[0] for column in layout.form.columns if column.key == key)
        why = f"The unit of “{header}” is missing or not known here. It should read {expected}."
        if layout.lacks_a_unit:
            raise InvalidInput(why)
        skipped.append((f"{sheet.name}, one column", why))
    return skipped


def _unknown_columns(sheet: Sheet[ExportLayout]) -> Skipped:
    known = sheet.layout.known_places(sheet.header)
    if redundant := sheet.layout.form.redundant:
        spellings = set(redundant.spellings())
        known |= {place for place, header in enumerate(sheet.header) if folded(header) in spellings}
    return sheet.columns_left_out(known)


class _CellReader:
    """Reads a sheet's cells. The whole sheet tells its decimal mark, and whether its days come first."""

    def __init__(self, sheet: Sheet[ExportLayout]) -> None:
        self._header = sheet.header
        self._places = sheet.layout.places
        self._mark = decimal_mark(set(_cells_of_type(sheet, CellType.NUMBER)))
        self._times = Times(_cells_of_type(sheet, CellType.TIME))
        self._needs_clock = any(column.cell_type is CellType.ZONE for column in sheet.layout.form.columns)

    def values(self, cells: list[str]) -> Values:
        """One row's values, in the stored units. Raises BadRow."""
        values = {}
        for column, place in self._places.items():
            header = self._header[place]
            try:
                values[column.key] = self._value(column, cells[place], header)
            except BadCell as fault:
                raise BadRow(f"{header}: {fault}.") from None
        return values

    def _value(self, column: ExportColumn, text: str, header: str) -> Any:
        if column.cell_type is CellType.TEXT:
            return text or None
        if text.lower() in BLANKS:
            return None
        match column.cell_type:
            case CellType.TIME:
                return self._times.of(text, needs_clock=self._needs_clock)
            case CellType.ZONE:
                return _zone_of(text)
            case CellType.TRUTH:
                return truth_of(text)
            case CellType.NUMBER:
                number = number_of(_without_unit(text, header), self._mark, column.low, column.high)
                return number * column.factor if number >= column.low else None


def _cells_of_type(sheet: Sheet[ExportLayout], cell_type: CellType) -> Iterator[str]:
    places = [place for column, place in sheet.layout.places.items() if column.cell_type is cell_type]
    for _, cells in sheet.rows:
        for place in places:
            yield cells[place]


def _without_unit(text: str, header: str) -> str:
    """Drops a unit that was typed beside a number, if it is the column's own."""
    if text[-1].isdigit():
        return text
    typed = _UNIT_AT_THE_END.search(text)
    if typed and re.search(rf"(?i)(?<![a-z]){typed['unit']}\)?$", header):
        return text[: typed.start()] or text
    return text


@cache
def _zone_of(text: str) -> timezone:
    zone = _ZONE.fullmatch(text)
    if zone is None:
        raise BadCell(text, "is no time zone")
    offset = timedelta(hours=int(zone["hours"] or 0), minutes=int(zone["minutes"] or 0))
    return timezone(offset if zone["sign"] == "+" else -offset)
