"""What the library announces to the windows and to other processes."""

from msgspec import Struct

from assistant.base.events import Topic

LIBRARY_TOPIC = Topic("library", wakes_jobs=True)
CONNECTIONS_PAGE = "Connections"  # of Settings
RUNS_TOPIC = Topic("activity")  # the progress of its runs


class ConnectionsRequested(Struct, frozen=True):
    """The page of Settings with the connections is to open."""
