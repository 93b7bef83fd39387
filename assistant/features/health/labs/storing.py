"""Merges a confirmed report into the stored ones, so that no result is kept twice and none is lost."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.text import storable
from assistant.core.files.sheets import folded
from assistant.core.importing.report import Imported
from assistant.features.health.labs.numbers import decimal_mark_of, numbers_of
from assistant.features.health.labs.results import ParsedReport, PrintedResult
from assistant.features.health.labs.tables import LabReport, LabResult


class _ResultWords(NamedTuple):
    """What two results share if they are equal."""

    name: str
    value: str
    unit: str
    reference_range: str


def store_report(parsed: ParsedReport, counts: Imported, db: Session) -> None:
    """Stores each day's results in that day's report, and adds what became of them to `counts`."""
    mark = decimal_mark_of(parsed.results)
    for day, results in parsed.by_day().items():
        report = _stored_report(db, parsed, day, results)
        if report is None:
            report = LabReport(file_name=storable(parsed.file_name), taken_on=day, results=[])
            db.add(report)
        report.stated_day = report.stated_day or parsed.own_day or None

        # Only a date that the user gives moves a report.
        is_moved = parsed.is_dated_by_user and day is not None and day != report.taken_on
        if is_moved:
            report.taken_on = day
        repeated = _merge(report, results, mark, counts)
        if is_moved:
            counts.updated += repeated
        else:
            counts.unchanged += repeated


def _stored_report(
    db: Session, parsed: ParsedReport, day: date | None, results: list[PrintedResult]
) -> LabReport | None:
    """The report of that day, or else the one of the same sample."""
    reports = db.scalars(select(LabReport)).all()
    for report in reports:
        if day and report.taken_on == day:
            return report
    for report in reports:
        if _is_same_sample(report, parsed, day, results):
            return report
    return None


def _is_same_sample(
    report: LabReport, parsed: ParsedReport, day: date | None, results: list[PrintedResult]
) -> bool:
    """Equal results alone prove nothing: many tests give "negative" year after year."""
    wanted = set(map(_words_of, results))
    stored = set(map(_words_of, report.results))
    if not wanted <= stored:
        return False
    if parsed.own_day:  # the same file, of which the user gives or gave another date
        return parsed.own_day == (report.stated_day or str(report.taken_on)) and wanted == stored
    if day is None:
        return True  # there is nothing in it to add
    return parsed.is_dated_by_user and report.taken_on is None and wanted == stored


def _merge(report: LabReport, results: list[PrintedResult], mark: str, counts: Imported) -> int:
    """Adds or corrects the report's results and counts those. Returns how many it held already."""
    unmatched = {_words_of(row): row for row in report.results}
    new = []
    for result in results:
        if unmatched.pop(_words_of(result), None) is None:
            new.append(result)
    repeated = len(results) - len(new)
    # A corrected report repeats most of the first. Anything else is another sample of that day.
    is_correction = len(new) < repeated
    for result in new:
        corrected = _take_same_test(unmatched, result) if is_correction else None
        if corrected:
            _fill(corrected, result, mark)
            counts.updated += 1
        else:
            row = LabResult()
            _fill(row, result, mark)
            report.results.append(row)
            counts.added += 1
    return repeated


def _take_same_test(unmatched: dict[_ResultWords, LabResult], result: PrintedResult) -> LabResult | None:
    for words in unmatched:
        if folded(words.name) == folded(result.name) and words.unit == result.unit:
            return unmatched.pop(words)
    return None


def _fill(row: LabResult, result: PrintedResult, mark: str) -> None:
    row.name, row.value, row.unit, row.reference_range = _words_of(result)
    row.number, row.comparator, row.range_low, row.range_high = numbers_of(result, mark)


def _words_of(result: PrintedResult | LabResult) -> _ResultWords:
    return _ResultWords(result.name, result.value, result.unit, result.reference_range)
