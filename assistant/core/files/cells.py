"""Numbers and times in a table's cells. The whole table settles what one cell leaves open."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from assistant.base.text import one_line
from assistant.core.files.dates import DATE, YEARS, as_written, has_clock, puts_day_first

BLANKS = frozenset(("", "-", "--", "–", "—", "n/a", "#n/a", "na", "nan", "null", "none"))
LONGEST_TIME = 80  # characters
_TRUE = "true yes y 1 1.0 wahr ja vrai oui verdadero sí si verdadeiro sim".split()
_FALSE = "false no n 0 0.0 falsch nein faux non falso não".split()
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")  # a fraction, or thousands
_GROUPED = re.compile(r"([-+]?[1-9]\d{0,2}([.,' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_PLAIN = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d{1,3})?")
_SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?")
_SERIAL_START = datetime.fromisoformat("1899-12-30")
_ISO = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d")


class BadCell(ValueError):
    """A cell does not hold what its column should."""

    def __init__(self, text: str, fault: str) -> None:
        super().__init__(f"“{one_line(text, 40)}” {fault}")


def decimal_mark(cells: Iterable[str]) -> str:
    """The mark that the cells' fractions have. Empty where they show none, or both."""
    fractions = (re.fullmatch(r"-?[\d ]*([.,])(?:\d\d?|\d{4,})", each) for each in cells)
    marks = {found[1] for found in fractions if found}
    return marks.pop() if len(marks) == 1 else ""


def number_of(text: str, mark: str, low: float, high: float) -> float:
    """A cell's number, between `low` and `high`. Zero passes too, for the caller to take as unknown."""
    plain = unicodedata.normalize("NFKC", text).replace("\u2212", "-").replace("’", "'")
    if _EITHER.fullmatch(plain):
        value = _fraction_or_thousands(plain, mark, low, high)
    elif _PLAIN.fullmatch(plain):
        value = float(plain.replace(",", "."))
    elif found := _GROUPED.fullmatch(plain):
        value = float(f"{found[1].replace(found[2], '')}.{found[3] or 0}")
    else:
        raise BadCell(text, "is no number")
    if value and not low <= value <= high:
        raise BadCell(text, f"is outside {low:g} to {high:g}")
    return value


def _fraction_or_thousands(text: str, mark: str, low: float, high: float) -> float:
    """For a number such as 1,250: the reading that is in range, or else that of the table's mark."""
    digits = text[:-4]
    separator = text[-4]
    last_three = text[-3:]
    fraction = float(f"{digits}.{last_three}")
    whole = float(digits + last_three)
    fitting = [value for value in (fraction, whole) if low <= value <= high]
    if len(fitting) == 1:
        return fitting[0]
    if fitting and not mark:
        raise BadCell(text, f"can be read as {fraction:g} or as {whole:g}")
    return fraction if separator == mark else whole


def truth_of(text: str) -> bool:
    if text.lower() not in (*_TRUE, *_FALSE):
        raise BadCell(text, "is neither true nor false")
    return text.lower() in _TRUE


class Times:
    """Reads a column of times. Raises InvalidInput where day and month could stand either way."""

    def __init__(self, cells: Iterable[str]) -> None:
        self._day_first = puts_day_first(each for each in dict.fromkeys(cells) if not _ISO.match(each))
        self._known: dict[str, datetime] = {}

    def of(self, text: str, *, needs_clock: bool = False) -> datetime:
        """The cell's time, with an offset only where it has one. Noon, where it has no time of day."""
        if text not in self._known:
            try:
                time = self._read(text, needs_clock)
            except BadCell:
                raise
            except ValueError:
                raise BadCell(text, "is no date") from None
            if time.year not in YEARS:
                raise BadCell(text, "is no date")
            self._known[text] = time.replace(microsecond=0)
        return self._known[text]

    def _read(self, text: str, needs_clock: bool) -> datetime:
        if _ISO.match(text):
            with suppress(ValueError):
                return datetime.fromisoformat(text)
        plain = unicodedata.normalize("NFKC", text)
        is_serial = _SERIAL.fullmatch(text)
        has_date = is_serial or re.search(DATE, plain) or re.search(r"\d-[A-Za-z]{3}-\d\d", plain)
        if len(text) > LONGEST_TIME or not has_date:
            raise ValueError
        if needs_clock and not (has_clock(plain) or is_serial):
            raise BadCell(text, "has no time of day")
        if is_serial:
            return _SERIAL_START + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
        return as_written(plain, day_first=self._day_first)
