"""Keeping, listing and erasing lab reports."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date

from sqlalchemy import delete, inspect, select
from sqlalchemy.orm import Session

from assistant.base.clock import date_text
from assistant.base.events import Events
from assistant.base.text import storable
from assistant.core.files.sheets import folded
from assistant.core.importing.importer import Saving
from assistant.core.importing.report import Imported
from assistant.features.health.events import HEALTH_TOPIC
from assistant.features.health.labs.markers import by_system, marker_of
from assistant.features.health.labs.reading import ParsedReport
from assistant.features.health.labs.results import PrintedResult, as_numbers, decimal_mark_of
from assistant.features.health.labs.tables import LabReport, LabResult
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database

KIND = "lab report"
ONLY_RESULTS = (
    "Of a lab report, the results and their date are kept. Its letterhead, flags and comments are not."
)
DISCLAIMER = (
    "These are the lab's own figures, without its flags and comments. Ask your clinician what they mean."
)


def title_of(taken_on: date | None) -> str:
    return date_text(taken_on).split(" ", 1)[1] if taken_on else "No date"


def line_of(result: PrintedResult | LabResult) -> str:
    span = f"lab's range: {result.reference_range}" if result.reference_range else "no range given"
    return f"{result.name}: {f'{result.value} {result.unit}'.strip()} ({span})"


def as_lines(results: Iterable[PrintedResult | LabResult], *, with_notes: bool = False) -> list[str]:
    lines = []
    for system, own in by_system(results).items():
        lines.append(system)
        for each in own:
            marker = marker_of(each.name) if with_notes else None
            lines.append(f"  {line_of(each)}{f'. {marker.note}' if marker else ''}")
    return lines


def by_day(found: ParsedReport) -> dict[date | None, list[PrintedResult]]:
    days = defaultdict(list)
    for each in found.results:
        days[each.taken_on].append(each)
    return days


def preview_text(found: ParsedReport) -> str:
    lines = [
        line
        for day, own in by_day(found).items()
        for line in (f"{found.file_name}: {title_of(day)}", *as_lines(own))
    ]
    return "\n".join(
        [*lines, *([f"{found.date_problem} Give it with --date."] if found.date_problem else [])]
    )


def _texts(result: PrintedResult | LabResult) -> tuple[str, str, str, str]:
    return result.name, result.value, result.unit, result.reference_range


def _is_same_sample(
    report: LabReport, day: date | None, results: list[PrintedResult], found: ParsedReport
) -> bool:
    """Equal results alone prove nothing: many tests give "negative" year after year."""
    wanted, stored = set(map(_texts, results)), set(map(_texts, report.results))
    if not wanted <= stored:
        return False
    if found.own_day:  # the same file, of which the user gives or gave another date
        return found.own_day == (report.stated_day or str(report.taken_on)) and wanted == stored
    if day is None:
        return True  # there is nothing in it to add
    return found.is_dated_by_user and report.taken_on is None and wanted == stored


def _report_for(
    db: Session, day: date | None, results: list[PrintedResult], found: ParsedReport
) -> LabReport:
    """The day's; or the same sample's, which moves only to a date that the user gives."""
    stored = db.scalars(select(LabReport)).all()
    of_day = (it for it in stored if day and it.taken_on == day)
    of_sample = (it for it in stored if _is_same_sample(it, day, results, found))
    report = next(of_day, None) or next(of_sample, None)
    if report is None:
        report = LabReport(file_name=storable(found.file_name), taken_on=day, results=[])
        db.add(report)
    report.stated_day = report.stated_day or found.own_day or None
    if found.is_dated_by_user and day:
        report.taken_on = day
    return report


def _store(db: Session, found: ParsedReport, done: Imported) -> None:
    mark = decimal_mark_of(found.results)
    for day, results in by_day(found).items():
        report = _report_for(db, day, results, found)
        is_moved = inspect(report).persistent and inspect(report).attrs.taken_on.history.has_changes()
        free = {_texts(each): each for each in report.results}
        new = [each for each in results if not free.pop(_texts(each), None)]
        if is_moved:
            done.updated += len(results) - len(new)
        else:
            done.unchanged += len(results) - len(new)
        # A corrected report repeats most of the first. Anything else is another sample of that day.
        is_correction = len(new) < len(results) - len(new)
        for each in new:
            same = [
                key
                for key in free
                if is_correction and (folded(key[0]), key[2]) == (folded(each.name), each.unit)
            ]
            row = free.pop(same[0]) if same else LabResult()
            row.name, row.value, row.unit, row.reference_range = _texts(each)
            for name, value in as_numbers(each, mark).items():
                setattr(row, name, value)
            if not same:
                report.results.append(row)
            done.updated, done.added = done.updated + bool(same), done.added + (not same)


class LabReports:
    def __init__(self, database: Database, events: Events) -> None:
        self._database = database
        self._write = AnnouncedWrite(database, events, HEALTH_TOPIC)

    async def store(self, found: ParsedReport, saving: Saving) -> None:
        saving.report.skipped += found.skipped
        saving.report.note(ONLY_RESULTS)
        try:
            await saving.write(lambda db: _store(db, found, saving.report), [LabReport, LabResult])
        finally:
            self._write.announce()

    async def all(self) -> Sequence[LabReport]:
        """The newest first."""
        newest = select(LabReport).order_by(LabReport.taken_on.desc(), LabReport.id.desc())
        return await self._database.read(lambda db: db.scalars(newest).all())

    async def erase(self, report: LabReport) -> None:
        """From the backups too."""
        await self._write.erase([delete(LabReport).filter_by(id=report.id, created_at=report.created_at)])
