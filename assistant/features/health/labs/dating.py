"""Finds the date of a lab report in its letterhead. A date that can be read two ways is never guessed."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from assistant.base.errors import InvalidInput
from assistant.core.files.cells import BadCell, Times
from assistant.core.files.dates import DATE
from assistant.features.health.labs.patterns import lab_pattern

LONGEST_LABEL = 40  # characters
_A_DATE = re.compile(DATE + r"|\d\d?-[A-Za-z]{3}-\d\d")


class ReportDate(NamedTuple):
    """A report's day, or why it has none."""

    day: date | None
    problem: str = ""


class _LabelledDate(NamedTuple):
    """A date as it is written, and the words before it."""

    label: str
    text: str


def date_in(lines: Iterable[str]) -> ReportDate:
    """The date of the sample, or else that of the report, and never a birthday."""
    dates = list(_labelled_dates(lines))
    chosen = _most_fitting(dates)
    if chosen is None:
        return ReportDate(None, "No date was found in it.")
    # Where it is unclear by itself, the report's other dates may show whether the day comes first.
    for evidence in ([chosen], [labelled.text for labelled in dates]):
        try:
            return ReportDate(Times(evidence).of(chosen).date())
        except BadCell:
            break
        except InvalidInput:
            continue
    return unclear_date(chosen)


def unclear_date(text: str) -> ReportDate:
    """Leaves the day for the user to give. `ParsedReport.own_day` reads the quoted words back."""
    return ReportDate(
        None, f"Its date, “{text}”, can be read with the day or the month first, or not at all."
    )


def can_be_read_two_ways(text: str) -> bool:
    try:
        Times([text])
    except InvalidInput:
        return True
    return False


def _labelled_dates(lines: Iterable[str]) -> Iterator[_LabelledDate]:
    for line in lines:
        label_start = 0
        for match in _A_DATE.finditer(line):
            label = line[label_start : match.start()]
            yield _LabelledDate(label[-LONGEST_LABEL:], match[0])
            label_start = match.end()


def _most_fitting(dates: list[_LabelledDate]) -> str | None:
    usable = [labelled for labelled in dates if not lab_pattern("(?i){other_date}").search(labelled.label)]
    for wanted in ("(?i){sample_date}", "(?i){report_date}"):
        for label, text in usable:
            if lab_pattern(wanted).search(label):
                return text
    return None
