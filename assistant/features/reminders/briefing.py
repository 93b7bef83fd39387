"""The reminders of a day, and the oldest thing to do, for the morning briefing."""

from datetime import datetime

from assistant.base.clock import now
from assistant.core.extension.briefing import BriefingItem
from assistant.features.reminders.data import REMINDER_DATA
from assistant.features.reminders.lists import TO_DO, Lists
from assistant.features.reminders.schedule import Schedule
from assistant.features.reminders.service import Reminders
from assistant.features.reminders.tables import Reminder


async def briefing(reminders: Reminders, lists: Lists, start: datetime, end: datetime) -> list[BriefingItem]:
    """The reminders that are due from `start` until `end`, and the first to-do item as a priority."""
    items = []
    for reminder in await reminders.active():
        due = _first_due_from(reminder, start)
        if due and start <= due < end and not reminder.is_timer:
            items.append(BriefingItem(reminder.text, REMINDER_DATA, due))
    if to_do := await lists.items(TO_DO):
        items.append(BriefingItem(to_do[0].text, REMINDER_DATA, priority=1))
    return items


def _first_due_from(reminder: Reminder, start: datetime) -> datetime | None:
    if reminder.repeat and reminder.next_at and reminder.next_at < start:
        return Schedule(reminder, now()).next_after(start)
    return reminder.next_at
