"""For a worker."""

from datetime import datetime

from assistant.base.errors import InvalidInput
from assistant.core.commands.when import find_when


def due_of(text: str, now: str) -> str | None:
    try:
        at = find_when(text, moment := datetime.fromisoformat(now)).at
    except InvalidInput:
        return None
    return at.isoformat() if at and at.date() >= moment.date() else None
