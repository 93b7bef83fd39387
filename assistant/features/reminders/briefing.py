"""The reminders of a day, and the most pressing thing to do, for the morning briefing."""

from datetime import date, datetime

from assistant.base.clock import now
from assistant.core.extension.briefing import BriefingItem
from assistant.features.reminders.data import REMINDER_DATA
from assistant.features.reminders.list_names import TO_DO
from assistant.features.reminders.lists import Lists
from assistant.features.reminders.schedule import coming_times
from assistant.features.reminders.service import Reminders
from assistant.features.reminders.wording import item_text


async def briefing(reminders: Reminders, lists: Lists, start: datetime, end: datetime) -> list[BriefingItem]:
    """The reminders from `start` until `end`. The priority is the item that is due, or else the oldest."""
    items = []
    for reminder in await reminders.active():
        due = next(coming_times(reminder, start, now()), None)
        if due and due < end and not reminder.is_timer:
            items.append(BriefingItem(reminder.text, REMINDER_DATA, due))
    to_do = [item for item in await lists.items(TO_DO) if (item.due_on or start.date()) <= start.date()]
    if to_do:
        first = min(to_do, key=lambda item: item.due_on or date.max)
        items.append(BriefingItem(item_text(first), REMINDER_DATA, priority=1))
    return items
