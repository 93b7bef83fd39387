"""From the rows of a recognised file to records."""

import re
from collections import defaultdict
from datetime import timedelta, timezone
from functools import cache
from typing import Any

from assistant.base.errors import InvalidInput
from assistant.core.files.cells import BLANKS, BadCell, Times, decimal_mark, number_of, truth_of
from assistant.core.files.sheets import Sheet, folded
from assistant.features.health.exports.columns import Column, Layout
from assistant.features.health.records import Batch, Record, RecordKind

_ZONE = re.compile(r"(?i)(?:UTC|GMT)? ?(?:Z|([-+\u2212]) ?(0?\d|1[0-4])(?::?([0-5]\d))?)?")


class BadRow(ValueError):
    pass


@cache
def _zone_of(text: str) -> timezone:
    if not (found := _ZONE.fullmatch(text)):
        raise BadCell(text, "is no time zone")
    offset = timedelta(hours=int(found[2] or 0), minutes=int(found[3] or 0))
    return timezone(offset if found[1] == "+" else -offset)


class _Reader:
    def __init__(self, sheet: Sheet[Layout]) -> None:
        def cells(reads: str) -> Any:
            places = [at for column, at in sheet.layout.places.items() if column.reads == reads]
            return (row[at] for _, row in sheet.rows for at in places)

        self._sheet, self._mark = sheet, decimal_mark(set(cells("number")))
        self._times = Times(cells("time"))
        self._needs_clock = any(each.reads == "zone" for each in sheet.layout.form.columns)

    def values(self, cells: list[str]) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for column, at in self._sheet.layout.places.items():
            is_blank = cells[at].lower() in BLANKS if column.reads != "text" else not cells[at]
            try:
                values[column.key] = (
                    None if is_blank else self._value(column, cells[at], self._sheet.header[at])
                )
            except BadCell as fault:
                raise BadRow(f"{self._sheet.header[at]}: {fault}.") from None
        return values

    def _value(self, column: Column, text: str, header: str) -> Any:
        match column.reads:
            case "time":
                return self._times.of(text, needs_clock=self._needs_clock)
            case "zone":
                return _zone_of(text)
            case "truth":
                return truth_of(text)
            case "text":
                return text
        if not text[-1].isdigit() and (unit := re.search(r"(?i) ?(%|[a-z]+)$", text)):  # typed beside it
            is_own = re.search(rf"(?i)(?<![a-z]){unit[1]}\)?$", header)
            text = text[: unit.start()] or text if is_own else text
        number = number_of(text, self._mark, column.low, column.high)
        return number * column.factor if number >= column.low else None


def read_rows(sheet: Sheet[Layout]) -> tuple[list[Batch], list[tuple[str, str]]]:
    """And what was skipped."""
    layout, skipped = sheet.layout, list(sheet.skipped)
    for key, name in layout.odd_units.items():
        units = " or ".join(each.names.split("|")[0] for each in layout.form.columns if each.key == key)
        why = f"The unit of “{name}” is missing or not known here. It should read {units}."
        if layout.lacks_a_unit:
            raise InvalidInput(why)
        skipped.append((f"{sheet.name}, one column", why))
    repeats = (at for at, it in enumerate(sheet.header) if folded(it) in layout.form.repeating_names)
    accounted = [*repeats, *map(sheet.header.index, layout.odd_units.values())]
    skipped += sheet.columns_left_out([*layout.places.values(), *accounted])
    reader, records = _Reader(sheet), defaultdict[RecordKind, list[Record]](list)
    for line, cells in sheet.rows:
        try:
            for kind, record in list(layout.form.records(sheet.where(line), reader.values(cells), layout)):
                records[kind].append(record)
        except BadRow as fault:
            skipped.append((sheet.where(line), str(fault)))
    return [Batch(*each) for each in records.items()], skipped
