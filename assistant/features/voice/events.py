"""What the talk keys announce."""

from enum import Enum, auto

from msgspec import Struct

from assistant.base.events import Topic
from assistant.base.values import Remedy
from assistant.core.tools.step import Step

DICTATIONS_TOPIC = Topic("dictations")


class Phase(Enum):
    """How far a recording has come."""

    OPENING = auto()
    LISTENING = auto()  # samples are arriving
    WORKING = auto()


class Talking(Struct, frozen=True):
    """The state of the newest recording, which the indicator shows."""

    action: str
    phase: Phase = Phase.OPENING
    is_held: bool = False  # so letting go ends it
    peak: float = 0
    seconds: float = 0
    text: str = ""  # so far
    note: str = ""


class TalkEnded(Struct, frozen=True):
    """The last recording is over. The indicator shows this outcome, or hides if it has no title."""

    title: str = ""
    text: str = ""
    icon: str = "info"
    remedy: Remedy | None = None
    undo: Step | None = None


class NotDelivered(Struct, frozen=True):
    """The user's words did not reach their place. They are offered for copying, so that they are not lost."""

    text: str
    why: str
    remedy: Remedy | None = None
