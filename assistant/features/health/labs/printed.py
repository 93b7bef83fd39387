"""Finds the lab results in printed lines, where a name or a range may run over two."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from assistant.base.text import one_line
from assistant.core.files.cells import BadCell, Times
from assistant.core.files.dates import DATE
from assistant.features.health.labs.cells import Cells, column_keys, days_among, result_of, row_for_each_day
from assistant.features.health.labs.dating import date_in
from assistant.features.health.labs.markers import is_of_urine, marker_of, named_as_of_urine
from assistant.features.health.labs.patterns import lab_pattern
from assistant.features.health.labs.results import (
    ParsedReport,
    PrintedResult,
    distinct,
    look_like_a_report,
    tidy,
)

# In characters. What is as long as this is prose.
TOO_LONG_FOR_A_CELL = 40
TOO_LONG_FOR_A_HEADING = 50

_NAME_AND_VALUE = r"(?i)(?P<name>[^\W_].*?[^\s:.]):?[ .]* (?P<value>{value})(?: ?{flag})?"
_RANGE = r" {range_label}(?P<range>{range})[)\]]?"
_LAST_FLAG = r"(?: {flag})?"
# A result on a line of its own: with its unit before its range, with its range first, or with no range.
_BARE_LINES = (
    _NAME_AND_VALUE + r" ?(?P<unit>{unit})(?: {flag})?" + _RANGE + r"(?: (?P=unit))?" + _LAST_FLAG,
    _NAME_AND_VALUE + _RANGE + r"(?: (?P<unit>{unit}))?" + _LAST_FLAG,
    _NAME_AND_VALUE + r"(?: ?(?P<unit>{unit}))?" + _LAST_FLAG,
)
_RANGE_ALONE = r"(?i)ref(?:erence)?\.?(?: range| interval)?: ?(?P<range>{range})(?: {unit})?"
_FIGURE_WITH_UNIT = r"(?i)\d ?{unit}(?:$| .*\d ?[-–] ?\d)"
_FIGURE_IN_NAME = re.compile(r"(?<!vitamin d) [<>]?\d+(?:[.,]\d+)?(?: |$)(?!oh|hydroxy)")


class PrintedCell(NamedTuple):
    """Words that stand together on a line, with their edges on the page."""

    left: float
    right: float
    text: str


PrintedLine = Sequence[PrintedCell]


def from_lines(file_name: str, lines: Sequence[PrintedLine]) -> ParsedReport | None:
    """The results in these lines, or None if they are no lab report."""
    reader = _LineReader(file_name)
    for line in lines:
        reader.read(line)
    if not reader.has_a_report():
        return None
    results = reader.results
    problem = ""
    if not all(result.taken_on for result in results):
        day, problem = date_in(_with_dates_labelled(lines))
        results = [replace(result, taken_on=result.taken_on or day) for result in results]
    return ParsedReport(file_name, distinct(results), reader.skipped, problem)


class _TableHeader:
    """The headings of a printed table, which tell what the cells below them are."""

    def __init__(self, headings: PrintedLine, keys: list[str]) -> None:
        self._headings = headings
        self._keys = keys
        self.has_column_for_each_day = "value" not in keys

    def cells_of(self, line: PrintedLine) -> Cells:
        """Gives each cell to the heading that it overlaps most, or is nearest to."""
        cells: Cells = {}
        for cell in line:
            overlaps = [_overlap(cell, heading) for heading in self._headings]
            key = self._keys[overlaps.index(max(overlaps))]
            cells[key] = f"{cells.get(key, '')} {cell.text}".strip()
        return cells

    @cached_property
    def days(self) -> Times:
        """Reads the dates that head columns."""
        return Times(days_among(self._keys))


class _LineReader:
    """Reads a report from top to bottom, and remembers what the lines above mean for the next."""

    def __init__(self, file_name: str) -> None:
        self.results: list[PrintedResult] = []
        self.skipped: list[tuple[str, str]] = []
        self._file_name = file_name
        self._header: _TableHeader | None = None
        self._section = ""  # the heading in force
        self._words_above = ""  # those that stood alone on the line before: a heading, or a name's start
        self._results_above = 0  # how many results the line before gave

    def has_a_report(self) -> bool:
        """Without a table's header, it takes both a known marker and a range."""
        if self._header:
            return look_like_a_report(self.results)
        has_marker = any(marker_of(result.name) for result in self.results)
        return has_marker and any(result.reference_range for result in self.results)

    def read(self, line: PrintedLine) -> None:
        texts = [cell.text for cell in line]
        if keys := column_keys(texts):
            self._header = _TableHeader(line, keys)
        elif text := tidy(" ".join(texts)):
            self._read_body(line, text)

    def _read_body(self, line: PrintedLine, text: str) -> None:
        cells = self._header.cells_of(line) if self._header else {}
        if self._results_above and self._continue_results_above(cells, text):
            return
        results = self._results_on(line, cells, text)
        words_above = self._words_above
        self._words_above = ""
        self._results_above = 0
        if any(_is_no_test(result.name) for result in results):
            return
        if results:
            self._add(results, words_above)
        elif _is_words_alone(line, text):
            self._words_above = text
            self._section = text
        elif marker_of(line[0].text) or lab_pattern(_FIGURE_WITH_UNIT).search(text):
            self._skip(text, "It looks like a result, but cannot be read.")

    def _skip(self, text: str, why: str) -> None:
        self.skipped.append((f"{self._file_name}, “{one_line(text, 60)}”", why))

    def _results_on(self, line: PrintedLine, cells: Cells, text: str) -> list[PrintedResult]:
        if self._header:
            results = self._results_under(self._header, cells, text) if len(line) > 1 else []
            if results or self._header.has_column_for_each_day:  # a bare line would not tell its day
                return results
        result = _result_of_bare_line(text)
        return [result] if result else []

    def _results_under(self, header: _TableHeader, cells: Cells, text: str) -> list[PrintedResult]:
        results = []
        for row in row_for_each_day(cells):
            result = result_of(row)
            if result is None or not _is_plausible(result):
                continue
            if header.has_column_for_each_day:
                try:
                    result = replace(result, taken_on=header.days.of(row["date"]).date())
                except BadCell as fault:
                    self._skip(text, f"{fault}.")
                    continue
            results.append(result)
        return results

    def _add(self, results: list[PrintedResult], words_above: str) -> None:
        names = [_whole_name(words_above, result.name) for result in results]
        if words_above and names[0].startswith(f"{words_above} "):
            self._section = ""  # those words were no heading after all
        if is_of_urine(self._section):
            names = [named_as_of_urine(name) for name in names]
        self.results += [replace(result, name=name) for result, name in zip(results, names, strict=True)]
        self._results_above = len(results)

    def _continue_results_above(self, cells: Cells, text: str) -> bool:
        """Adds the line to the results above it, if it is the rest of their name or range."""
        last = self.results[-1]
        name = _continued_name(last.name, cells, text)
        reference = _continued_range(last.reference_range, cells, text)
        above = slice(-self._results_above, None)  # one test on several days, with one name and range
        self.results[above] = [
            replace(result, name=tidy(name), reference_range=tidy(reference))
            for result in self.results[above]
        ]
        return name != last.name or reference != last.reference_range


def _overlap(one: PrintedCell, other: PrintedCell) -> float:
    """The width that two cells share. It is negative for a gap between them."""
    return min(one.right, other.right) - max(one.left, other.left)


def _is_plausible(result: PrintedResult) -> bool:
    """Whether the cells under a table's header are a result, rather than prose that runs across it."""
    if len(result.value) >= TOO_LONG_FOR_A_CELL:
        return False
    if marker_of(result.name) or result.unit or result.reference_range:
        return True
    return bool(lab_pattern("(?i){value}").fullmatch(result.value))


def _is_no_test(name: str) -> bool:
    return bool(lab_pattern("(?i){legend}").fullmatch(name) or lab_pattern(r"(?i){letterhead}\b").match(name))


def _is_words_alone(line: PrintedLine, text: str) -> bool:
    return len(line) == 1 and len(text) < TOO_LONG_FOR_A_HEADING and not re.search(r"\d\d|[.:;]$", text)


def _result_of_bare_line(text: str) -> PrintedResult | None:
    """With no header to go by, only what names a known marker, or has both a unit and a range."""
    first_part, _, _ = text.partition("; ")
    for template in _BARE_LINES:
        match = lab_pattern(template).fullmatch(first_part)
        if match is None:
            continue
        name = match["name"]
        unit = match["unit"] or ""
        reference = match.groupdict().get("range", "")
        is_measured = reference and (unit or reference[0].isalpha())  # "Negative" needs no unit
        if marker_of(name) or (is_measured and not _FIGURE_IN_NAME.search(name.lower())):
            return PrintedResult(tidy(name), match["value"], unit, reference)
    return None


def _names_another_marker(longer_name: str, name: str) -> bool:
    return marker_of(longer_name) not in (None, marker_of(name))


def _whole_name(words_above: str, name: str) -> str:
    """The name with the words of the line above, if it began there."""
    if not words_above or re.match("[a-z][A-Z]", name):  # "eGFR" is a whole name
        return name
    joined = f"{words_above} {name}"
    began_above = name[0].islower() or words_above.endswith(("-", ",")) or _names_another_marker(joined, name)
    return joined if began_above else name


def _filled_columns(cells: Cells) -> set[str]:
    return cells.keys() - {""}


def _continued_name(name: str, cells: Cells, text: str) -> str:
    if _filled_columns(cells) not in ({"name"}, {"name", "range"}):
        return name
    is_its_rest = text[0].islower() or text[0] == "(" or _names_another_marker(f"{name} {text}", name)
    if is_its_rest and len(cells["name"]) < TOO_LONG_FOR_A_CELL:
        return f"{name} {cells['name']}"
    return name


def _continued_range(reference: str, cells: Cells, text: str) -> str:
    if not reference and (match := lab_pattern(_RANGE_ALONE).fullmatch(text)):
        return match["range"]
    filled = _filled_columns(cells)
    is_its_rest = filled == {"range"} or (filled == {"name", "range"} and text[0].islower())
    if not is_its_rest:
        return reference
    if not reference:
        return cells["range"]
    separator = " " if reference.endswith(("-", ":", "–")) else "; "
    return reference + separator + cells["range"]


def _with_dates_labelled(lines: Sequence[PrintedLine]) -> Iterator[str]:
    """Each line as text. A date that stands under a heading gets that as its label."""
    for above, line in pairwise([(), *lines]):
        texts = [cell.text for cell in line]
        is_under_headings = len(above) == len(line) > 1 and not any(
            re.search(r"\d", cell.text) for cell in above
        )
        if is_under_headings:
            for index, heading in enumerate(above):
                if re.match(DATE, texts[index]):
                    texts[index] = f"{heading.text}: {texts[index]}"
        yield tidy(" ".join(texts))
