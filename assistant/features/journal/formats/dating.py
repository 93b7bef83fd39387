"""Tells whether a note is of a day, by its name, its folders, its front matter or its headings."""

import re
from dataclasses import dataclass

from assistant.base import wordings
from assistant.core.files import front_matter
from assistant.core.files.bundles import Member
from assistant.core.files.dates import DATE, with_english_months
from assistant.features.journal.formats.headings import WEEKDAY, first_day

WORDINGS = "journal_notes"
_STATED = re.compile(
    rf"(?im)^(?:date|created) *[:=] *[\"'\[]*({DATE}(?:[T ]\d\d?:\d\d[\d:.+Z-]*(?: ?[ap]m)?)?)"
)
_DATE_IN_NAME = re.compile(rf"(?<!\d){DATE}(?!\d)")
_COMPACT_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)([01]\d)([0-3]\d)(?!\d)")  # 20300304
_DATE_AS_FOLDERS = re.compile(r"/(\d{4})/(\d\d?)(?:[ -][^/]*)?/(\d\d?)$")  # /2030/03 March/04


@dataclass(frozen=True)
class Dating:
    """What shows a note to be of a day."""

    day: str  # as it is written
    is_own: bool = True  # the whole note's, rather than its first heading's
    is_named_by_it: bool = False  # and by nothing else
    is_diary: bool = False  # it has several days
    title: str = ""  # what its name says besides the day

    @property
    def is_surely_no_diary(self) -> bool:
        return _names_another_kind(self.title)


def dating_of(member: Member, opening: str) -> Dating | None:
    """How the note is dated, or None if it is not."""
    name = member.base_name.rpartition(".")[0]
    return _by_name(name) or _by_folders(member) or _by_content(name, opening)


def stated_date(note: front_matter.Note) -> str:
    """The date in the note's front matter, with its time if it has one. Empty where there is none."""
    stated = _STATED.search(note.block)
    return stated[1] if stated else ""


def _by_name(name: str) -> Dating | None:
    in_english = with_english_months(name)
    if date := _DATE_IN_NAME.search(in_english):
        return _named(date[0], in_english.replace(date[0], " "))
    if date := _COMPACT_DATE.search(name):
        return _named("-".join(date.groups()), name.replace(date[0], " "))
    return None


def _named(day: str, rest_of_name: str) -> Dating:
    title = " ".join(rest_of_name.replace("_", " ").split()).strip(" -–—,.()[]")
    says_nothing = rf"(?i)[\W\d]*(?:{WEEKDAY}|{wordings.any_of(WORDINGS, 'any_note')})?[\W\d]*"
    if re.fullmatch(says_nothing, title):
        return Dating(day, is_named_by_it=True)
    return Dating(day, title=title)


def _by_folders(member: Member) -> Dating | None:
    file = member.file.replace("\\", "/")
    path_without_suffix = f"{file}/{member.inner}".rstrip("/").rpartition(".")[0]
    date = _DATE_AS_FOLDERS.search(path_without_suffix)
    return Dating("-".join(date.groups()), is_named_by_it=True) if date else None


def _by_content(name: str, opening: str) -> Dating | None:
    note = front_matter.split(opening)
    if stated := stated_date(note):
        return Dating(stated)
    day, has_more_days = first_day(note.body)
    if not day:
        return None
    first_line = note.body.lstrip().partition("\n")[0]
    titles = name if day in first_line else f"{name} {first_line}"
    if has_more_days and _names_another_kind(titles):
        return None
    return Dating(day, is_own=False, is_diary=has_more_days)


def _names_another_kind(title: str) -> bool:
    return bool(re.search(wordings.any_of(WORDINGS, "no_diary"), title, re.IGNORECASE))
