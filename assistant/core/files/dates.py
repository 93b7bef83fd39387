"""Dates as people write them. A whole file settles whether the day comes first; it is never guessed."""

import re
from collections.abc import Iterable
from datetime import datetime

from assistant.base.clock import local_time
from assistant.base.errors import InvalidInput

YEARS = range(1900, 2200)
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_YEAR_LAST = r"(?<![\d:./-])(\d\d?)([./-])(\d\d?)\2(?:\d{4}|\d\d)(?!\d)"
_OF_THE_CLOCK = re.compile(r"(?i)(?<=:\d\d) ?(?:uhr|uur|hrs?|h)\b\.?")  # as in "6:04 Uhr"
DATE = (
    rf"(?i:\d{{4}}[-./_]\d\d?[-./_]\d\d?|\d\d?[./-]\d\d?[./-](?:\d{{4}}|\d\d)"
    rf"|\d\d?(?:st|nd|rd|th)?\.?[ -]{MONTH},?[ -]\d{{4}}|{MONTH} \d\d?(?:st|nd|rd|th)?,? \d{{4}})"
)
# In German, French, Spanish, Portuguese, Italian and Dutch.
_MONTHS_ELSEWHERE = {
    "January": "januar janvier enero janeiro gennaio januari",
    "February": "februar février febrero fevereiro febbraio februari",
    "March": "märz mars marzo março maart",
    "April": "avril abril aprile",
    "May": "mai mayo maio maggio mei",
    "June": "juni juin junio junho giugno",
    "July": "juli juillet julio julho luglio",
    "August": "août agosto augustus",
    "September": "septembre septiembre setembro settembre",
    "October": "oktober octobre octubre outubro ottobre",
    "November": "novembre noviembre novembro",
    "December": "dezember décembre diciembre dezembro dicembre",
}
_IN_ENGLISH = {name: month for month, names in _MONTHS_ELSEWHERE.items() for name in names.split()}
_DATE_ELSEWHERE = re.compile(rf"(?i)\b(\d\d?)(?:\.|er)? (?:de )?({'|'.join(_IN_ENGLISH)}) (?:de )?(\d{{4}})")


def with_english_months(text: str) -> str:
    return _DATE_ELSEWHERE.sub(lambda it: f"{it[1]} {_IN_ENGLISH.get(it[2].lower(), it[2])} {it[3]}", text)


def puts_day_first(dates: Iterable[str]) -> bool:
    numeric = [found for each in dates if (found := re.search(_YEAR_LAST, each))]
    day_first = any(int(each[1]) > 12 or each[2] == "." for each in numeric)
    month_first = any(int(each[3]) > 12 for each in numeric)
    unclear = next((each for each in numeric if int(each[1]) != int(each[3])), None)
    if day_first and month_first:
        one, other = settling(each[0] for each in numeric)[:2]
        raise InvalidInput(
            f"Of “{one}” and “{other}”, one has the day first and one the month. Write all alike."
        )
    if day_first == month_first and unclear:
        raise InvalidInput(
            f"“{unclear[0]}” can be read with the day or the month first, and no other date settles it. "
            "Export it with dates like 2030-01-31."
        )
    return day_first


def settling(dates: Iterable[str]) -> list[str]:
    """At most two of them, which show the order of day and month as all of them would."""
    shown = {}
    for found in filter(None, (re.search(_YEAR_LAST, each) for each in dates)):
        if int(found[1]) > 12 or found[2] == ".":
            shown["day first"] = found[0]
        if int(found[3]) > 12:
            shown["month first"] = found[0]
    return list(shown.values())


def has_clock(text: str) -> bool:
    return bool(re.search(r"\d:\d\d|\d ?[ap]m\b", text, re.IGNORECASE))


def moment_of(text: str, *, day_first: bool) -> datetime:
    """Noon, where it has no time. Raises ValueError."""
    return localised(as_written(text, day_first=day_first))


def as_written(text: str, *, day_first: bool) -> datetime:
    """Like `moment_of`, but with an offset only where the text has one."""
    from dateutil import parser

    is_year_last = bool(re.search(_YEAR_LAST, text))
    try:
        default = datetime.min.replace(year=2000, hour=0 if has_clock(text) else 12)  # noqa: DTZ901
        return parser.parse(
            _OF_THE_CLOCK.sub("", text.replace("_", "-")),
            default=default,
            dayfirst=day_first and is_year_last,
            tzinfos=_zone,
        )
    except OverflowError as cause:
        raise ValueError from cause


def localised(time: datetime) -> datetime:
    """One with no offset is on this machine's clock. Raises ValueError for one that is out of reach."""
    if time.year not in YEARS:
        raise ValueError
    try:
        return time if time.tzinfo else local_time(time)
    except (OverflowError, OSError) as cause:
        raise ValueError from cause


def _zone(name: str | None, offset: int | None) -> int | None:
    """A zone that is only named, such as CET, counts as this machine's."""
    return offset
