"""What is left of a day: its reminders and its one priority, from each feature that has some."""

from collections.abc import Sequence
from datetime import datetime, timedelta, tzinfo

from msgspec import Struct

from assistant.base.categories import Category
from assistant.base.clock import clock_text
from assistant.base.text import one_line
from assistant.core.extension.briefing import BriefingItem, BriefingSource, Headline

MAX_LINE = 200


class Agenda(Struct, frozen=True):
    """The features' items for a day, sorted by the part that each plays in a briefing."""

    reminders: list[BriefingItem]  # in the order of their times
    priority: BriefingItem | None
    headlines: list[tuple[str, Headline]]  # each with its item's text

    @property
    def is_empty(self) -> bool:
        return not (self.reminders or self.priority or self.headlines)

    @property
    def categories(self) -> frozenset[Category]:
        """The kinds of data that the whole briefing shows."""
        categories = {reminder.category for reminder in self.reminders}
        if self.priority:
            categories.add(self.priority.category)
        for _, headline in self.headlines:
            categories.add(headline.category)
            categories.update(headline.also)
        return frozenset(categories)

    async def mark_shown(self) -> None:
        """Tells the features that the user has seen their headlines."""
        for _, headline in self.headlines:
            if headline.on_shown:
                await headline.on_shown()


async def read_agenda(sources: Sequence[BriefingSource], start: datetime) -> Agenda:
    """Asks each feature what it has from `start` until midnight."""
    end = start.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
    items = []
    for source in sources:
        items += await source(start, end)
    reminders = [item for item in items if not item.priority and not item.headline]
    priorities = [item for item in items if item.priority]
    return Agenda(
        reminders=sorted(reminders, key=lambda item: item.at or end),
        priority=max(priorities, key=lambda item: item.priority, default=None),
        headlines=[(item.text, item.headline) for item in items if item.headline],
    )


def line_of(item: BriefingItem, zone: tzinfo | None) -> str:
    """A reminder or the priority as a line of a briefing, with its time on the clock of `zone`."""
    text = one_line(item.text, MAX_LINE)
    if item.priority:
        return f"Priority: {text}"
    if item.at:
        return f"{clock_text(item.at.astimezone(zone))} {text}"
    return text
