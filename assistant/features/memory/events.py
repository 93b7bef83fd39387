"""What the memory announces to the windows and to other processes."""

from assistant.base.events import Topic

MEMORIES_TOPIC = Topic("memories", wakes_jobs=True)
