"""The library's part of the Today page."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from assistant.base.events import Topic
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.library.views.live import LibraryPart
from assistant.features.memory.events import MEMORIES_TOPIC
from assistant.ui.widgets.layout import label

if TYPE_CHECKING:
    from assistant.features.library.actions import ActionOffer
    from assistant.features.library.briefs.wording import CardView

CardsAndOffers = tuple[list["CardView"], list["ActionOffer"]]


class TodayPicks(LibraryPart[CardsAndOffers]):
    """Shows the day's picks, and the action items of recent meetings. Their code loads once there is one."""

    topics = (LIBRARY_TOPIC, MEMORIES_TOPIC, Topic.GUARDRAILS)

    async def read(self) -> CardsAndOffers:
        if not await self.library.is_in_use():
            return [], []
        cards = await self.library.briefs.cards()
        offers = await self.library.actions.waiting()
        return cards, [offer for offer in offers if offer.is_recent]

    def parts(self, found: CardsAndOffers) -> Iterable[QWidget]:
        cards, offers = found
        if cards:
            from assistant.features.library.views.briefs import today_card

            yield label("Worth your time", "heading")
            for card in cards:
                yield today_card(self, card)
        if offers:
            from assistant.features.library.views.action_items import action_card

            yield action_card(self, offers)
