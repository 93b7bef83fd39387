"""What the journal announces to the windows and to other processes."""

from msgspec import Struct

from assistant.base.events import Topic

JOURNAL_TOPIC = Topic("journal", wakes_jobs=True)
CAPTURE_ACTION = "JOURNAL"  # the name of the hotkey that announces `CaptureRequested`


class CaptureRequested(Struct, frozen=True):
    """The user has asked for the box in which to write an entry."""

    focus_was: int | None  # the window that gets the focus back
