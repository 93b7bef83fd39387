"""Reads the date of a commitment. It runs in a worker, since the date reader is slow to load."""

from datetime import datetime

from assistant.base.errors import InvalidInput
from assistant.core.commands.when import find_when


def due_of(text: str, now: str) -> str | None:
    """The time that the text names, unless its day is past. Both times are in ISO 8601."""
    moment = datetime.fromisoformat(now)
    try:
        due = find_when(text, moment).at
    except InvalidInput:
        return None
    if due is None or due.date() < moment.date():
        return None
    return due.isoformat()
