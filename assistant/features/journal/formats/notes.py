"""Notes that are dated by their name, their folders, their front matter or their headings."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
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
    with_english_months,
)
from assistant.features.journal.formats.found import FoundEntry, FoundJournal
from assistant.features.journal.formats.headings import WEEKDAY, Heading, first_day, headings_in
from assistant.features.journal.tables import MARKDOWN

SUFFIXES = (".md", ".markdown", ".txt")
_STATED = re.compile(
    rf"(?im)^(?:date|created) *[:=] *[\"'\[]*({DATE}(?:[T ]\d\d?:\d\d[\d:.+Z-]*(?: ?[ap]m)?)?)"
)
_NO_DIARY = re.compile(
    r"(?i)change ?log|changes|release|minutes|meeting|agenda|itinerary|schedule|invoice|receipt"
)
_EMBED = re.compile(
    r"!\[\[([^\]|#\n]+)[^\]\n]*\]\]"
    r'|!\[[^\]\n]*\]\(<?((?:[^()>"\n]|\([^()\n]*\))+)'
    r'|<img [^<>]*src="([^"]+)"'
)
_ESCAPED_HEADING = re.compile(r"(?m)^\\(\\*#{1,6} (?=.*\d))")  # as the export writes one
FindPhoto = Callable[[str], Member | None]  # by the path that the note gives


@dataclass(frozen=True)
class Dating:
    """What shows a note to be of a day."""

    day: str  # as it is written
    is_own: bool = True  # the whole note's, rather than its first heading's
    is_named_by_it: bool = False  # and by nothing else
    is_diary: bool = False  # it has several days
    title: str = ""  # what its name says besides the day


def dating_of(member: Member, opening: str) -> Dating | None:
    stem = member.base_name.rpartition(".")[0]
    path = "/".join([member.file.replace("\\", "/"), member.inner]).rstrip("/").rpartition(".")[0]
    compact = re.search(r"(?<!\d)((?:19|20)\d\d)([01]\d)([0-3]\d)(?!\d)", stem)
    nested = re.search(r"/(\d{4})/(\d\d?)(?:[ -][^/]*)?/(\d\d?)$", path)
    if named := re.search(rf"(?<!\d){DATE}(?!\d)", with_english_months(stem)):
        return _by_name(named[0], named.string.replace(named[0], " "))
    if compact:
        return _by_name("-".join(compact.groups()), stem.replace(compact[0], " "))
    if nested:
        return _by_name("-".join(nested.groups()), "")
    note = front_matter.split(opening)
    if stated := _STATED.search(note.block):
        return Dating(stated[1])
    day, more_days = first_day(note.body)
    title = note.body.lstrip().partition("\n")[0]
    if not day or (more_days and _NO_DIARY.search(stem if day in title else f"{stem} {title}")):
        return None
    return Dating(day, is_own=False, is_diary=more_days > 0)


def _by_name(day: str, rest_of_name: str) -> Dating:
    title = " ".join(rest_of_name.replace("_", " ").split()).strip(" -–—,.()[]")
    says_nothing = re.fullmatch(rf"(?i)[\W\d]*(?:{WEEKDAY}|journal|diary|daily|entry|notes?)?[\W\d]*", title)
    return Dating(day, is_named_by_it=True) if says_nothing else Dating(day, title=title)


def is_surely_no_diary(dating: Dating) -> bool:
    return bool(_NO_DIARY.search(dating.title))


def read(member: Member, dating: Dating, other_dates: list[str], find_photo: FindPhoto) -> FoundJournal:
    """`other_dates` may settle whether the day or the month comes first."""
    text = member.text()
    note = front_matter.split(text)
    lines = (note.body if note.is_valid else text).split("\n")
    headings = _beginning_entries(list(headings_in(lines)), lines, dating)
    days = [dating.day, *(each.day for each in headings)]
    reader = _Reader(member, puts_day_first(days if settling(days) else [*days, *other_dates]))
    reader.begin(dating, note)
    starts = [0, *(each.end for each in headings)]
    ends = [*(each.start for each in headings), len(lines)]
    for number, heading in enumerate([None, *headings]):
        words = "\n".join(lines[starts[number] : ends[number]])
        reader.take(heading, _ESCAPED_HEADING.sub(r"\1", words), is_last=number == len(headings))
    _describe(reader.found.entries, note, dating)
    if reader.found.entries and dating.title.lower() not in text.lower():
        reader.found.entries[0].properties.setdefault("title", dating.title)
    for entry in reader.found.entries:
        entry.photos = list(_photos(entry, reader.found, find_photo))
    return reader.found


def _beginning_entries(headings: list[Heading], lines: list[str], dating: Dating) -> list[Heading]:
    """In a note of one day, a dated heading is its title, or is about something that the note tells."""
    dated = [each for each in headings if each.day and not each.lacks_year]
    if not dating.is_own:
        return headings
    own = [each for each in dated if _same_day(each.day, dating.day)]
    has_words_above = bool(dated) and any(map(str.strip, lines[: dated[0].start]))
    if len(dated) > 1 and (own or not (dating.is_named_by_it and has_words_above)):
        return headings
    return [each for each in headings if not each.day or (each in own and not each.title)]


def _same_day(one: str, other: str) -> bool:
    for day_first in (True, False):
        with suppress(ValueError):
            if as_written(one, day_first=day_first).date() == as_written(other, day_first=day_first).date():
                return True
    return False


class _Reader:
    """Goes through a note's sections. A title that has no words under it joins the next entry."""

    def __init__(self, member: Member, day_first: bool) -> None:
        self.found = FoundJournal(MARKDOWN)
        self._member = member
        self._day_first = day_first
        self._day = ""
        self._time: datetime | None = None
        self._has_own_day = False
        self._carried: list[str] = []

    def begin(self, dating: Dating, note: front_matter.Note) -> None:
        self._day = dating.day
        self._has_own_day = dating.is_own
        self._carried = note.properties.get("title", [])[:1]
        self._time = self._moment(dating.day)
        stated = _STATED.search(note.block)
        if self._time and stated and has_clock(stated[1]) and (exact := self._moment(stated[1])):
            is_same_day = exact.date() == self._time.date()
            self._time = exact if is_same_day else self._at(f"{exact:%H:%M}")

    def _moment(self, text: str) -> datetime | None:
        try:
            return moment_of(text, day_first=self._day_first)
        except ValueError:
            return None

    def _at(self, clock: str) -> datetime | None:
        if (day := self._moment(self._day)) is None:
            return None
        time = as_written(re.sub(r"(?<=\d)\.(?=\d)", ":", clock).replace(".", ""), day_first=False).time()
        return localised(datetime.combine(day.date(), time))

    def _with_year(self, day: str) -> str:
        """The one that puts it nearest to the heading before."""
        if (last := self._time) is None:
            return f"{day}, of no known year"
        years = (f"{day} {last.year + step}" for step in (0, 1, -1))
        distances = {each: abs(time - last) for each in years if (time := self._moment(each))}
        return min(distances, key=distances.__getitem__, default=f"{day} {last.year}")

    def take(self, heading: Heading | None, words: str, *, is_last: bool) -> None:
        where = self._member.name
        if heading:
            self._day = self._with_year(heading.day) if heading.lacks_year else heading.day or self._day
            self._carried += filter(None, [heading.title])
            where += f", line {heading.start + 1}"
            if heading.clock:
                self._time = self._at(heading.clock)
            elif self.found.entries or not self._has_own_day or not _same_day(heading.day, f"{self._time}"):
                self._time = self._moment(self._day)
        is_title = not re.sub(r"(?m)^#{1,6} .*", "", words).strip() or not (heading or self._has_own_day)
        is_dated_and_titled = heading is not None and bool(heading.title)
        if is_title and not is_last and not is_dated_and_titled:
            self._carried += filter(None, [words.strip()])
            return
        text = "\n".join([*self._carried, words.strip("\n")])
        self._carried = []
        if self._time is None:
            self.found.skipped.append((where, f"“{self._day}” is no date."))
        elif text.strip() or not self.found.entries:
            place = "/".join(filter(None, [self._member.file, self._member.inner]))
            name = f"{place} {self._time.date()}"  # with its date: one file can be written anew each day
            self.found.entries.append(
                FoundEntry(where, self._time, text, bool(heading and heading.is_starred), name)
            )


def _describe(entries: list[FoundEntry], note: front_matter.Note, dating: Dating) -> None:
    """The tags are of every entry in the note. The rest of its front matter stands once, on the first."""
    properties = dict(note.properties)
    tags = [
        tag for name in ("tags", "tag") for each in properties.pop(name, ()) for tag in re.split(",| #", each)
    ]
    for entry in entries:
        entry.tags = [it for each in tags if (it := each.strip("# "))]
    if not entries:
        return
    properties["title"] = properties.get("title", [])[1:]
    for name in ("date", "created"):
        stated = "".join(properties.get(name, ()))
        if re.fullmatch(rf"{DATE}[T\d :.+Z-]*(?i:[ap]m)?", stated) and _same_day(stated, dating.day):
            del properties[name]
    entries[0].place = ", ".join(properties.pop("location", ()) or properties.pop("place", ()))
    entries[0].properties = {name: ", ".join(values) for name, values in properties.items() if values}


def _photos(entry: FoundEntry, found: FoundJournal, find_photo: FindPhoto) -> Iterator[Member]:
    for embed in _EMBED.finditer(entry.text):
        path = unquote(embed[1] or embed[2] or embed[3]).strip()
        if "://" in path or not path.lower().endswith(PICTURES):
            continue
        if photo := find_photo(path):
            yield photo
        else:
            found.skipped.append((f"{entry.where}, photo {path}", "Its file is not among those imported."))
