"""How calendars are shared and kept."""

from assistant.base.categories import Category

CALENDAR_DATA = Category(
    "CALENDAR",
    "Calendar",
    shares="The events that fit a question or that it shows, and answers from them.",
    expiry="Days until the events that a chat has shown are deleted from it.",
    is_saved_on_purpose=True,
    is_outside_text=True,
)
