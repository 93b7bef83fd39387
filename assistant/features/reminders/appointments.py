"""Reminders and timers as appointments of a day."""

from datetime import datetime
from itertools import islice, takewhile

from assistant.base.clock import local_time, now
from assistant.core.extension.schedule import Appointment
from assistant.features.reminders.data import REMINDER_DATA
from assistant.features.reminders.schedule import coming_times
from assistant.features.reminders.service import Reminders
from assistant.features.reminders.tables import Reminder

MOST_OF_ONE_A_DAY = 3  # one that rings every few minutes would bury the rest


async def appointments(reminders: Reminders, start: datetime, end: datetime) -> list[Appointment]:
    """Each time at which one is still to ring, and that of one which rings now."""
    most = MOST_OF_ONE_A_DAY * max((end - start).days, 1)
    found = []
    for reminder in await reminders.active():
        coming = takewhile(lambda time: time < end, coming_times(reminder, start, now()))
        times = list(islice(coming, most + 1))
        detail = (reminder.repeat or "") if len(times) > most else ""
        found += [_appointment(reminder, time, detail) for time in (times[:1] if detail else times)]
        if reminder.rang_at and start <= reminder.rang_at < end:
            found.append(_appointment(reminder, reminder.rang_at, "not done yet"))
    return found


def _appointment(reminder: Reminder, time: datetime, detail: str) -> Appointment:
    icon = "timer" if reminder.is_timer else "bell"
    title = f"{reminder.text} timer".strip().capitalize() if reminder.is_timer else reminder.text
    return Appointment(title, icon, REMINDER_DATA, local_time(time), detail=detail)
