"""What the library announces to the windows and to other processes."""

from assistant.base.events import Topic

LIBRARY_TOPIC = Topic("library", wakes_jobs=True)
RUNS_TOPIC = Topic("activity")  # the progress of its runs
