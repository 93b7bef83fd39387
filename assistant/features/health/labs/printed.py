"""Finding the results in the lines of a PDF, where a name or a range may run over two."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.base.text import one_line
from assistant.core.files.cells import Times
from assistant.core.files.dates import DATE
from assistant.features.health.labs.markers import marker_of
from assistant.features.health.labs.reading import (
    OF_DAY,
    ParsedReport,
    by_column_of_day,
    columns,
    date_in,
    is_report,
    limited,
    of_cells,
    tidy,
)
from assistant.features.health.labs.results import FLAG, RANGE, UNIT, VALUE, PrintedResult

Cell = Sequence[float | str]  # its left and right edges, and its text
_LINES = [
    re.compile(
        rf"(?P<name>[^\W_].*?[^\s:.]):?[ .]* (?P<value>{VALUE})(?: ?{FLAG})?{rest}(?: {FLAG})?", re.IGNORECASE
    )
    for ranged in [
        rf" (?:(?:ref(?:erence)?|normal)(?: range)?[.:]* )?[(\[]?(?:ref[.:]* )?(?P<range>{RANGE})[)\]]?"
    ]
    for rest in (
        rf" ?(?P<unit>{UNIT})(?: {FLAG})?{ranged}(?: (?P=unit))?",
        rf"{ranged}(?: (?P<unit>{UNIT}))?",
        rf"(?: ?(?P<unit>{UNIT}))?",
    )
]
_NOT_A_TEST = re.compile(
    r"(?i)^(?:page|seite|patient|name|date|dob|age|sex(?! hormone)|gender|phone|tel|fax|account|specimen|collected|reported|received|ordered|printed|total$)\b"
)
_LEGEND = re.compile(
    r"(?i)(?:in)?(?:de|suf)ficien\w+|(?:near |sub)?optimal|desirable|borderline.*|(?:very )?(?:high|low)|normal|toxic\w*|.*\brisk"
)
_RANGE_BELOW = re.compile(rf"(?i)ref(?:erence)?\.?(?: range| interval)?: ?({RANGE})(?: {UNIT})?")


def _under(header: Sequence[Cell], keys: list[str], line: Sequence[Cell]) -> dict[str, str]:
    """Each cell goes to the heading that it overlaps most, or is nearest to."""
    cells: dict[str, str] = {}
    for left, right, text in line:
        overlaps = [min(float(right), float(it[1])) - max(float(left), float(it[0])) for it in header]
        key = keys[overlaps.index(max(overlaps))]
        cells[key] = f"{cells.get(key, '')} {text}".strip()
    return cells


def _of_line(text: str) -> PrintedResult | None:
    """With no header, only what names a known marker, or has both a unit and a range."""
    fitting = (found.groupdict() for each in _LINES if (found := each.fullmatch(text.partition("; ")[0])))
    for parts in fitting:
        name, unit, span = parts["name"], parts["unit"] or "", parts.get("range") or ""
        has_number = re.search(r"(?<!vitamin d) [<>]?\d+(?:[.,]\d+)?(?: |$)(?!oh|hydroxy)", name.lower())
        if marker_of(name) or (not has_number and span and (unit or span[0].isalpha())):
            return PrintedResult(tidy(name), parts["value"], unit, span)
    return None


class _Reader:
    def __init__(self, file_name: str) -> None:
        self._file_name, self.results, self.skipped = (
            file_name,
            list[PrintedResult](),
            list[tuple[str, str]](),
        )
        self.header: tuple[Sequence[Cell], list[str]] | None = None
        self._section = self._above = ""  # the heading in force; words that stand alone on the line before
        self._last = 0  # how many results the line before gave

    def _in_columns(self, cells: dict[str, str]) -> list[PrintedResult]:
        keys = self.header[1] if self.header else []
        times, found = Times(each.removeprefix(OF_DAY) for each in keys if each.startswith(OF_DAY)), []
        for each in by_column_of_day(cells):
            it = of_cells(each)
            is_result = it and (
                marker_of(it.name) or it.unit or it.reference_range or re.fullmatch(f"(?i){VALUE}", it.value)
            )
            if it and is_result and len(it.value) < 40:
                found.append(
                    replace(it, taken_on=times.of(each["date"]).date()) if "value" not in cells else it
                )
        return found

    def _continues(self, cells: dict[str, str], text: str) -> bool:
        """Adds the line to the result above it, if it is the rest of its name or range."""
        last, keys = self.results[-1], {key for key in cells if key}
        name, span = last.name, last.reference_range
        if (below := _RANGE_BELOW.fullmatch(text)) and not span:
            span = below[1]
        elif keys == {"range"} or (keys == {"name", "range"} and text[0].islower()):
            span = f"{span}{' ' if span.endswith(('-', ':', '–')) else '; '}{cells['range']}".removeprefix(
                "; "
            )
        is_rest = (
            text[0].islower() or text[0] == "(" or marker_of(f"{name} {text}") not in (None, marker_of(name))
        )
        if "name" in keys and keys <= {"name", "range"} and is_rest and len(cells["name"]) < 40:
            name = f"{name} {cells['name']}"
        self.results[-self._last :] = [
            replace(it, name=tidy(name), reference_range=tidy(span)) for it in self.results[-self._last :]
        ]
        return (name, span) != (last.name, last.reference_range)

    def _named(self, result: PrintedResult) -> PrintedResult:
        above, name = self._above, result.name
        is_start = (
            name[0].islower()
            or above.endswith(("-", ","))
            or marker_of(f"{above} {name}") not in (None, marker_of(name))
        )
        name = f"{above} {name}" if above and is_start and not re.match("[a-z][A-Z]", name) else name
        return replace(
            result, name=name + " (urine)" * ("urin" in self._section.lower() and "urin" not in name.lower())
        )

    def take(self, line: Sequence[Cell], text: str) -> None:
        cells = _under(*self.header, line) if self.header else {}
        if self._last and self._continues(cells, text):
            return
        found = self._in_columns(cells) if len(line) > 1 else []
        is_by_day = self.header and "value" not in self.header[1]  # a bare line would not tell its day
        found = found or ([] if is_by_day else list(filter(None, [_of_line(text)])))
        if any(_LEGEND.fullmatch(each.name) or _NOT_A_TEST.match(each.name) for each in found):
            found, text = [], ""
        is_words = not found and len(line) == 1 and not re.search(r"\d\d|[.:;]$", text) and 0 < len(text) < 50
        if self._above and found and self._named(found[0]).name.startswith(f"{self._above} "):
            self._section = "" if self._section == self._above else self._section
        self.results += map(self._named, found)
        if (
            not found
            and not is_words
            and text
            and (marker_of(str(line[0][2])) or re.search(rf"(?i)\d ?{UNIT}(?:$| .*\d ?[-–] ?\d)", text))
        ):
            self.skipped.append(
                (f"{self._file_name}, “{one_line(text, 60)}”", "It looks like a result, but cannot be read.")
            )
        self._last, self._above = len(found), text * is_words
        self._section = text if is_words else self._section


def _labelled(lines: Sequence[Sequence[Cell]]) -> Iterator[str]:
    """Each line as text. A date under a heading gets that as its label."""
    for above, line in zip(([], *lines), lines, strict=False):
        words = [str(each[2]) for each in line]
        if len(above) == len(line) > 1 and not any(re.search(r"\d", str(each[2])) for each in above):
            words = [
                f"{top[2]}: {it}" if re.match(DATE, it) else it for top, it in zip(above, words, strict=True)
            ]
        yield tidy(" ".join(words))


def from_lines(file_name: str, lines: Sequence[Sequence[Cell]]) -> ParsedReport | None:
    reader = _Reader(file_name)
    for line in lines:
        if keys := columns(words := [str(each[2]) for each in line]):
            reader.header = line, keys
        elif text := tidy(" ".join(words)):
            reader.take(line, text)
    results = reader.results
    known = any(marker_of(each.name) for each in results)
    if not (is_report(results) if reader.header else known and any(each.reference_range for each in results)):
        return None
    day, problem = (None, "") if all(each.taken_on for each in results) else date_in(_labelled(lines))
    dated = [replace(each, taken_on=each.taken_on or day) for each in results]
    return limited(ParsedReport(file_name, dated, reader.skipped, problem))
