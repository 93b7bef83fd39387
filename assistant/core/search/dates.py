"""The days that a query names, such as "last March" or "on 7 May 2023". They lie in the past."""

from datetime import date, datetime

from assistant.core.language.times.periods import past_in, period_of
from assistant.core.language.times.phrases import TimesIn


def find_days(query: str, now: datetime) -> tuple[tuple[date, date] | None, str]:
    """Returns the first and the last day that the query names, if it names any, and the rest of it."""
    if TimesIn(query, now).whole("name_of_a_day"):  # "Christmas" alone is a word to look for
        return None, query
    when, rest = past_in(query, now)
    if when is None or not (when.days or when.period or when.since):
        return None, query
    return period_of(when, now).days, rest
