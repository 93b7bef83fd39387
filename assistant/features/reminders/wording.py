"""A reminder in words, as its page, its popup and the tools show it."""

from assistant.base.clock import duration_text, moment_text, now
from assistant.features.reminders.tables import Reminder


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
    assert reminder.next_at
    if reminder.is_timer:
        seconds_left = round((reminder.next_at - now()).total_seconds())
        return f"{duration_text(max(seconds_left, 0))} left"
    if reminder.next_at == reminder.snoozed_until:
        return f"snoozed until {moment_text(reminder.next_at)}{repeat}"
    return f"{moment_text(reminder.next_at)}{repeat}"


def capitalised(text: str) -> str:
    """The text with a capital first letter. Unlike `str.capitalize`, it keeps that of "Monday"."""
    return text[0].upper() + text[1:]
