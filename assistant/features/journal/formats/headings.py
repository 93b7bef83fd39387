"""The headings of a note that give a day or a time, and so may begin an entry."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from markdown_it import MarkdownIt

from assistant.base.clock import MONTHS
from assistant.core.files.dates import DATE, with_english_months

LONGEST_LINE = 120  # of a date that stands on a line of its own
_BLOCKS = MarkdownIt("commonmark", {"html": False}).disable(["inline", "text_join"])
_CLOCK = r"(?:(?:0?\d|1[0-2])(?:[:.][0-5]\d)? ?[ap]\.?m\b\.?|(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d)?)"
WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?)"
_MONTH = rf"(?:{'|'.join(MONTHS)}|{'|'.join(each[:3] for each in MONTHS)})\b"
_YEARLESS = rf"\d\d?(?:st|nd|rd|th)?\.? {_MONTH}|{_MONTH} \d\d?(?:st|nd|rd|th)?\b"
_TITLE = r"(?:[ :,.–—]|-(?!\d))*(?P<title>.*)"
_DATED = re.compile(
    rf"(?i)[*_\[]*(?:{WEEKDAY},? |(?P<lead>[^\d:,]{{1,40}}?)(?:,|:| [-–—]) (?:{WEEKDAY},? )?)?"
    rf"(?:(?P<day>{DATE})|(?P<yearless>{_YEARLESS}))(?!\d)(?:,? \(?{WEEKDAY}\)?(?=\W*$))?"
    rf"(?:(?:,? |T| at )(?P<clock>{_CLOCK}))?[*_\]]*{_TITLE}"
)
_TIMED = re.compile(rf"(?i)(?P<clock>{_CLOCK})(?:(?P<star> \*$)|(?![^\s:,])){_TITLE}")


@dataclass(frozen=True)
class Heading:
    start: int  # its first line
    end: int  # the line after it
    day: str = ""
    lacks_year: bool = False
    clock: str = ""
    title: str = ""  # its words besides the date
    is_starred: bool = False


def headings_in(lines: list[str]) -> Iterator[Heading]:
    """None in code, a quote or a list."""
    has_bare_dates = _has_bare_dates([each.strip() for each in lines if each.strip()])
    for opening, content in pairwise(_BLOCKS.parse("\n".join(lines))):
        if opening.level or opening.map is None:
            continue
        if opening.type == "heading_open" and "\n" not in content.content:
            yield from filter(None, [_heading(content.content, *opening.map)])
        elif opening.type in ("paragraph_open", "heading_open") and has_bare_dates:
            dates = (_bare_date(lines[number].strip(), number) for number in range(*opening.map))
            yield from filter(None, dates)


def _heading(text: str, start: int, end: int) -> Heading | None:
    if dated := _DATED.fullmatch(with_english_months(text)):
        title = ", ".join(filter(None, (dated["lead"], dated["title"])))
        day = dated["day"] or dated["yearless"]
        return Heading(start, end, day, not dated["day"], dated["clock"] or "", title)
    if timed := _TIMED.fullmatch(text):
        return Heading(start, end, clock=timed["clock"], title=timed["title"], is_starred=bool(timed["star"]))
    return None


def _bare_date(line: str, number: int) -> Heading | None:
    """A line that is a date and no more, unless it is bold. One word before it may be a weekday's name."""
    if len(line) > LONGEST_LINE or not (heading := _heading(line, number, number + 1)):
        return None
    is_bare = not heading.title or (heading.title.isalpha() and line.startswith(f"{heading.title}, "))
    return heading if heading.day and not heading.lacks_year and (is_bare or line.startswith("**")) else None


def _has_bare_dates(lines: list[str]) -> bool:
    """Whether these lines, none of them empty, are a diary's that has dates in place of headings."""
    if lines and _bare_date(lines[0], 0):
        return True
    is_titled = len(lines) > 1 and _bare_date(lines[1], 0) and not _heading(lines[0].lstrip("# "), 0, 0)
    return bool(is_titled) and any(_bare_date(each, 0) for each in lines[2:])


def first_day(opening: str) -> tuple[str, int]:
    """The date that a note opens with, at most under a title, and how many more it has. Quick, and rough."""
    lines = [each.strip() for each in opening.split("\n") if each.strip()]
    has_bare_dates = _has_bare_dates(lines)
    dated: dict[int, Heading] = {}
    for number, line in enumerate(lines):
        if line.startswith("#"):
            heading = _heading(line.lstrip("# "), 0, 0)
        else:
            heading = _bare_date(line, 0) if has_bare_dates else None
        if heading and heading.day and (dated or not heading.lacks_year):
            dated[number] = heading
    if len(dated) > 1 and min(dated) <= 2:
        return dated[min(dated)].day, len(dated) - 1
    # By itself, "Budget: 4 March 2030" is a title.
    opens_with_it = 0 in dated and not (
        dated[0].title and lines[0].lstrip("# ").startswith(dated[0].title[:3])
    )
    return (dated[0].day if opens_with_it else ""), 0


def dated_lines(opening: str) -> int:
    """How many lines begin with a date, whatever follows it."""
    lines = (each.lstrip("#-*[ ") for each in opening.split("\n"))
    return sum(bool((found := _heading(each[:LONGEST_LINE], 0, 0)) and found.day) for each in lines)
