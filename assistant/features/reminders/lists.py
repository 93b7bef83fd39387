"""Reads and changes the stored lists."""

import re
from collections.abc import Collection

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import Unavailable
from assistant.base.events import Events
from assistant.features.reminders.data import KEPT_FOR_UNDO
from assistant.features.reminders.events import LISTS_TOPIC
from assistant.features.reminders.tables import ListItem
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database

TO_DO = "to-do"
SHOPPING = "shopping"
MAX_ITEMS = 10_000
MAX_LIST_NAME = 100
_OTHER_NAMES = {TO_DO: r"to[ _-]?dos?|tasks?|agenda", SHOPPING: r"shopping|grocery|groceries|to[ -]buy"}


def proper_name(name: str) -> str:
    """The name under which a list is stored: "My grocery list" is "shopping"."""
    name = " ".join(name.casefold().split())
    name = re.sub(r"^(?:my|the) |\s*\blist$", "", name)
    for usual_name, pattern in _OTHER_NAMES.items():
        if re.fullmatch(pattern, name):
            return usual_name
    return name


class Lists:
    """Stores the items of the user's lists, and announces each change to the page."""

    def __init__(self, database: Database, events: Events) -> None:
        self._database = database
        self._change = AnnouncedWrite(database, events, LISTS_TOPIC)

    async def items(self, list_name: str = "") -> list[ListItem]:
        """The items on a list, or with no name on all lists, the oldest first."""
        return await self._database.read(lambda db: _items_on(db, list_name))

    async def by_name(self, list_name: str = "") -> dict[str, list[ListItem]]:
        """The same items as `items` gives, under the names of their lists."""
        lists: dict[str, list[ListItem]] = {}
        for item in await self.items(list_name):
            lists.setdefault(item.list_name, []).append(item)
        return lists

    async def add(self, list_name: str, texts: Collection[str]) -> list[ListItem]:
        """Adds the texts that the list does not have yet, and returns their items."""

        def add_missing(db: Session) -> list[ListItem]:
            present = {item.text.casefold() for item in _items_on(db, list_name)}
            if len(present) + len(texts) > MAX_ITEMS:
                raise Unavailable(f"A list holds at most {MAX_ITEMS:,} items.")
            missing = [text for text in texts if text.casefold() not in present]
            items = [ListItem(list_name=list_name, text=text) for text in missing]
            db.add_all(items)
            return items

        return await self._change(add_missing)

    async def set_removed(self, ids: list[int], is_removed: bool) -> None:
        removed_at = now() if is_removed else None
        marking = update(ListItem).where(ListItem.item_id.in_(ids)).values(removed_at=removed_at)
        await self._change(lambda db: db.execute(marking))

    async def forget_removed(self) -> None:
        """Deletes the items that were removed too long ago for Undo."""
        deletion = delete(ListItem).where(ListItem.removed_at < now() - KEPT_FOR_UNDO)
        await self._database.write(lambda db: db.execute(deletion))


def _items_on(db: Session, list_name: str) -> list[ListItem]:
    query = select(ListItem).filter_by(removed_at=None).order_by(ListItem.item_id)
    if list_name:
        query = query.filter_by(list_name=list_name)
    return list(db.scalars(query))
