from typing import TypeVar

from assistant.base.events import Topic
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.library.service import Library
from assistant.ui.live import Live
from assistant.ui.shell import Shell

T = TypeVar("T")


class LibraryPart(Live[T]):
    topics: tuple[Topic, ...] = (LIBRARY_TOPIC, Topic.GUARDRAILS)

    def __init__(self, shell: Shell, library: Library) -> None:
        super().__init__(shell)
        self.library = library
