"""Kindle's "My Clippings.txt", as a document for each book."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from assistant.core.files.dates import YEARS, localised
from assistant.features.library.documents import Document, Genre, Passage
from assistant.features.library.formats.passages import packed, short

Skipped = list[tuple[str, str]]
_SEPARATOR = re.compile(r"(?m)^={8,}[ \t]*$")
_AUTHOR = re.compile(r"(.+?) *\(((?:[^()]|\([^()]*\))*)\)")
_NOTE = re.compile(r"(?i)\b(?:note|notiz|nota|notitie|заметка)\b|メモ|笔记")
_LOCATION = re.compile(
    r"(?i)(?:loc\.|location|position|posición|posição|posizione|emplacement|locatie|位置)\D{0,4}(\d+)"
)
_PAGE = re.compile(r"(?i)\b(?:page|seite|página|pagina) ([\divxlc]+)")
_AT_THE_LIMIT = re.compile(r"\s*<[^<>\n]{20,200}>\s*")  # in place of what the publisher lets nobody copy


@dataclass(frozen=True)
class _Clipping:
    text: str
    about: str  # its kind, its place and its time, in the Kindle's language

    @property
    def is_note(self) -> bool:
        return bool(_NOTE.search(self.about))

    @property
    def place(self) -> str:
        parts = (("page", _PAGE.search(self.about)), ("location", _LOCATION.search(self.about)))
        return ", ".join(f"{name} {found[1]}" for name, found in parts if found)


def books(name: str, text: str, skipped: Skipped) -> list[Document]:
    by_book = defaultdict[str, list[_Clipping]](list)
    for number, block in enumerate(_SEPARATOR.split(text.replace("\ufeff", "")), 1):
        heading, about, words = (*block.strip().split("\n", 2), "", "")[:3]
        where = f"{name}, clipping {number}"
        if not heading:
            continue
        if not about.startswith("- "):
            skipped.append((where, "It does not begin with a book and a place."))
        elif not words.strip():
            skipped.append((where, "It is a bookmark, or has no text."))
        elif _AT_THE_LIMIT.fullmatch(words):
            skipped.append(
                (where, "The Kindle left its text out: the book's limit for clippings was reached.")
            )
        else:
            by_book[heading.strip()].append(_Clipping(words.strip(), about))
    return [_book(heading, clippings) for heading, clippings in by_book.items()]


def _book(heading: str, clippings: list[_Clipping]) -> Document:
    named = _AUTHOR.fullmatch(heading) if len(heading) < 1000 else None
    title, author = map(short, named.groups() if named else (heading, ""))
    texts = [
        Passage(f"Your note: {it.text}" if it.is_note else it.text, it.place) for it in _latest(clippings)
    ]
    passages = [passage for each in texts for passage in packed([each])]
    time = _time_in(clippings[-1].about)
    return Document(
        Genre.HIGHLIGHTS, title, passages, author, time=time, identity=f"kindle {(title, author)}"
    )


def _latest(clippings: list[_Clipping]) -> list[_Clipping]:
    """Widening a highlight makes a new clipping, and leaves the old one in the file."""
    kept: list[_Clipping] = []
    for each in dict.fromkeys(clippings):
        if (
            kept
            and kept[-1].is_note == each.is_note
            and kept[-1].text in each.text
            and _is_near(kept[-1], each)
        ):
            kept.pop()
        kept.append(each)
    return kept


def _is_near(one: _Clipping, other: _Clipping) -> bool:
    first = _LOCATION.search(one.about)
    second = _LOCATION.search(other.about)
    return abs(int(first[1][:9]) - int(second[1][:9])) < 10 if first and second else one.place == other.place


def _time_in(about: str) -> datetime | None:
    import dateparser

    written = re.sub(r"^[^,\d]*,", "", about.rpartition("|")[2])[:80]  # without "Added on Monday,"
    if not re.match(r"\s*(?:\d|\w+ \d)", written):
        written = re.sub(r"^\D*", "", written)
    options: Any = {"STRICT_PARSING": True}
    time = dateparser.parse(written, settings=options)
    return localised(time) if time and time.year in YEARS else None
