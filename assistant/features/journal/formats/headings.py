"""The headings of a note that give a day or a time, and so may begin an entry."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from markdown_it import MarkdownIt

from assistant.base.clock import MONTHS
from assistant.core.files.dates import DATE, with_english_months

LONGEST_LINE = 120  # of a date that stands on a line of its own
MOST_TITLE_LINES = 2  # above the first date of a diary
_BLOCKS = MarkdownIt("commonmark", {"html": False}).disable(["inline", "text_join"])
_CLOCK = r"(?:(?:0?\d|1[0-2])(?:[:.][0-5]\d)? ?[ap]\.?m\b\.?|(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d)?)"
WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?)"
_MONTH = rf"(?:{'|'.join(MONTHS)}|{'|'.join(month[:3] for month in MONTHS)})\b"
_YEARLESS = rf"\d\d?(?:st|nd|rd|th)?\.? {_MONTH}|{_MONTH} \d\d?(?:st|nd|rd|th)?\b"
_TITLE = r"(?:[ :,.–—]|-(?!\d))*(?P<title>.*)"
# Such as "Lisbon, Mon 4 March 2030 at 9:15 – A title", of which only the day is needed.
_DATED = re.compile(
    rf"(?i)[*_\[]*(?:{WEEKDAY},? |(?P<lead>[^\d:,]{{1,40}}?)(?:,|:| [-–—]) (?:{WEEKDAY},? )?)?"
    rf"(?:(?P<day>{DATE})|(?P<yearless>{_YEARLESS}))(?!\d)(?:,? \(?{WEEKDAY}\)?(?=\W*$))?"
    rf"(?:(?:,? |T| at )(?P<clock>{_CLOCK}))?[*_\]]*{_TITLE}"
)
# Such as "9:15 A title", or "09:15 *" as the export writes a starred entry.
_TIMED = re.compile(rf"(?i)(?P<clock>{_CLOCK})(?:(?P<star> \*$)|(?![^\s:,])){_TITLE}")


@dataclass(frozen=True)
class NoteHeading:
    """A heading that has a day, a time of day, or both. They are kept as they were written."""

    start: int  # its first line
    end: int  # the line after it
    day: str = ""
    lacks_year: bool = False
    clock: str = ""
    title: str = ""  # its words besides the date
    is_starred: bool = False


def headings_in(lines: list[str]) -> Iterator[NoteHeading]:
    """The note's headings that have a day or a time. None is in code, a quote or a list."""
    has_bare_dates = _has_bare_dates(_filled(lines))
    for block, content in pairwise(_BLOCKS.parse("\n".join(lines))):
        if block.level or block.map is None:
            continue
        start, end = block.map
        if block.type == "heading_open" and "\n" not in content.content:
            if heading := _heading(content.content, start, end):
                yield heading
        elif block.type in ("paragraph_open", "heading_open") and has_bare_dates:
            for number in range(start, end):
                if heading := _bare_date(lines[number].strip(), number):
                    yield heading


def first_day(opening: str) -> tuple[str, bool]:
    """The date that a note opens with, at most under a title, and whether more follow. Quick, and rough.

    The date is empty where there is none.
    """
    lines = _filled(opening.split("\n"))
    dated = _dated_headings(lines)
    if not dated:
        return "", False
    first = dated[0]
    if len(dated) > 1 and first.start <= MOST_TITLE_LINES:
        return first.day, True
    # By itself, "Budget: 4 March 2030" is a title.
    follows_its_title = first.title and lines[0].lstrip("# ").startswith(first.title[:3])
    if first.start > 0 or follows_its_title:
        return "", False
    return first.day, False


def count_dated_lines(opening: str) -> int:
    """How many lines begin with a date, whatever follows it."""
    count = 0
    for line in opening.split("\n"):
        heading = _heading(line.lstrip("#-*[ ")[:LONGEST_LINE])
        if heading and heading.day:
            count += 1
    return count


def _dated_headings(lines: list[str]) -> list[NoteHeading]:
    """The lines that look like headings with a day, from the first that has a year too."""
    has_bare_dates = _has_bare_dates(lines)
    dated: list[NoteHeading] = []
    for number, line in enumerate(lines):
        if line.startswith("#"):
            heading = _heading(line.lstrip("# "), number, number + 1)
        elif has_bare_dates:
            heading = _bare_date(line, number)
        else:
            continue
        if heading and heading.day and (dated or not heading.lacks_year):
            dated.append(heading)
    return dated


def _heading(text: str, start: int = 0, end: int = 1) -> NoteHeading | None:
    if dated := _DATED.fullmatch(with_english_months(text)):
        return NoteHeading(
            start,
            end,
            day=dated["day"] or dated["yearless"],
            lacks_year=not dated["day"],
            clock=dated["clock"] or "",
            title=", ".join(words for words in (dated["lead"], dated["title"]) if words),
        )
    if timed := _TIMED.fullmatch(text):
        is_starred = bool(timed["star"])
        return NoteHeading(start, end, clock=timed["clock"], title=timed["title"], is_starred=is_starred)
    return None


def _bare_date(line: str, number: int = 0) -> NoteHeading | None:
    """A line that is a date and no more, unless it is bold. One word before it may be a weekday's name."""
    if len(line) > LONGEST_LINE:
        return None
    heading = _heading(line, number, number + 1)
    if heading is None or not heading.day or heading.lacks_year:
        return None
    follows_one_word = heading.title.isalpha() and line.startswith(f"{heading.title}, ")
    if not heading.title or follows_one_word or line.startswith("**"):
        return heading
    return None


def _has_bare_dates(lines: list[str]) -> bool:
    """Whether these lines, none of them empty, are a diary's that has dates in place of headings."""
    if lines and _bare_date(lines[0]):
        return True
    if len(lines) < 2 or not _bare_date(lines[1]):
        return False
    begins_with_a_title = _heading(lines[0].lstrip("# ")) is None
    return begins_with_a_title and any(_bare_date(line) for line in lines[2:])


def _filled(lines: list[str]) -> list[str]:
    return [line.strip() for line in lines if line.strip()]
