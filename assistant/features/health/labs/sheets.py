"""Finds the lab results in a CSV file or a workbook."""

from dataclasses import replace
from datetime import date

from assistant.base.text import one_line
from assistant.core.files.bundles import Member
from assistant.core.files.cells import BadCell, Times
from assistant.core.files.sheets import Sheet, sheets_of
from assistant.features.health.labs.cells import Cells, column_keys, result_of, row_for_each_day
from assistant.features.health.labs.dating import can_be_read_two_ways, date_in, unclear_date
from assistant.features.health.labs.results import (
    MAX_RESULTS,
    ParsedReport,
    PrintedResult,
    distinct,
    look_like_a_report,
)

MAX_ROWS = 10 * MAX_RESULTS  # with headings, comments and empty rows
NumberedCells = tuple[int, Cells]  # a row's cells, after the number of its line


def from_table(member: Member) -> ParsedReport | None:
    """The file's results, or None if it is no lab report."""
    reader = _SheetReader()
    for sheet in sheets_of(member, column_keys, most_rows=MAX_ROWS):
        reader.read(sheet)
    if not look_like_a_report(reader.results):
        return None
    return ParsedReport(member.name, distinct(reader.results), reader.skipped, reader.date_problem())


class _SheetReader:
    """Gathers the results of a file's sheets, and the rows that gave none."""

    def __init__(self) -> None:
        self.results: list[PrintedResult] = []
        self.skipped: list[tuple[str, str]] = []
        self._why_undated = ""

    def read(self, sheet: Sheet[list[str]]) -> None:
        rows = _rows_of(sheet)
        sheet_date = date_in(" ".join(row) for row in sheet.above)
        dates = list(dict.fromkeys(cells["date"] for _, cells in rows if "date" in cells))
        if len(dates) == 1 and can_be_read_two_ways(dates[0]):
            sheet_date = unclear_date(dates.pop())
            for _, cells in rows:
                cells.pop("date", None)
        self._why_undated = sheet_date.problem
        times = Times(dates)

        self.skipped += sheet.skipped
        self.skipped += sheet.columns_left_out([index for index, key in enumerate(sheet.layout) if key])
        for line, cells in rows[: MAX_RESULTS + 1]:
            self._read_row(sheet.where(line), cells, times, sheet_date.day)

    def date_problem(self) -> str:
        """What the user is told of results that have no date."""
        undated = [result for result in self.results if not result.taken_on]
        if not undated:
            return ""
        if len(undated) == len(self.results):
            return self._why_undated
        return f"{len(undated)} of its {len(self.results)} results have no date."

    def _read_row(self, where: str, cells: Cells, times: Times, sheet_day: date | None) -> None:
        if not "".join(cells.values()).strip("-:"):
            return  # the rule under a Markdown table's header
        result = result_of(cells)
        if result is None:
            self.skipped.append((where, _what_is_missing(cells)))
            return
        try:
            day = times.of(cells["date"]).date() if "date" in cells else sheet_day
        except BadCell as fault:
            self.skipped.append((where, f"{fault}."))
            return
        self.results.append(replace(result, taken_on=day))


def _rows_of(sheet: Sheet[list[str]]) -> list[NumberedCells]:
    rows = []
    for line, texts in sheet.rows:
        filled = {key: text for key, text in zip(sheet.layout, texts, strict=True) if key and text}
        rows += [(line, cells) for cells in row_for_each_day(filled)]
    return rows


def _what_is_missing(cells: Cells) -> str:
    if "name" not in cells:
        return "It has no name."
    if cells.keys() <= {"name", "date"}:
        return f"“{one_line(cells['name'], 60)}” has no result."
    return "It has no result."
