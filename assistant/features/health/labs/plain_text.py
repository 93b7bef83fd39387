"""Reads a lab report that was saved, or pasted, as plain text."""

import re
from dataclasses import replace

from assistant.base.text import one_line
from assistant.core.files.bundles import Member
from assistant.core.files.text import decoded
from assistant.features.health.labs.printed import PrintedCell, from_lines
from assistant.features.health.labs.results import ParsedReport
from assistant.features.health.labs.sheets import from_table

NOTES = (".md", ".markdown")
SUFFIXES = (".txt", ".text", *NOTES)
MAX_BYTES = 500_000  # far more than the longest report
LINES_A_RESULT = 10  # at most, with the lab's address and comments
_CELL = re.compile(r"\S+(?: \S+)*")
_PROSE = re.compile(r"(?:[^\W\d_]+[,:]? ){3}[^|]*[.!?](?: |$)")
_LETTERHEAD = re.compile(r"(?im)^\W*(?:collected|collection|specimen|sample|patient|reported)\b[\w ]{0,12}:")
_FIRST_PERSON = re.compile(r"\b(?:I(?:['’]\w+)?|my) [a-z]")


def is_short_text(member: Member) -> bool:
    return member.suffix in SUFFIXES and member.size <= MAX_BYTES


def from_text(member: Member) -> ParsedReport | None:
    """The file's results. None for a note that quotes some: as a report it would lose its other words."""
    text = decoded(member.whole(MAX_BYTES))
    prose = [line for line in text.splitlines() if _PROSE.search(line)]
    if prose and not _may_be_a_labs_comments(member, text):
        return None
    lines = [cells for cells in map(_cells, text.splitlines()) if cells]
    report = from_table(member) or from_lines(member.name, lines)
    if report is None or len(lines) > LINES_A_RESULT * len(report.results):
        return None
    comments = [
        (f"{member.name}, “{one_line(line, 60)}”", "It is a comment, and no result.") for line in prose
    ]
    return replace(report, skipped=report.skipped + comments)


def _may_be_a_labs_comments(member: Member, text: str) -> bool:
    """A lab adds prose too, but under a letterhead, and never in the first person."""
    if member.suffix in NOTES:
        return False
    return bool(_LETTERHEAD.search(text)) and not _FIRST_PERSON.search(text)


def _cells(line: str) -> list[PrintedCell]:
    """Two spaces part cells, as a wide gap does on a page. Markdown's rules and bars are no cells."""
    spaced = line.replace("\t", "  \t").expandtabs().replace("\N{NO-BREAK SPACE}", " ").lstrip("#")
    cells = [PrintedCell(match.start(), match.end(), match[0]) for match in _CELL.finditer(spaced)]
    return [cell for cell in cells if cell.text.strip("-=_*|+ ")]
