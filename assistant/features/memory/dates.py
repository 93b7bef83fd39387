"""Reads the date of a commitment. It runs in a worker, since the region's holidays are slow to load."""

from datetime import datetime

from assistant.core.language.times.moments import appointments
from assistant.core.language.times.phrases import TimesIn, joined


def due_of(text: str, now: str) -> str | None:
    """The time that the text names, unless its day is past. Both times are in ISO 8601."""
    moment = datetime.fromisoformat(now)
    found = TimesIn(text, moment, with_holidays=True).phrases()
    phrases = [phrase for phrase in found if any(not when.is_only_an_ending for when in phrase.readings)]
    if not phrases:
        return None
    when, *_ = joined(phrases) or phrases[-1].readings
    due = appointments(when, moment)[0].at
    return due.isoformat() if due.date() >= moment.date() else None
