"""jrnl's own text file, and its JSON export."""

import re
from datetime import datetime
from functools import partial

from assistant.base.errors import InvalidInput
from assistant.core.files.bundles import Member
from assistant.core.files.dates import DATE, MONTH, moment_of, puts_day_first
from assistant.features.journal.formats.found import FoundEntry, FoundJournal
from assistant.features.journal.formats.json_exports import (
    Fields,
    add_entries,
    any_entry_has,
    is_true,
    objects_in,
    words_in,
)
from assistant.features.journal.tables import JRNL

MOST_LINES_ABOVE = 3  # the first entry
LABELLED_IN_A_CHAT = 0.8  # the least share of its lines
_KEPT_FIELDS = ("date", "time", "title", "body", "tags", "starred")
_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?"
_WEEKDAY = r"(?:[A-Za-z]{3,9},? )?"
_DATE_IN_BRACKETS = rf"\[({_WEEKDAY}{DATE}(?:[ ,T][^\]\n]{{0,30}})?)\](?!\() ?"
_WITH_A_CLOCK = r"(?=\[[^\]\n]*(?:\d:\d\d|\d ?[AaPp][Mm]))"
# The forms in which an entry begins. The one group of each is the date and time.
_HEADING = re.compile(rf"^{_DATE_IN_BRACKETS}", re.MULTILINE)
_TIMED_HEADING = re.compile(rf"^{_WITH_A_CLOCK}{_DATE_IN_BRACKETS}", re.MULTILINE)
_OLD_HEADING = re.compile(rf"^(\d{{4}}-\d\d-\d\d {_CLOCK}) ", re.MULTILINE)  # before version 2
_YEARLESS = re.compile(
    rf"(?i)\s*\[({_WEEKDAY}(?:{MONTH} \d\d?|\d\d?\.? {MONTH}|\d\d?[./-]\d\d?\.?),? {_CLOCK})\]"
)
# How the lines of a program's log begin, and those of a chat.
_LABEL = re.compile(
    r"\W*(?:(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|FATAL|CRITICAL)\b|[^:.!?\n]{1,40}: )"
)


def is_export(document: Fields) -> bool:
    """Whether the document is jrnl's, with entries or without."""
    if document["entries"]:
        return any_entry_has(document, "date", "title", "body")
    return "tags" in document


def read_export(document: Fields, file: str) -> FoundJournal:
    day_first = puts_day_first(str(fields.get("date")) for fields in objects_in(document["entries"]))
    journal = FoundJournal(JRNL)
    add_entries(journal, document, file, partial(_exported_entry, day_first), _KEPT_FIELDS)
    return journal


def read_text(member: Member, opening: str) -> FoundJournal | None:
    """The entries of a text file, or None if its opening shows that it is not jrnl's."""
    heading = _heading_in(opening, is_markdown=member.suffix in (".md", ".markdown"))
    if heading is None or member.suffix == ".log" or _is_log_or_chat(heading, opening):
        return None
    journal = FoundJournal(JRNL)
    above, sections = _split(heading, member.text())
    if above.strip():
        journal.skip(f"{member.name}, line 1", "It comes before the first entry, and has no date.")
    day_first = puts_day_first(when for when, _ in sections)
    line_number = above.count("\n") + 1
    for when, text in sections:
        where = f"{member.name}, line {line_number}"
        line_number += text.count("\n")
        try:
            time = moment_of(when, day_first=day_first)
        except ValueError:
            journal.skip(where, f"“{when}” is no date and time.")
        else:
            journal.entries.append(_text_entry(where, time, text))
    return journal


def _exported_entry(day_first: bool, where: str, fields: Fields) -> FoundEntry:
    if not fields["date"]:
        raise ValueError("The entry has no date.")
    time = moment_of(f"{fields['date']} {fields.get('time') or ''}", day_first=day_first)
    title = fields.get("title") or ""
    body = fields.get("body") or ""
    text = "\n".join([title.strip(), body])
    tags = [tag.lstrip("@#") for tag in words_in(fields.get("tags"))]
    return FoundEntry(where, time, text, is_true(fields.get("starred")), tags=tags)


def _text_entry(where: str, time: datetime, text: str) -> FoundEntry:
    first_line, _, body = text.partition("\n")
    title = first_line.strip()
    is_starred = title == "*" or title.endswith(" *")
    if is_starred:
        title = title.removesuffix("*").rstrip()
    return FoundEntry(where, time, f"{title}\n{body}", is_starred)


def _split(heading: re.Pattern[str], text: str) -> tuple[str, list[tuple[str, str]]]:
    """What stands above the first heading, and each heading's date with the text that follows it."""
    above, *parts = heading.split(text)
    return above, list(zip(parts[::2], parts[1::2], strict=True))


def _heading_in(opening: str, *, is_markdown: bool) -> re.Pattern[str] | None:
    """The form of the file's headings. The first entry decides, so that a date in a text begins no entry."""
    if yearless := _YEARLESS.match(opening):
        raise InvalidInput(
            f"It looks like a journal, but its dates lack a year, as “{yearless[1]}” does. "
            "Add the years, or export it with `jrnl --format json`."
        )
    start = opening.lstrip()
    first_timed = _TIMED_HEADING.search(opening)
    if _TIMED_HEADING.match(start):
        return _TIMED_HEADING
    if _HEADING.match(start):
        return _TIMED_HEADING if first_timed else _HEADING
    if _OLD_HEADING.match(start):
        return _OLD_HEADING
    if is_markdown or first_timed is None:
        return None
    lines_above = [line for line in opening[: first_timed.start()].split("\n") if line]
    return _TIMED_HEADING if len(lines_above) <= MOST_LINES_ABOVE else None


def _is_log_or_chat(heading: re.Pattern[str], opening: str) -> bool:
    """jrnl leaves a line free between entries. Where a file does not, the marks of a log count."""
    _, sections = _split(heading, opening)
    texts = [text for _, text in sections]
    if len(texts) < 2 or any(text.endswith("\n\n") for text in texts[:-1]):
        return False
    has_seconds = any(re.search(r":\d\d:(?!00)\d\d", when) for when, _ in sections)
    has_amounts = all(re.search(r"\d[.,]\d\d\b", text) for text in texts)
    return has_seconds or has_amounts or _has_speakers(texts)


def _has_speakers(texts: list[str]) -> bool:
    labels = [label[0] for label in map(_LABEL.match, texts) if label]
    one_recurs = len(set(labels)) < len(labels)
    return one_recurs and len(labels) >= LABELLED_IN_A_CHAT * len(texts)
