"""One result in the lab's own words, and the patterns that tell its parts."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from assistant.core.files.cells import decimal_mark

NUMBER = r"[-\u2212]?(?:\d+(?:[.,]\d+)*|\.\d+)"
COMPARATOR = r"(?:[<>] ?(?:or )?=?|[≤≥])"
WORDS = (
    r"(?:not|non|none)[ -]?(?:detected|reactive|seen)|(?:un)?detect(?:ed|able)|(?:negativ|positiv)[eo]?|négatif|positif|neg\.?|pos\.?"
    r"|reactive|(?:ab)?normal|trace|absent|present|none|nil|immune|equivocal|indeterminate|borderline|pending|clear|(?:pale |dark )?yellow"
)
VALUE = rf"(?:(?:{COMPARATOR} ?)?(?:1:\d+|[1-4]\+|{NUMBER})|{WORDS}|\+{{1,4}})"
_UP_TO, _FROM = (
    r"< ?(?:or )?=?|≤|up to|less than|below|under|bis",
    r"> ?(?:or )?=?|≥|more than|greater than|above|over|ab",
)
_BETWEEN = rf"({NUMBER}) ?(?:[-–—\u2212]|to|bis|à|\.\.\.?) ?({NUMBER})"
RANGE = rf"(?:{_BETWEEN}|(?:{_UP_TO}|{_FROM}) ?(?:1:\d+|{NUMBER})|{WORDS}|not estab\w*\.?)"
UNIT = (
    r"(?:(?:[x×*] ?)?10[\^*E]?[\d³⁶⁹¹²]+ ?/ ?[^\s()]+|[^\s\d()<>/]*/[^\s\d()][^\s()]*(?: ?m[2²])?"
    r"|%|fl|pg|ratio|index|sec(?:onds)?|s|iu|u|mmhg|mm|titer|titre)"
)
FLAG = r"(?:\(?(?:HH?|LL?|A|N|high|low|normal|abnormal|critical|alert|[*!↑↓▲▼+]+)\)?(?!\S))"


@dataclass(frozen=True)
class PrintedResult:
    name: str
    value: str
    unit: str = ""
    reference_range: str = ""
    taken_on: date | None = None


def decimal_mark_of(results: Iterable[PrintedResult]) -> str:
    """Empty where the report's figures do not show it."""
    texts = (f"{each.value} {each.reference_range}" for each in results)
    return decimal_mark(number for text in texts for number in re.findall(NUMBER, text))


def _number(text: str, mark: str) -> float | None:
    """1,234 and 250.000 can be read two ways, and are None unless the report's decimal mark is known."""
    text = text.replace("\u2212", "-")
    if either := re.fullmatch(r"-?[1-9]\d{0,2}([.,])\d{3}", text):
        if not mark:
            return None
        text = text if either[1] == mark else text.replace(either[1], "")
    return float(text.replace(",", ".")) if re.fullmatch(r"-?\d*[.,]?\d+", text) else None


def as_numbers(result: PrintedResult, mark: str = "") -> dict[str, float | str | None]:
    value, span = (
        re.fullmatch(rf"({COMPARATOR})? ?({NUMBER})", result.value),
        result.reference_range.strip("()[] "),
    )
    tail = rf"(?: ?{UNIT})?"
    low, high = (re.fullmatch(rf"(?i)(?:{side}) ?({NUMBER}){tail}", span) for side in (_FROM, _UP_TO))
    both = re.fullmatch(rf"(?i){_BETWEEN}{tail}", span)
    bounds = both.groups() if both else (low and low[1], high and high[1])
    return {
        "number": _number(value[2], mark) if value else None,
        "comparator": value[1] if value else None,
        "range_low": _number(bounds[0] or "", mark),
        "range_high": _number(bounds[1] or "", mark),
    }
