"""Reads a dated note, in Markdown or plain text, as one entry or as one for each dated heading."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from urllib.parse import unquote

from assistant.core.files import front_matter
from assistant.core.files.bundles import PICTURES, Member
from assistant.core.files.dates import (
    DATE,
    as_written,
    has_clock,
    localised,
    moment_of,
    puts_day_first,
    settling,
)
from assistant.features.journal.formats.dating import Dating, stated_date
from assistant.features.journal.formats.found import FindPhoto, FoundEntry, FoundJournal
from assistant.features.journal.formats.headings import NoteHeading, headings_in
from assistant.features.journal.tables import MARKDOWN

SUFFIXES = (".md", ".markdown", ".txt")
# A picture as Obsidian, Markdown and HTML embed it. The one group of each is its path.
_EMBED = re.compile(
    r"!\[\[([^\]|#\n]+)[^\]\n]*\]\]"
    r'|!\[[^\]\n]*\]\(<?((?:[^()>"\n]|\([^()\n]*\))+)'
    r'|<img [^<>]*src="([^"]+)"'
)
_ESCAPED_HEADING = re.compile(r"(?m)^\\(\\*#{1,6} (?=.*\d))")  # as the export writes one
_ANY_HEADING = re.compile(r"(?m)^#{1,6} .*")
_ONLY_A_DATE = re.compile(rf"{DATE}[T\d :.+Z-]*(?i:[ap]m)?")


def read(member: Member, dating: Dating, other_dates: list[str], find_photo: FindPhoto) -> FoundJournal:
    """The note's entries. `other_dates`, of other notes, may settle whether the day or the month is first."""
    text = member.text()
    note = front_matter.split(text)
    lines = (note.body if note.is_valid else text).split("\n")
    headings = _entry_headings(lines, dating)
    own_dates = [dating.day, *(heading.day for heading in headings)]
    day_first = puts_day_first(own_dates if settling(own_dates) else own_dates + other_dates)

    journal = _NoteReader(member, dating, note, day_first).read(lines, headings)
    if journal.entries:
        _add_front_matter(journal.entries, note, dating)
        if dating.title.lower() not in text.lower():
            journal.entries[0].properties.setdefault("title", dating.title)
    for entry in journal.entries:
        for path in _embedded_pictures(entry.text):
            if photo := find_photo(path):
                entry.photos.append(photo)
            else:
                journal.skip(f"{entry.where}, photo {path}", "Its file is not among those imported.")
    return journal


def _entry_headings(lines: list[str], dating: Dating) -> list[NoteHeading]:
    """The headings that begin an entry.

    In a note of one day, a dated heading is its title, or is about something that the note tells.
    """
    headings = list(headings_in(lines))
    if not dating.is_own:
        return headings
    dated = [heading for heading in headings if heading.day and not heading.lacks_year]
    of_its_day = [heading for heading in dated if _is_same_day(heading.day, dating.day)]
    if len(dated) > 1:
        has_words_above = any(line.strip() for line in lines[: dated[0].start])
        only_tells_of_other_days = not of_its_day and dating.is_named_by_it and has_words_above
        if not only_tells_of_other_days:
            return headings
    return [
        heading for heading in headings if not heading.day or (heading in of_its_day and not heading.title)
    ]


def _is_same_day(one: str, other: str) -> bool:
    for day_first in (True, False):
        with suppress(ValueError):
            if as_written(one, day_first=day_first).date() == as_written(other, day_first=day_first).date():
                return True
    return False


class _NoteReader:
    """Goes through a note's sections. A title that has no words under it joins the next entry."""

    def __init__(self, member: Member, dating: Dating, note: front_matter.Note, day_first: bool) -> None:
        self._member = member
        self._day_first = day_first
        self._has_own_day = dating.is_own
        self._journal = FoundJournal(MARKDOWN)
        self._waiting_titles = note.properties.get("title", [])[:1]
        # Of the section that is being read. The time is None where the day is no date.
        self._day = dating.day
        self._time = self._starting_time(stated_date(note))

    def read(self, lines: list[str], headings: list[NoteHeading]) -> FoundJournal:
        """Reads what stands above the first heading, and then the section of each."""
        heading = None
        start = 0
        for following in headings:
            self._read_section(heading, lines[start : following.start], is_last=False)
            heading = following
            start = following.end
        self._read_section(heading, lines[start:], is_last=True)
        return self._journal

    def _read_section(self, heading: NoteHeading | None, lines: list[str], *, is_last: bool) -> None:
        words = _ESCAPED_HEADING.sub(r"\1", "\n".join(lines))
        if heading:
            self._move_on_to(heading)
        if is_last or not self._is_only_a_title(heading, words):
            self._add_entry(heading, words)
        elif words.strip():
            self._waiting_titles.append(words.strip())

    def _move_on_to(self, heading: NoteHeading) -> None:
        if heading.lacks_year:
            self._day = self._with_year(heading.day)
        elif heading.day:
            self._day = heading.day
        if heading.clock:
            self._time = self._time_at(heading.clock)
        elif not self._repeats_the_notes_day(heading):  # if it does, the front matter's time stands
            self._time = self._moment(self._day)
        if heading.title:
            self._waiting_titles.append(heading.title)

    def _repeats_the_notes_day(self, heading: NoteHeading) -> bool:
        is_first = not self._journal.entries
        return is_first and self._has_own_day and _is_same_day(heading.day, str(self._time))

    def _is_only_a_title(self, heading: NoteHeading | None, words: str) -> bool:
        if heading and heading.title:
            return False  # a date with words beside it is an entry by itself
        if heading is None and not self._has_own_day:
            return True  # it stands above the first date
        return not _ANY_HEADING.sub("", words).strip()

    def _add_entry(self, heading: NoteHeading | None, words: str) -> None:
        where = f"{self._member.name}, line {heading.start + 1}" if heading else self._member.name
        text = "\n".join([*self._waiting_titles, words.strip("\n")])
        self._waiting_titles = []
        if self._time is None:
            self._journal.skip(where, f"“{self._day}” is no date.")
        elif text.strip() or not self._journal.entries:
            path = "/".join(part for part in (self._member.file, self._member.inner) if part)
            name = f"{path} {self._time.date()}"  # with its date: one file can be written anew each day
            is_starred = heading is not None and heading.is_starred
            self._journal.entries.append(FoundEntry(where, self._time, text, is_starred, name))

    def _starting_time(self, stated: str) -> datetime | None:
        """The note's day, at the time that its front matter states, if it states one."""
        time = self._moment(self._day)
        stated_time = self._moment(stated) if has_clock(stated) else None
        if time is None or stated_time is None:
            return time
        if stated_time.date() == time.date():
            return stated_time
        return self._time_at(f"{stated_time:%H:%M}")

    def _time_at(self, clock: str) -> datetime | None:
        day = self._moment(self._day)
        if day is None:
            return None
        without_dots = re.sub(r"(?<=\d)\.(?=\d)", ":", clock).replace(".", "")  # as in "9.15 p.m."
        time = as_written(without_dots, day_first=False).time()
        return localised(datetime.combine(day.date(), time))

    def _with_year(self, day: str) -> str:
        """The day with the year that puts it nearest to the heading before."""
        before = self._time
        if before is None:
            return f"{day}, of no known year"
        distances = {}
        for year in (before.year, before.year + 1, before.year - 1):
            if time := self._moment(f"{day} {year}"):
                distances[year] = abs(time - before)
        nearest = min(distances, key=lambda year: distances[year], default=before.year)
        return f"{day} {nearest}"

    def _moment(self, text: str) -> datetime | None:
        try:
            return moment_of(text, day_first=self._day_first)
        except ValueError:
            return None


def _add_front_matter(entries: list[FoundEntry], note: front_matter.Note, dating: Dating) -> None:
    """The tags are of every entry in the note. The rest of its front matter stands once, on the first."""
    properties = dict(note.properties)
    tags = _tags_in(properties.pop("tags", []) + properties.pop("tag", []))
    for entry in entries:
        entry.tags = list(tags)
    properties["title"] = properties.get("title", [])[1:]  # the first has become a part of the text
    for name in ("date", "created"):
        stated = "".join(properties.get(name, []))
        if _ONLY_A_DATE.fullmatch(stated) and _is_same_day(stated, dating.day):
            del properties[name]
    entries[0].place = ", ".join(properties.pop("location", []) or properties.pop("place", []))
    entries[0].properties = {name: ", ".join(values) for name, values in properties.items() if values}


def _tags_in(values: list[str]) -> list[str]:
    """One value may hold several, as in "work, #travel #food"."""
    tags = (tag.strip("# ") for tag in re.split(",| #", ",".join(values)))
    return [tag for tag in tags if tag]


def _embedded_pictures(text: str) -> Iterator[str]:
    """The paths of the local pictures that the text embeds."""
    for embed in _EMBED.finditer(text):
        path = unquote(embed[1] or embed[2] or embed[3]).strip()
        if "://" not in path and path.lower().endswith(PICTURES):
            yield path
