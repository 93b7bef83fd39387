"""The days that a query names, such as "last March" or "on 7 May 2023". They lie in the past."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, timedelta

from assistant.base import clock
from assistant.base.clock import WEEKDAYS

Days = tuple[date, date]  # both are included
MONTHS = [name.lower() for name in clock.MONTHS]
SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
COUNTS = "a one two three four five six seven eight nine ten".split()
_MONTH = "|".join(f"{name[:3]}(?:{name[3:]})?" if name[3:] else name for name in MONTHS) + "|sept"
_YEAR = r"(?:19|20)\d\d"
_DAY = r"[0-3]?\d(?!\d)"
_LEAD = r"(?:(?P<lead>in|on|during|from|of|last|this|early|late|mid|around)[ -])?(?:the )?"
_PATTERNS = (
    rf"\b(?P<year>{_YEAR})-(?P<number>\d\d)(?:-(?P<day>\d\d))?\b",
    rf"\b{_LEAD}(?P<day>{_DAY})(?:st|nd|rd|th)?\.? (?:of )?(?P<month>{_MONTH})\b(?:,? ?(?P<year>{_YEAR}))?",
    rf"\b{_LEAD}(?P<month>{_MONTH})\b\.?(?: (?P<day>{_DAY})(?:st|nd|rd|th)?)?(?:,? ?(?:of )?(?P<year>{_YEAR})| (?P<ago>last year))?",
    rf"\b{_LEAD}(?P<season>{'|'.join(SEASONS)})\b(?: (?:of )?(?P<year>{_YEAR}))?",
    rf"\b(?P<count>\d{{1,3}}|{'|'.join(COUNTS)}) (?P<unit>day|week|month|year)s? ago\b",
    r"\b(?:the )?(?P<lead>last|past|this) (?:(?P<span>\d{1,3}) )?(?P<unit>day|week|month|year)s?\b(?! of)",
    rf"\b(?:(?P<word>today|yesterday|last night)|(?:on|last) (?P<weekday>{'|'.join(WEEKDAYS).lower()}))\b",
    rf"\b(?:in|during|from|of) (?P<year>{_YEAR})\b",
)


def find_days(query: str, today: date) -> tuple[Days | None, str]:
    """Returns the days that the query names, if it names any, and the rest of the query."""
    for pattern in _PATTERNS:
        for match in re.finditer(pattern, query, re.IGNORECASE):
            parts = {name: text.lower() for name, text in match.groupdict().items() if text}
            with suppress(ValueError, OverflowError):  # no such day
                if days := _days(parts, today, is_whole=match[0] == query.strip()):
                    return days, f"{query[: match.start()]} {query[match.end() :]}".strip()
    return None, query


def _months(year: int, month: int, count: int = 1) -> Days:
    """Returns the days of `count` months from this one on. `month` may lie outside 1 to 12."""
    start = year * 12 + month - 1
    first_year, first = divmod(start, 12)
    last_year, last = divmod(start + count - 1, 12)
    return date(first_year, first + 1, 1), date(last_year, last + 1, monthrange(last_year, last + 1)[1])


def _days(parts: dict[str, str], today: date, *, is_whole: bool) -> Days | None:
    """Turns a pattern's named groups into days. `is_whole` says that the date is all of the query."""
    if "unit" in parts:
        return _relative(parts, today)
    if "word" in parts or "weekday" in parts:
        back = int(parts.get("word") != "today")
        if "weekday" in parts:
            back = (today.weekday() - WEEKDAYS.index(parts["weekday"].title()) - 1) % 7 + 1
        return (today - timedelta(days=back),) * 2
    name = parts.get("month", "")[:3]
    month = next((n for n, full in enumerate(MONTHS, 1) if full[:3] == name), int(parts.get("number", 0)))
    month = SEASONS.get(parts.get("season", ""), month)
    if not month:
        return None if "number" in parts else _months(int(parts["year"]), 1, 12)
    if month > 12 or not (is_whole or parts.keys() & {"lead", "day", "year", "ago"}):
        return None  # May and April are also names, and march and fall are verbs
    years = [int(parts["year"])] if "year" in parts else range(today.year - ("ago" in parts), 0, -1)[:3]
    for year in years:
        days = _months(year, month, 3 if "season" in parts else 1)
        days = (date(year, month, int(parts["day"])),) * 2 if "day" in parts else days
        if "year" in parts or (days[1] < today if parts.get("lead") == "last" else days[0] <= today):
            return days
    return None


def _relative(parts: dict[str, str], today: date) -> Days:
    """Returns the days that are named by their distance from today, as in "two weeks ago"."""
    unit = parts["unit"]
    count = parts.get("count", "1" if parts.get("lead") == "last" else "0")
    if "span" in parts or parts.get("lead") == "past":
        length = {"day": 1, "week": 7, "month": 31, "year": 366}[unit] * int(parts.get("span", 1))
        return today - timedelta(days=length), today
    back = int(count) if count.isdigit() else max(COUNTS.index(count), 1)
    if unit == "day":
        return (today - timedelta(days=back),) * 2
    if unit == "week":
        monday = today - timedelta(days=today.weekday(), weeks=back)
        return monday, monday + timedelta(days=6)
    return _months(today.year, today.month - back) if unit == "month" else _months(today.year - back, 1, 12)
