"""The day's picks, and the action items of recent meetings, on the Today page."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtWidgets import QWidget

from assistant.base.events import Topic
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.library.views.live import LibraryPart
from assistant.features.memory.events import MEMORIES_TOPIC
from assistant.ui.widgets.layout import label

Found = tuple[list[Any], list[Any]]


class TodayPicks(LibraryPart[Found]):
    topics = (LIBRARY_TOPIC, MEMORIES_TOPIC, Topic.GUARDRAILS)

    async def read(self) -> Found:
        if not await self.library.is_in_use():
            return [], []
        return await self.library.briefs.cards(), [
            it for it in await self.library.actions.waiting() if it.is_recent
        ]

    def parts(self, found: Found) -> Iterable[QWidget]:
        cards, offers = found
        if cards or offers:  # their code loads only then
            from assistant.features.library.views.action_items import action_card
            from assistant.features.library.views.briefs import today_card

            yield from (
                [label("Worth your time", "heading"), *(today_card(self, each) for each in cards)]
                if cards
                else []
            )
            yield from [action_card(self, offers)] if offers else []
