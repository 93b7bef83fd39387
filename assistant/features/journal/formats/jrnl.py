"""jrnl's own text file, and its JSON export."""

import re
from collections import Counter
from functools import partial

from assistant.base.errors import InvalidInput
from assistant.core.files.bundles import Member
from assistant.core.files.dates import DATE, MONTH, moment_of, puts_day_first
from assistant.features.journal.formats.found import FoundEntry, FoundJournal
from assistant.features.journal.formats.json_exports import (
    Fields,
    any_entry_has,
    entries_in,
    is_true,
    words_in,
)
from assistant.features.journal.tables import JRNL

LINES_ABOVE = 3  # at most, before the first entry
_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?"
_WEEKDAY = r"(?:[A-Za-z]{3,9},? )?"
_HEADING = re.compile(rf"^\[({_WEEKDAY}{DATE}(?:[ ,T][^\]\n]{{0,30}})?)\](?!\() ?", re.MULTILINE)
_TIMED_HEADING = re.compile(rf"^(?=\[[^\]\n]*(?:\d:\d\d|\d ?[AaPp][Mm])){_HEADING.pattern[1:]}", re.MULTILINE)
_OLD_HEADING = re.compile(rf"^(\d{{4}}-\d\d-\d\d {_CLOCK}) ", re.MULTILINE)  # before version 2
_YEARLESS = re.compile(
    rf"(?i)\s*\[({_WEEKDAY}(?:{MONTH} \d\d?|\d\d?\.? {MONTH}|\d\d?[./-]\d\d?\.?),? {_CLOCK})\]"
)
# How the lines of a program's log begin, and those of a chat.
_LABEL = re.compile(
    r"\W*(?:(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|FATAL|CRITICAL)\b|[^:.!?\n]{1,40}: )"
)


def is_export(document: Fields) -> bool:
    return any_entry_has(document, "date", "title", "body") or (
        not document["entries"] and "tags" in document
    )


def read_export(document: Fields, file: str) -> FoundJournal:
    dates = (str(each.get("date")) for each in document["entries"] if isinstance(each, dict))
    read = partial(_exported_entry, puts_day_first(dates))
    return entries_in(
        document, file, FoundJournal(JRNL), read, ("date", "time", "title", "body", "tags", "starred")
    )


def _exported_entry(day_first: bool, where: str, fields: Fields) -> FoundEntry:
    if not fields["date"]:
        raise ValueError
    time = moment_of(f"{fields['date']} {fields.get('time') or ''}", day_first=day_first)
    text = "\n".join([(fields.get("title") or "").strip(), fields.get("body") or ""])
    tags = [each.lstrip("@#") for each in words_in(fields.get("tags"))]
    return FoundEntry(where, time, text, is_true(fields.get("starred")), tags=tags)


def _heading_in(opening: str, *, is_markdown: bool) -> re.Pattern[str] | None:
    """The first entry's form decides, so that a date in an entry's text begins no entry."""
    if yearless := _YEARLESS.match(opening):
        raise InvalidInput(
            f"It looks like a journal, but its dates lack a year, as “{yearless[1]}” does. "
            "Add the years, or export it with `jrnl --format json`."
        )
    if heading := next(
        (it for it in (_TIMED_HEADING, _HEADING, _OLD_HEADING) if it.match(opening.lstrip())), None
    ):
        return _TIMED_HEADING if heading is _HEADING and _TIMED_HEADING.search(opening) else heading
    first = None if is_markdown else _TIMED_HEADING.search(opening)
    above = opening[: first.start()].split("\n") if first else []
    return _TIMED_HEADING if first and sum(map(bool, above)) <= LINES_ABOVE else None


def _is_log_or_chat(heading: re.Pattern[str], opening: str) -> bool:
    """jrnl leaves a line free between entries. Where a file does not, the marks of a log count."""
    _, *parts = heading.split(opening)
    times = parts[::2]
    texts = parts[1::2]
    if len(texts) < 2 or any(each.endswith("\n\n") for each in texts[:-1]):
        return False
    has_seconds = any(re.search(r":\d\d:(?!00)\d\d", each) for each in times)
    labels = Counter(found[0] for each in texts if (found := _LABEL.match(each)))
    has_speakers = len(labels) < labels.total() >= 0.8 * len(texts)
    has_amounts = all(re.search(r"\d[.,]\d\d\b", each) for each in texts)
    return has_seconds or has_speakers or has_amounts


def read_text(member: Member, opening: str) -> FoundJournal | None:
    heading = _heading_in(opening, is_markdown=member.suffix in (".md", ".markdown"))
    if heading is None or member.suffix == ".log" or _is_log_or_chat(heading, opening):
        return None
    before, *parts = heading.split(member.text())
    found = FoundJournal(JRNL)
    line = before.count("\n") + 1
    if before.strip():
        found.skipped.append((f"{member.name}, line 1", "It comes before the first entry, and has no date."))
    day_first = puts_day_first(parts[::2])
    for when, text in zip(parts[::2], parts[1::2], strict=True):
        where = f"{member.name}, line {line}"
        line += text.count("\n")
        title, _, body = text.partition("\n")
        is_starred = title.rstrip().endswith(" *") or title.strip() == "*"
        title = title.rstrip()[:-1] if is_starred else title
        try:
            time = moment_of(when, day_first=day_first)
        except ValueError:
            found.skipped.append((where, f"“{when}” is no date and time."))
        else:
            found.entries.append(FoundEntry(where, time, f"{title.strip()}\n{body}", is_starred))
    return found
