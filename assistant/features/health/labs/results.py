"""A lab report as it was read from a file, before the user has confirmed it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from assistant.base.errors import InvalidInput
from assistant.base.text import one_line, storable
from assistant.features.health.labs.markers import marker_of
from assistant.features.health.labs.patterns import lab_pattern

MAX_RESULTS = 5000
LONGEST_TEXT = 300  # characters


@dataclass(frozen=True)
class PrintedResult:
    """One result in the lab's own words."""

    name: str
    value: str
    unit: str = ""
    reference_range: str = ""
    taken_on: date | None = None


@dataclass(frozen=True)
class ParsedReport:
    """The results that were found in one file. They may be of several days."""

    file_name: str
    results: list[PrintedResult]
    skipped: list[tuple[str, str]] = field(default_factory=list)  # where, and why
    date_problem: str = ""
    stated_day: str = ""  # what the file itself says of its date, once the user has given another
    is_dated_by_user: bool = False

    def by_day(self) -> dict[date | None, list[PrintedResult]]:
        days: dict[date | None, list[PrintedResult]] = {}
        for result in self.results:
            days.setdefault(result.taken_on, []).append(result)
        return days

    def dated(self, day: date | None) -> "ParsedReport":
        """The report with the date that the user gives. Of several days, only undated results get it."""
        if len(self.by_day()) > 1:
            results = [replace(result, taken_on=result.taken_on or day) for result in self.results]
            stated_day = ""
        else:
            results = [replace(result, taken_on=day) for result in self.results]
            stated_day = self.own_day
        return replace(self, results=results, date_problem="", stated_day=stated_day, is_dated_by_user=True)

    @property
    def own_day(self) -> str:
        """The file's one date, or its words for one that can be read two ways. Empty where it has none."""
        if self.is_dated_by_user:
            return self.stated_day
        days = list(self.by_day())
        if len(days) == 1 and days[0]:
            return days[0].isoformat()
        quoted = re.search("“(.*)”", self.date_problem)
        return quoted[1] if quoted else ""


def tidy(text: str) -> str:
    """A file's text as one short line that the database can hold."""
    return one_line(storable(text).replace("\0", ""), LONGEST_TEXT)


def look_like_a_report(results: Sequence[PrintedResult]) -> bool:
    """Whether any of them names a known marker, or has a range such as labs print."""
    a_range = lab_pattern("(?i){range}")
    return any(marker_of(result.name) or a_range.fullmatch(result.reference_range) for result in results)


def distinct(results: Sequence[PrintedResult]) -> list[PrintedResult]:
    """The results without repeats. Raises InvalidInput if they are too many for one file."""
    if len(results) > MAX_RESULTS:
        raise InvalidInput(f"It has more than {MAX_RESULTS:,} results, which is the limit.")
    return list(dict.fromkeys(results))
