"""What the health feature announces to the windows and to other processes."""

from msgspec import Struct

from assistant.base.events import Topic

HEALTH_TOPIC = Topic("health")


class AccountsRequested(Struct, frozen=True):
    """The user wants to see the settings' page of the connected accounts."""
