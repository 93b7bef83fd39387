"""The action items that were found in meetings and notes, and the reminders that can be made of them."""

import re
from contextlib import suppress
from datetime import date, timedelta

from dateutil import parser
from dateutil.relativedelta import relativedelta
from msgspec import Struct
from sqlalchemy import select, update

from assistant.base.clock import WEEKDAYS, date_text, local_time, now
from assistant.base.errors import InvalidInput
from assistant.base.events import Events
from assistant.base.text import one_line
from assistant.base.values import Trigger
from assistant.core.tools.step import Call
from assistant.core.turns.orchestrator import Orchestrator
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.library.tables import ActionItem, StoredDocument
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database

MOST_LISTED = 200
RECENT = timedelta(days=7)
LONGEST_REMINDER = 300
_MOMENT_OF_THE_CALL = re.compile(r"(?<=[.!?]) \((?:\d+:)?\d\d:\d\d\)$")  # it would read as a time of day


class ActionOffer(Struct, frozen=True):
    """An action item that waits for the user's answer, with the document that it was found in."""

    item: ActionItem
    document: StoredDocument

    @property
    def words(self) -> str:
        """The item's text, after its owner where it does not name them itself."""
        owner = self.item.owner
        text = _MOMENT_OF_THE_CALL.sub("", self.item.text)
        if owner and owner not in text:
            return f"{owner}: {text}"
        return text

    @property
    def is_recent(self) -> bool:
        return now() - self.document.dated_at < RECENT

    @property
    def when(self) -> str:
        """The time to propose for a reminder.

        A date holds until it has passed, and a word such as "Friday" only on the day that it was said.
        """
        due = self.item.due
        today = now().astimezone().date()
        if any(map(str.isdigit, due)):
            day = self._due_day()
            if day and day > today:
                _, _, without_weekday = date_text(day).partition(" ")
                return f"on {without_weekday}"
            return "tomorrow"
        if not due or local_time(self.document.dated_at).date() != today:
            return "tomorrow"
        if due.capitalize() == WEEKDAYS[today.weekday()]:
            return f"next {due}"
        return "in 2 hours" if due == "today" else due

    def _due_day(self) -> date | None:
        """A date with no year is the first such day after the meeting."""
        said_at = local_time(self.document.dated_at)
        with suppress(ValueError):
            due_at = parser.parse(self.item.due, default=said_at)
            if due_at < said_at and str(due_at.year) not in self.item.due:
                due_at += relativedelta(years=1)
            return due_at.date()
        return None


class ActionItems:
    """Lists the action items that wait, and makes reminders of them or dismisses them."""

    def __init__(self, database: Database, events: Events, orchestrator: Orchestrator) -> None:
        self._database = database
        self._orchestrator = orchestrator
        self._write = AnnouncedWrite(database, events, LIBRARY_TOPIC)

    async def waiting(self) -> list[ActionOffer]:
        """The items that have not been answered, those of the newest documents first."""
        query = (
            select(ActionItem, StoredDocument)
            .join(StoredDocument)
            .where(ActionItem.answered_at.is_(None))
            .order_by(StoredDocument.dated_at.desc(), ActionItem.id)
            .limit(MOST_LISTED)
        )
        rows = await self._database.read(lambda db: db.execute(query).all())
        return [ActionOffer(item, document) for item, document in rows]

    async def find(self, item_id: int) -> ActionOffer:
        for offer in await self.waiting():
            if offer.item.id == item_id:
                return offer
        raise InvalidInput(f"No action item {item_id} is waiting.")

    async def remind(self, offer: ActionOffer, when: str, trigger: Trigger = Trigger.UI_CLICK) -> str:
        """Makes a reminder of the item, and returns the confirmation.

        The meeting's words are only the reminder's text: they are never read as a command.
        """
        arguments = {"text": one_line(offer.words, LONGEST_REMINDER), "at": when}
        step = await self._orchestrator.act(Call("add_reminder", arguments), trigger)
        await self.answer([offer])
        return step.text

    async def answer(self, offers: list[ActionOffer], *, is_undo: bool = False) -> None:
        """Takes the items off the list of those that wait, or puts them back."""
        change = (
            update(ActionItem)
            .where(ActionItem.id.in_(offer.item.id for offer in offers))
            .values(answered_at=None if is_undo else now())
        )
        await self._write(lambda db: db.execute(change))
