"""Answers a question about lab results with the lab's own figures."""

from collections.abc import Sequence

from assistant.core.files.sheets import folded
from assistant.core.tools.tool import Done
from assistant.features.health.labs.markers import marker_of
from assistant.features.health.labs.tables import LabReport
from assistant.features.health.labs.wording import DISCLAIMER, as_lines, line_of, title_of

REPORTS_LISTED = 12
LONGEST_ABBREVIATION = 4  # letters


def lab_answer(reports: Sequence[LabReport], marker: str) -> Done:
    """Lists one marker over the reports, which are newest first. With no marker, it lists the newest."""
    if not reports:
        return Done("There is no lab report yet. Import one on the Health page.")
    if marker.strip():
        return _marker_answer(reports[:REPORTS_LISTED], marker)
    lines = as_lines(reports[0].results, with_notes=True)
    return Done(f"Lab report, {title_of(reports[0].taken_on)}. {DISCLAIMER}", "\n".join(lines))


def _marker_answer(reports: Sequence[LabReport], asked: str) -> Done:
    lines = []
    for report in reports:
        for result in report.results:
            if _is_asked_for(result.name, asked):
                lines.append(f"{title_of(report.taken_on)}: {line_of(result)}")
    if not lines:
        return Done(f"No report has a result for “{asked}”.")
    marker = marker_of(asked)
    text = f"{marker.names[0]}: {marker.note} {DISCLAIMER}" if marker else DISCLAIMER
    return Done(text, "\n".join(lines))


def _is_asked_for(name: str, asked: str) -> bool:
    marker = marker_of(asked)
    if marker and marker_of(name) is marker:
        return True
    if marker and len(folded(asked)) <= LONGEST_ABBREVIATION:  # "LDL" is a part of "VLDL"
        return False
    return folded(asked) in folded(name)
