"""Reads the numbers in a result's words, which are stored beside them for programs."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from assistant.core.files.cells import decimal_mark
from assistant.features.health.labs.patterns import lab_pattern
from assistant.features.health.labs.results import PrintedResult

_FRACTION_OR_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?P<mark>[.,])\d{3}")
_PLAIN_NUMBER = re.compile(r"-?\d*[.,]?\d+")
_RANGES = (
    r"(?i)(?P<low>{number}) ?{to} ?(?P<high>{number})(?: ?{unit})?",
    r"(?i){at_least} ?(?P<low>{number})(?: ?{unit})?",
    r"(?i){up_to} ?(?P<high>{number})(?: ?{unit})?",
)


class ResultNumbers(NamedTuple):
    """A result's value and range as numbers. Each is None where the words do not give it for sure."""

    number: float | None
    comparator: str | None  # as in < 0.5
    range_low: float | None
    range_high: float | None


def decimal_mark_of(results: Iterable[PrintedResult]) -> str:
    """The report's decimal mark. It is empty where the figures do not show it."""
    numbers = []
    for result in results:
        numbers += lab_pattern("{number}").findall(f"{result.value} {result.reference_range}")
    return decimal_mark(numbers)


def numbers_of(result: PrintedResult, mark: str) -> ResultNumbers:
    """Reads a result, given its report's decimal mark."""
    value = _parts(result.value, [r"(?P<comparator>{comparator})? ?(?P<number>{number})"])
    bounds = _parts(result.reference_range.strip("()[] "), _RANGES)
    return ResultNumbers(
        number=_number(value.get("number", ""), mark),
        comparator=value.get("comparator"),
        range_low=_number(bounds.get("low", ""), mark),
        range_high=_number(bounds.get("high", ""), mark),
    )


def _parts(text: str, templates: Iterable[str]) -> dict[str, str]:
    """The named groups of the first template that fits the whole text."""
    for template in templates:
        if match := lab_pattern(template).fullmatch(text):
            return match.groupdict()
    return {}


def _number(text: str, mark: str) -> float | None:
    """1,234 and 250.000 can be read two ways, and are None unless the report's decimal mark is known."""
    text = text.replace("\N{MINUS SIGN}", "-")
    if unclear := _FRACTION_OR_THOUSANDS.fullmatch(text):
        if not mark:
            return None
        if unclear["mark"] != mark:
            text = text.replace(unclear["mark"], "")
    return float(text.replace(",", ".")) if _PLAIN_NUMBER.fullmatch(text) else None
