"""A lab report that was saved, or pasted, as plain text."""

import re
from dataclasses import replace

from assistant.base.text import one_line
from assistant.core.files.bundles import Member
from assistant.core.files.text import decoded
from assistant.features.health.labs.printed import Cell, from_lines
from assistant.features.health.labs.reading import ParsedReport, from_table

NOTES = (".md", ".markdown")
SUFFIXES = (".txt", ".text", *NOTES)
MAX_BYTES = 500_000  # far more than the longest report
LINES_A_RESULT = 10  # at most, with the lab's address and comments
_CELL = re.compile(r"\S+(?: \S+)*")
_PROSE = re.compile(r"(?:[^\W\d_]+[,:]? ){3}[^|]*[.!?](?: |$)")
_LETTERHEAD = re.compile(r"(?im)^\W*(?:collected|collection|specimen|sample|patient|reported)\b[\w ]{0,12}:")
_OWN_WORDS = re.compile(r"\b(?:I(?:['’]\w+)?|my) [a-z]")


def is_short_text(member: Member) -> bool:
    return member.suffix in SUFFIXES and member.size <= MAX_BYTES


def read_text(member: Member) -> ParsedReport | None:
    """None for a note that quotes some results: as a report it would lose all its other words."""
    text = decoded(member.whole(MAX_BYTES))
    prose = [line for line in text.splitlines() if _PROSE.search(line)]
    # A lab adds comments too, but under a letterhead, and never in the first person.
    if prose and (member.suffix in NOTES or not _LETTERHEAD.search(text) or _OWN_WORDS.search(text)):
        return None
    lines = [cells for line in text.splitlines() if (cells := _cells(line))]
    found = from_table(member) or from_lines(member.name, lines)
    if found is None or len(lines) > LINES_A_RESULT * len(found.results):
        return None
    left_out = [
        (f"{member.name}, “{one_line(line, 60)}”", "It is a comment, and no result.") for line in prose
    ]
    return replace(found, skipped=[*found.skipped, *left_out])


def _cells(line: str) -> list[Cell]:
    """Two spaces part cells, as a wide gap does on a page."""
    spaced = line.replace("\t", "  \t").expandtabs().replace("\xa0", " ").lstrip("#")
    return [
        (each.start(), each.end(), each[0]) for each in _CELL.finditer(spaced) if each[0].strip("-=_*|+ ")
    ]
