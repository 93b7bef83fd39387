"""What the calendar announces to the windows and to other processes."""

from assistant.base.events import Topic

CALENDAR_TOPIC = Topic("calendar", wakes_jobs=True)
