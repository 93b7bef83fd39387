"""What the writing feature announces to the windows and to other processes."""

from assistant.base.events import Topic

DRAFTS_TOPIC = Topic("drafts")
TEXT_ACTIONS_TOPIC = Topic("text actions")
STYLE_TOPIC = Topic("writing")  # the portrait, and what was replaced
