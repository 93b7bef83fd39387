"""What the journal announces to the windows and to other processes."""

from assistant.base.events import Topic

JOURNAL_TOPIC = Topic("journal", wakes_jobs=True)
