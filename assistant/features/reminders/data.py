"""How reminders and lists are shared and kept."""

from datetime import timedelta

from assistant.base.categories import Category

REMINDER_DATA = Category(
    "REMINDERS",
    "Reminders and lists",
    shares="When they are set or shown in a chat, and answers from them.",
    expiry="Days until those that are over are deleted.",
    is_saved_on_purpose=True,
)
KEPT_FOR_UNDO = timedelta(days=30)  # a cancelled reminder, or an item that was taken off its list
