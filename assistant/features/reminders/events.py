"""What reminders and lists announce to the windows and to other processes."""

from assistant.base.events import Topic

REMINDERS_TOPIC = Topic("reminders")
LISTS_TOPIC = Topic("lists")
