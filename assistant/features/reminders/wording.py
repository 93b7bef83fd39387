"""A reminder or an item in words, as the page, the popup and the tools show it."""

from datetime import date

from assistant.base.clock import clock_text, day_text, duration_text, local_time, moment_text, now
from assistant.features.reminders.tables import ListItem, Reminder
from assistant.features.reminders.timers import seconds_left


def title_of(reminder: Reminder) -> str:
    """A reminder's text, or a timer's label and length."""
    if reminder.timer_seconds is None:
        return reminder.text
    return f"{reminder.text or 'Timer'} · {duration_text(reminder.timer_seconds)}"


def state_of(reminder: Reminder, *, with_day: bool = True) -> str:
    """When an active reminder rings or rang, as in "tomorrow at 15:00, every day" or "3 min left"."""
    repeat = f", {reminder.repeat}" if reminder.repeat else ""
    if reminder.rang_at:
        verb = "missed" if reminder.was_missed else "due"
        return f"{verb} {moment_text(reminder.rang_at)}{repeat}"
    if reminder.paused_seconds is not None:
        return f"paused, {duration_text(reminder.paused_seconds)} left"
    if reminder.next_at is None:
        return "over"
    if reminder.is_timer:
        return f"{duration_text(seconds_left(reminder))} left"
    when = moment_text(reminder.next_at) if with_day else clock_text(local_time(reminder.next_at))
    if reminder.next_at == reminder.snoozed_until:
        if reminder.repeat:  # it was snoozed, or moved by itself
            return f"{when} this once, then {reminder.repeat}"
        return f"snoozed until {when}"
    return f"{when}{repeat}"


def line_of(reminder: Reminder) -> str:
    return f"{title_of(reminder)}: {state_of(reminder)}"


def item_text(item: ListItem) -> str:
    """An item, with its day if it has one."""
    return f"{item.text} ({due_text(item.due_on)})" if item.due_on else item.text


def due_text(day: date) -> str:
    verb = "was due" if day < now().astimezone().date() else "due"
    return f"{verb} {day_text(day)}"
