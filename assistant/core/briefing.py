"""What features have to say of a day, for the morning briefing."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class BriefingItem:
    text: str
    at: datetime | None = None  # where it has a time of day
    priority: int = 0  # of those above 0, only the highest is told, as the day's priority


# Given the start and the end of the time to tell of.
BriefingSource = Callable[[datetime, datetime], Awaitable[list[BriefingItem]]]
