"""Makes a result of the cells of one row, in a spreadsheet or on a printed page."""

import re
from collections.abc import Sequence

from assistant.base.wordings import words
from assistant.core.files.cells import BLANKS
from assistant.core.files.dates import DATE
from assistant.core.files.sheets import folded
from assistant.features.health.labs.markers import named_as_of_urine
from assistant.features.health.labs.patterns import lab_pattern
from assistant.features.health.labs.results import PrintedResult, tidy

Cells = dict[str, str]  # by the key of their column
KEYS = ("name", "value", "unit", "range", "low", "high", "date")
OF_DAY = "on "  # begins the key of a column that holds one day's values
LONGEST_HEADING = 80  # characters

_FOOTNOTE = re.compile(r"(?<=\S)(?: 0\d(?:, ?0\d)*|:)$")  # its number after a name, or a colon
_PER_MICROSCOPE_FIELD = re.compile(r"(?i)/[hl]pf")  # only urine is counted so
_ONLY_UNIT = r"(?i)(?P<unit>{unit})(?: \(calc\))?"
_VALUE_AND_UNIT = r"(?i)(?P<value>{value})(?: ?{flag}| -+(?!\S))?(?: ?(?P<unit>{unit}))?(?: {flag})?"
_RANGE_AND_UNIT = r"(?i)(?P<range>{range}) (?P<unit>{unit})(?: \(calc\))?"


def column_keys(header: Sequence[str]) -> list[str] | None:
    """The key of each column, which is empty for one that is not read. None if it is no report's header."""
    keys = [_key_of(heading) for heading in header]
    if "value" not in keys:  # a column for each day, perhaps
        for index, heading in enumerate(header):
            if re.fullmatch(DATE, heading.strip()):
                keys[index] = OF_DAY + heading.strip()
    has_values = "value" in keys or bool(days_among(keys))
    has_unit_or_range = not {"unit", "range", "low", "high"}.isdisjoint(keys)
    return keys if "name" in keys and has_values and has_unit_or_range else None


def days_among(keys: Sequence[str]) -> list[str]:
    """The dates that head columns, as they are written."""
    return [key.removeprefix(OF_DAY) for key in keys if key.startswith(OF_DAY)]


def row_for_each_day(cells: Cells) -> list[Cells]:
    """Splits a row that has a column for each day. Any other row stays as it is."""
    rows = [cells | {"value": cells[OF_DAY + day], "date": day} for day in days_among(list(cells))]
    return rows or [cells]


def result_of(cells: Cells) -> PrintedResult | None:
    """None for a row with no name or no value. The lab's flags are its verdicts, and are not copied."""
    name = _FOOTNOTE.sub("", _text(cells, "name"))
    value = _text(cells, "value")
    unit = _text(cells, "unit")
    reference = _text(cells, "range")
    if name and _PER_MICROSCOPE_FIELD.search(f"{unit} {reference} {value}"):
        name = named_as_of_urine(name)

    # The unit may stand in place of the range, after the value, or after the range.
    if not unit and (match := lab_pattern(_ONLY_UNIT).fullmatch(reference)):
        reference = ""
        unit = match["unit"]
    if match := lab_pattern(_VALUE_AND_UNIT).fullmatch(value):
        value = match["value"]
        unit = unit or match["unit"] or ""
    if not unit and (match := lab_pattern(_RANGE_AND_UNIT).fullmatch(reference)):
        reference = match["range"]
        unit = match["unit"]

    is_blank = value.lower() in BLANKS and value.lower() != "none"  # that is a result
    if is_blank or not name.strip("-: "):
        return None
    return PrintedResult(name, value, unit, reference or _range_of_bounds(cells))


def _key_of(heading: str) -> str:
    spelling = folded(heading[:LONGEST_HEADING])
    return next((key for key in KEYS if spelling in words("health_lab_columns", key)), "")


def _text(cells: Cells, key: str) -> str:
    return tidy(cells.get(key, ""))


def _range_of_bounds(cells: Cells) -> str:
    """The range of a table that has a column for each of its ends."""
    low = _text(cells, "low")
    high = _text(cells, "high")
    has_low = low.lower() not in BLANKS
    has_high = high.lower() not in BLANKS
    if has_low and has_high:
        return f"{low} – {high}"
    if has_low:
        return f"≥ {low}"
    if has_high:
        return f"≤ {high}"
    return ""
