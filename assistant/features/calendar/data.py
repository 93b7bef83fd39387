"""How calendars are shared and kept."""

from assistant.base.categories import Category

CALENDAR_DATA = Category(
    "CALENDAR",
    "Calendar",
    shares="The events that a question shows, and answers from them.",
    kept_days=None,
    is_saved_on_purpose=True,
    is_outside_text=True,
)
