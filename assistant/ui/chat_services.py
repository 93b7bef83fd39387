"""What a window that holds a chat needs from the core."""

from collections.abc import Mapping

from msgspec import Struct

from assistant.core.evidence.source import EvidenceSource
from assistant.core.senses.context import ContextCollector
from assistant.core.senses.emotion.camera_watch import CameraWatch
from assistant.core.senses.emotion.store import EmotionSignalStore
from assistant.core.turns.access import ChatAccess
from assistant.privacy.permissions import PermissionManager
from assistant.privacy.screen import Screen


class ChatServices(Struct, frozen=True):
    """The services behind a `ChatPanel`, which the overlay and the Chats page both have."""

    chats: ChatAccess
    sources: Mapping[str, EvidenceSource]  # by kind, to open what an answer cites
    # For attaching things to a question:
    collector: ContextCollector
    screen: Screen
    permissions: PermissionManager
    # For the emotion signal's chip:
    emotions: EmotionSignalStore
    camera: CameraWatch
