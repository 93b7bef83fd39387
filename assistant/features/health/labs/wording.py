"""Puts lab results into words, with no verdict on them."""

from collections.abc import Iterable
from datetime import date

from assistant.base.clock import date_text
from assistant.features.health.labs.markers import by_system, marker_of
from assistant.features.health.labs.results import ParsedReport, PrintedResult
from assistant.features.health.labs.tables import LabResult

DISCLAIMER = (
    "These are the lab's own figures, without its flags and comments. Ask your clinician what they mean."
)


def title_of(taken_on: date | None) -> str:
    """What a report is called: its date, without the weekday."""
    if taken_on is None:
        return "No date"
    _, _, day = date_text(taken_on).partition(" ")
    return day


def value_with_unit(result: PrintedResult | LabResult) -> str:
    return f"{result.value} {result.unit}".strip()


def line_of(result: PrintedResult | LabResult) -> str:
    """One result as in "LDL: 162 mg/dL (lab's range: <100)"."""
    reference = f"lab's range: {result.reference_range}" if result.reference_range else "no range given"
    return f"{result.name}: {value_with_unit(result)} ({reference})"


def as_lines(results: Iterable[PrintedResult | LabResult], *, with_notes: bool = False) -> list[str]:
    """The results under the headings of their body systems. A note says what a marker is."""
    lines = []
    for system, group in by_system(results).items():
        lines.append(system)
        for result in group:
            line = f"  {line_of(result)}"
            if with_notes and (marker := marker_of(result.name)):
                line += f". {marker.note}"
            lines.append(line)
    return lines


def preview_text(report: ParsedReport) -> str:
    """What the terminal shows of a report before it is saved."""
    lines = []
    for day, results in report.by_day().items():
        lines.append(f"{report.file_name}: {title_of(day)}")
        lines += as_lines(results)
    if report.date_problem:
        lines.append(f"{report.date_problem} Give it with --date.")
    return "\n".join(lines)
