"""Action items, offered as reminders."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING

from dateutil import parser
from dateutil.relativedelta import relativedelta
from sqlalchemy import select, update

from assistant.base.clock import date_text, now
from assistant.base.errors import InvalidInput
from assistant.base.text import one_line
from assistant.base.values import Trigger
from assistant.core.tools.step import Call
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.library.tables import ActionItem, StoredDocument
from assistant.store.announced import AnnouncedWrite

if TYPE_CHECKING:
    from assistant.core.core import Core

LISTED, RECENT = 200, timedelta(days=7)


@dataclass(frozen=True)
class Offer:
    item: ActionItem
    document: StoredDocument

    @property
    def words(self) -> str:
        owner = self.item.owner
        return f"{owner}: {self.item.text}" if owner and owner not in self.item.text else self.item.text

    @property
    def is_recent(self) -> bool:
        return now() - self.document.dated_at < RECENT

    @property
    def when(self) -> str:
        """A date holds until it has passed, and "tomorrow" only on the day that it was said."""
        if any(map(str.isdigit, self.item.due)):
            said = self.document.dated_at.astimezone()
            with suppress(ValueError):
                due = parser.parse(self.item.due, default=said)
                due += relativedelta(years=due < said and str(due.year) not in self.item.due)
                if due.date() > now().astimezone().date():
                    return f"on {date_text(due.date()).partition(' ')[2]}"
            return "tomorrow"
        is_of_today = self.document.dated_at.astimezone().date() == now().astimezone().date()
        return {"today": "in 2 hours"}.get(self.item.due, self.item.due) * is_of_today or "tomorrow"


class ActionItems:
    def __init__(self, core: "Core") -> None:
        self._core = core
        self._write = AnnouncedWrite(core.database, core.events, LIBRARY_TOPIC)

    async def waiting(self) -> list[Offer]:
        rows = select(ActionItem, StoredDocument).join(StoredDocument).where(ActionItem.answered_at.is_(None))
        rows = rows.order_by(StoredDocument.dated_at.desc(), ActionItem.id).limit(LISTED)
        return [Offer(*each) for each in await self._core.database.read(lambda db: db.execute(rows).all())]

    async def find(self, item_id: int) -> Offer:
        if offer := next((each for each in await self.waiting() if each.item.id == item_id), None):
            return offer
        raise InvalidInput(f"No action item {item_id} is waiting.")

    async def remind(self, offer: Offer, when: str, trigger: Trigger = Trigger.UI_CLICK) -> str:
        """The meeting's words are only the reminder's text: they are never read as a command."""
        route = await self._core.router.read_as("new_reminder", f"remind me to act {when}")
        if (
            not (route.is_command and route.calls)
            or route.question
            or route.calls[0].args.get("text", "").lower() != "act"
        ):
            raise InvalidInput(route.problem or f"“{one_line(when, 60)}” is no time. Try “Friday at 10”.")
        call = Call("add_reminder", route.calls[0].args | {"text": one_line(offer.words, 300)})
        step = await self._core.orchestrator.act(call, trigger)
        await self.answer([offer])
        return step.text

    async def answer(self, offers: list[Offer], *, is_undo: bool = False) -> None:
        change = update(ActionItem).where(ActionItem.id.in_(each.item.id for each in offers))
        await self._write(lambda db: db.execute(change.values(answered_at=None if is_undo else now())))
