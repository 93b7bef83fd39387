"""The headings of a note that give a day or a time, and so may begin an entry."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from markdown_it import MarkdownIt

from assistant.core.files.dates import DATE

_BLOCKS = MarkdownIt("commonmark", {"html": False}).disable(["inline", "text_join"])
_CLOCK = r"(?:(?:0?\d|1[0-2])(?:[:.][0-5]\d)? ?[ap]\.?m\.?|(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d)?)"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?)"
_DATED = re.compile(
    rf"(?i)[*_\[]*(?:{_WEEKDAY},? )?(?P<day>{DATE})(?!\d)(?:,? \(?{_WEEKDAY}\)?(?=\W*$))?"
    rf"(?:(?:,? |T| at )(?P<clock>{_CLOCK}))?[*_\]]*[ :,.–—-]*(?P<title>.*)"
)
_TIMED = re.compile(rf"(?i)(?P<clock>{_CLOCK})(?P<star> \*)?")


@dataclass(frozen=True)
class Heading:
    start: int  # its first line
    end: int  # the line after it
    day: str = ""
    clock: str = ""
    title: str = ""  # what follows its date
    is_starred: bool = False


def headings_in(lines: list[str]) -> Iterator[Heading]:
    """None in code, a quote or a list. In a note that opens with a bare date, each such line is a heading."""
    first = next((each for each in lines if each.strip()), "")
    has_bare_dates = _bare_date(first.strip(), 0) is not None
    tokens = _BLOCKS.parse("\n".join(lines))
    for opening, content in pairwise(tokens):
        if opening.level or opening.map is None:
            continue
        if opening.type == "heading_open":
            yield from filter(None, [_heading(content.content, *opening.map)])
        elif opening.type == "paragraph_open" and has_bare_dates:
            dates = (_bare_date(lines[number].strip(), number) for number in range(*opening.map))
            yield from filter(None, dates)


def _heading(text: str, start: int, end: int) -> Heading | None:
    if "\n" in text:  # a paragraph with a rule under it
        return _bare_date(text.partition("\n")[0].strip(), start)
    if dated := _DATED.fullmatch(text):
        return Heading(start, end, dated["day"], dated["clock"] or "", dated["title"])
    if timed := _TIMED.fullmatch(text):
        return Heading(start, end, clock=timed["clock"], is_starred=bool(timed["star"]))
    return None


def _bare_date(line: str, number: int) -> Heading | None:
    dated = _DATED.fullmatch(line) if len(line) < 80 else None
    return (
        Heading(number, number + 1, dated["day"], dated["clock"] or "")
        if dated and not dated["title"]
        else None
    )


def first_day(opening: str) -> tuple[str, int]:
    """The date that a note opens with, at most under a title, and how many more it has. Quick, and rough."""
    lines = [each.strip() for each in opening.split("\n") if each.strip()]
    has_bare_dates = bool(lines) and _bare_date(lines[0], 0) is not None
    dates = {}
    for number, line in enumerate(lines):
        if line.startswith("#"):
            heading = _heading(line.lstrip("# "), 0, 0)
        else:
            heading = _bare_date(line, 0) if has_bare_dates else None
        if heading and heading.day:
            dates[number] = heading.day
    is_diary_under_a_title = len(dates) > 1 and min(dates) <= 2
    if 0 in dates or is_diary_under_a_title:
        return dates[min(dates)], len(dates) - 1
    return "", 0
