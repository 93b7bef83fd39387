"""What the writing feature announces to the windows and to other processes."""

from msgspec import Struct

from assistant.base.events import Topic
from assistant.features.writing.actions import TextAction
from assistant.privacy.sensors import Selected

DRAFTS_TOPIC = Topic("drafts")
TEXT_ACTIONS_TOPIC = Topic("text actions")
STYLE_TOPIC = Topic("writing")  # the portrait, and what was replaced


class ActionsRequested(Struct, frozen=True):
    """A hotkey asks for the window of actions, over the selected text."""

    selected: Selected
    action: TextAction | None  # None for the menu
    problem: str = ""  # why the selection could not be read


class StyleRequested(Struct, frozen=True):
    """The Writing page of Settings is to turn to the user's style."""
