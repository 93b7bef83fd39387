"""What features have to say of a day, for the morning briefing, and of a week, for its review."""

from collections.abc import Awaitable, Callable
from datetime import date, datetime

from msgspec import Struct

from assistant.base.categories import Category


class Headline(Struct, frozen=True):
    """Makes an item of the briefing stand above the reminders, and holds what more is said of it."""

    noun: str  # what the day then has, in words that hold no data
    category: Category
    details: tuple[str, ...] = ()  # for the whole briefing
    on_shown: Callable[[], Awaitable[None]] | None = None
    also: frozenset[Category] = frozenset()  # what its details draw on beyond `category`


class BriefingItem(Struct, frozen=True):
    """One line of the morning briefing."""

    text: str
    category: Category
    at: datetime | None = None  # where it has a time of day
    priority: int = 0  # of those above 0, only the highest is told, as the day's priority
    headline: Headline | None = None


# Given the start and the end of the time to tell of.
BriefingSource = Callable[[datetime, datetime], Awaitable[list[BriefingItem]]]


class WeekNote(Struct, frozen=True):
    """A feature's lines for one week.

    They are shown with the review and never stored in it, so they keep their own sharing and retention.
    """

    title: str
    lines: tuple[str, ...]
    categories: frozenset[Category]


class WeekNotes(Struct, frozen=True):
    """A feature's part of the weekly review."""

    read: Callable[[date], Awaitable[list[WeekNote]]]  # given the week's Monday
