"""A reminder or an item in words, as the page, the popup and the tools show it."""

from datetime import date

from assistant.base.clock import date_text, duration_text, moment_text, now
from assistant.features.reminders.tables import ListItem, Reminder
from assistant.features.reminders.timers import seconds_left


def title_of(reminder: Reminder) -> str:
    """A reminder's text, or a timer's label and length."""
    if reminder.timer_seconds is None:
        return reminder.text
    return f"{reminder.text or 'Timer'} · {duration_text(reminder.timer_seconds)}"


def state_of(reminder: Reminder) -> str:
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
    if reminder.next_at == reminder.snoozed_until:
        if reminder.repeat:  # it was snoozed, or moved by itself
            return f"{moment_text(reminder.next_at)} this once, then {reminder.repeat}"
        return f"snoozed until {moment_text(reminder.next_at)}"
    return f"{moment_text(reminder.next_at)}{repeat}"


def line_of(reminder: Reminder) -> str:
    return f"{title_of(reminder)}: {state_of(reminder)}"


def item_text(item: ListItem) -> str:
    """An item, with its day if it has one."""
    return f"{item.text} ({due_text(item.due_on)})" if item.due_on else item.text


def due_text(day: date) -> str:
    today = now().astimezone().date()
    near = {-1: "yesterday", 0: "today", 1: "tomorrow"}.get((day - today).days)
    verb = "was due" if day < today else "due"
    return f"{verb} {near or date_text(day, with_year=day.year != today.year)}"


def capitalised(text: str) -> str:
    """The text with a capital first letter. Unlike `str.capitalize`, it keeps that of "Monday"."""
    return text[0].upper() + text[1:]
