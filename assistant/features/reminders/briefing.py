"""The reminders of a day, and the oldest thing to do, for the morning briefing."""

from datetime import datetime

from assistant.base.clock import now
from assistant.core.extension.briefing import BriefingItem
from assistant.features.reminders.data import REMINDER_DATA
from assistant.features.reminders.lists import TO_DO, Lists
from assistant.features.reminders.reminders import Reminders
from assistant.features.reminders.schedule import Schedule
from assistant.features.reminders.tables import Reminder


def _due_from(reminder: Reminder, start: datetime) -> datetime | None:
    if reminder.next_at and reminder.next_at < start and reminder.repeat:
        return Schedule(reminder, now()).next_after(start)
    return reminder.next_at


async def briefing(reminders: Reminders, lists: Lists, start: datetime, end: datetime) -> list[BriefingItem]:
    due = ((each, _due_from(each, start)) for each in await reminders.active() if each.timer_seconds is None)
    items = [BriefingItem(each.text, REMINDER_DATA, at) for each, at in due if at and start <= at < end]
    to_do = (await lists.all(TO_DO)).get(TO_DO, [])
    return items + [BriefingItem(each.text, REMINDER_DATA, priority=1) for each in to_do[:1]]
