"""What meetings announce to the windows and to other processes."""

from datetime import datetime

from msgspec import Struct

from assistant.base.events import Topic

MEETINGS_TOPIC = Topic("meetings")


class Taking(Struct, frozen=True):
    """The meeting whose notes are being taken."""

    meeting_id: int
    title: str
    started_at: datetime
    remark: str = ""  # the latest, such as of a change of device
    remarked_at: float = 0  # its second
    trouble: str = ""  # why nothing is being saved
    is_listening: bool = True  # afterwards the last words are written down
    is_muted: bool = False  # only the others are written down


class TakingChanged(Struct, frozen=True):
    """Notes have begun or ended, or there is something to say about them."""

    taking: Taking | None


class MeetingRequested(Struct, frozen=True):
    """The Meetings page is to open, at this meeting."""

    meeting_id: int


class ConsentRequested(Struct, frozen=True):
    """The user wants notes for the first time, and is to be told that others may have to agree."""
