"""The holidays of the system's region, found by their English names."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from functools import cache, partial

import holidays

from assistant.base import wordings
from assistant.base.clock import region
from assistant.core.language.grammar import Span
from assistant.core.language.tokens import Token

Name = tuple[str, ...]
WITHOUT_A_REGION = "US"
_REMARK = re.compile(r"\s*\(.*\)")


def holidays_in(tokens: Sequence[Token], year: int) -> list[Span]:
    """Each holiday that the tokens name. Its value gives its day in a year, or raises ValueError."""
    country = region() or WITHOUT_A_REGION
    kept = [(at, word) for at, token in enumerate(tokens) if (word := _telling(token.word))]
    words = tuple(word for _, word in kept)
    known = _elsewhere() | {name: _day_of(country, name) for name in _days(country, year)}
    spans = []
    for name, day_in_year in known.items():
        for first in range(len(words)):
            if words[first : first + len(name)] == name:
                last, _ = kept[first + len(name) - 1]
                spans.append(Span(kept[first][0], last + 1, day_in_year))
    return spans


@cache
def _elsewhere() -> dict[Name, Callable[[int], date]]:
    """No other country's calendar is loaded until one of these is named."""
    known = {}
    for said, place in wordings.table("holidays", "elsewhere").items():
        country, _, title = place.partition(", ")
        known[_name_of(said)] = _day_of(country, _name_of(title))
    return known


def _telling(word: str) -> str:
    """The word as names are compared, so that "St. Patricks day" is "Saint Patrick's Day"."""
    word = wordings.table("holidays", "spellings").get(word, word)
    return word.removesuffix("s") if word.isalnum() else ""


def _name_of(text: str) -> Name:
    return tuple(filter(None, map(_telling, re.findall(r"\w+", _REMARK.sub("", text).lower()))))


@cache
def _day_of(country: str, name: Name) -> Callable[[int], date]:
    return partial(_day_in_year, country, name)


def _day_in_year(country: str, name: Name, year: int) -> date:
    if name not in _days(country, year):
        raise ValueError
    return _days(country, year)[name]


@cache
def _days(country: str, year: int) -> dict[Name, date]:
    try:
        categories = holidays.country_holidays(country).supported_categories
    except NotImplementedError:
        return {}
    calendar = holidays.country_holidays(
        country, years=year, language="en_US", observed=False, categories=categories
    )
    days: dict[Name, date] = {}
    for day in sorted(calendar):
        for title in calendar.get_list(day):
            days.setdefault(_name_of(title), day)
    for short, full in wordings.table("holidays", "other_names").items():
        if _name_of(full) in days:
            days.setdefault(_name_of(short), days[_name_of(full)])
    return days
