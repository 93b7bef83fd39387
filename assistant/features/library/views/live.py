"""The base of the library's tabs and cards."""

from typing import TypeVar

from assistant.base.events import Topic
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.library.service import Library
from assistant.ui.live import Live
from assistant.ui.shell import Shell

T = TypeVar("T")


class LibraryPart(Live[T]):
    """A part of a page that is drawn again whenever the library or a guardrail changes."""

    topics: tuple[Topic, ...] = (LIBRARY_TOPIC, Topic.GUARDRAILS)

    def __init__(self, shell: Shell, library: Library) -> None:
        super().__init__(shell)
        self.library = library

    def show_passage(self, passage_id: int) -> None:
        """Opens the window that shows a passage in its document."""
        from assistant.features.library.views.passage_window import open_passage

        open_passage(self.shell, self.library.originals, passage_id)
