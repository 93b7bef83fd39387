"""Reads a Kindle's "My Clippings.txt" as a document for each book."""

import re
from collections import defaultdict
from datetime import datetime
from typing import Any, NamedTuple

from assistant.core.files.dates import YEARS, localised
from assistant.features.library.documents import Document, Genre, Passage, Skipped
from assistant.features.library.formats.passages import packed, short

LONGEST_HEADING = 1000  # in which an author is looked for
NEAR_LOCATIONS = 10
AT_THE_LIMIT = "The Kindle left its text out: the book's limit for clippings was reached."
_SEPARATOR = re.compile(r"(?m)^={8,}[ \t]*$")
_AUTHOR = re.compile(r"(.+?) *\(((?:[^()]|\([^()]*\))*)\)")
_NOTE = re.compile(r"(?i)\b(?:note|notiz|nota|notitie|заметка)\b|メモ|笔记")
_LOCATION = re.compile(
    r"(?i)(?:loc\.|location|position|posición|posição|posizione|emplacement|locatie|位置)\D{0,4}(\d+)"
)
_PAGE = re.compile(r"(?i)\b(?:page|seite|página|pagina) ([\divxlc]+)")
_LIMIT_NOTICE = re.compile(r"\s*<[^<>\n]{20,200}>\s*")  # in place of what the publisher lets nobody copy


class _Clipping(NamedTuple):
    """One highlight or note."""

    text: str
    about: str  # its kind, its place and its time, in the Kindle's language

    @property
    def is_note(self) -> bool:
        return bool(_NOTE.search(self.about))

    @property
    def place(self) -> str:
        parts = []
        if page := _PAGE.search(self.about):
            parts.append(f"page {page[1]}")
        if location := _LOCATION.search(self.about):
            parts.append(f"location {location[1]}")
        return ", ".join(parts)

    @property
    def location(self) -> int | None:
        location = _LOCATION.search(self.about)
        return int(location[1][:9]) if location else None

    def is_near(self, other: "_Clipping") -> bool:
        if self.location is None or other.location is None:
            return self.place == other.place
        return abs(self.location - other.location) < NEAR_LOCATIONS

    def widens(self, earlier: "_Clipping") -> bool:
        return self.is_note == earlier.is_note and earlier.text in self.text and self.is_near(earlier)


def books(name: str, text: str, skipped: Skipped) -> list[Document]:
    """The clippings by book. Those that cannot be kept are added to `skipped`."""
    by_book = defaultdict[str, list[_Clipping]](list)
    for number, block in enumerate(_SEPARATOR.split(text.replace("\ufeff", "")), 1):
        heading, _, rest = block.strip().partition("\n")
        about, _, words = rest.partition("\n")
        where = f"{name}, clipping {number}"
        if not heading:
            continue
        if not about.startswith("- "):
            skipped.append((where, "It does not begin with a book and a place."))
        elif not words.strip():
            skipped.append((where, "It is a bookmark, or has no text."))
        elif _LIMIT_NOTICE.fullmatch(words):
            skipped.append((where, AT_THE_LIMIT))
        else:
            by_book[heading.strip()].append(_Clipping(words.strip(), about))
    return [_book(heading, clippings) for heading, clippings in by_book.items()]


def _book(heading: str, clippings: list[_Clipping]) -> Document:
    title, author = _title_and_author(heading)
    passages = []
    for clipping in _latest(clippings):
        text = f"Your note: {clipping.text}" if clipping.is_note else clipping.text
        passages += packed([Passage(text, clipping.place)])  # one at a time, so that none share a passage
    time = _time_in(clippings[-1].about)
    return Document(
        Genre.HIGHLIGHTS, title, passages, author, time=time, identity=f"kindle {(title, author)}"
    )


def _title_and_author(heading: str) -> tuple[str, str]:
    """A heading has the author in brackets after the title."""
    parts = _AUTHOR.fullmatch(heading) if len(heading) < LONGEST_HEADING else None
    if parts is None:
        return short(heading), ""
    return short(parts[1]), short(parts[2])


def _latest(clippings: list[_Clipping]) -> list[_Clipping]:
    """Widening a highlight makes a new clipping, and leaves the old one in the file."""
    kept: list[_Clipping] = []
    for clipping in dict.fromkeys(clippings):
        if kept and clipping.widens(kept[-1]):
            kept.pop()
        kept.append(clipping)
    return kept


def _time_in(about: str) -> datetime | None:
    import dateparser

    _, _, added = about.rpartition("|")
    written = re.sub(r"^[^,\d]*,", "", added)[:80]  # without "Added on Monday,"
    begins_with_a_date = re.match(r"\s*(?:\d|\w+ \d)", written)
    if not begins_with_a_date:
        written = re.sub(r"^\D*", "", written)
    options: Any = {"STRICT_PARSING": True}
    time = dateparser.parse(written, settings=options)
    return localised(time) if time and time.year in YEARS else None
