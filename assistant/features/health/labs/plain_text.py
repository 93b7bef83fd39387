"""A lab report that was saved, or pasted, as plain text."""

import re
from pathlib import Path

from assistant.base.errors import InvalidInput
from assistant.core.files.bundles import member_of
from assistant.core.files.text import decoded
from assistant.features.health.labs.printed import Cell, from_lines
from assistant.features.health.labs.reading import Found, from_table

SUFFIXES = (".txt", ".text", ".md", ".markdown")
MAX_BYTES = 500_000  # far more than the longest report
LINES_A_RESULT = 10  # at most, with the lab's address and comments
_CELL = re.compile(r"\S+(?: \S+)*")
_OWN_WORDS = re.compile(r"(?:^|[.!?,] )(?:\w+ ){0,3}(?:I(?:['’]\w+)?|[Mm]y) [a-z]", re.MULTILINE)


def read_text(path: Path) -> Found | None:
    """None for a note that only quotes some results: as a report it would lose all its other words."""
    if path.suffix.lower() not in SUFFIXES or not path.is_file() or path.stat().st_size > MAX_BYTES:
        return None
    text = decoded(member_of(path).whole(MAX_BYTES))
    if _OWN_WORDS.search(text):
        return None
    lines = [cells for line in text.splitlines() if (cells := _cells(line))]
    try:
        found = from_table(path) or from_lines(path.name, lines)
    except InvalidInput:  # it is asked again in its turn, and says why then
        return None
    return found if found and len(lines) <= LINES_A_RESULT * len(found.results) else None


def _cells(line: str) -> list[Cell]:
    """Two spaces part cells, as a wide gap does on a page."""
    spaced = line.replace("\t", "  \t").expandtabs().replace("\xa0", " ").lstrip("#")
    return [
        (each.start(), each.end(), each[0]) for each in _CELL.finditer(spaced) if each[0].strip("-=_*|+ ")
    ]
