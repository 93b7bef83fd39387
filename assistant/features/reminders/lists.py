"""Reads and changes the stored lists."""

from collections.abc import Callable, Collection, Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import Unavailable
from assistant.base.events import Events
from assistant.core.tools.step import Call
from assistant.features.reminders import versions
from assistant.features.reminders.data import KEPT_FOR_UNDO
from assistant.features.reminders.events import LISTS_TOPIC
from assistant.features.reminders.tables import ListItem, NamedList
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database

MAX_ITEMS = 10_000


class ListContents(NamedTuple):
    """A list's items: the open ones with the oldest first, and the completed ones with the newest first."""

    open: list[ListItem]
    completed: list[ListItem]


class Lists:
    """Stores the user's lists with their items, and announces each change to the page."""

    def __init__(self, database: Database, events: Events) -> None:
        self._database = database
        self._change = AnnouncedWrite(database, events, LISTS_TOPIC)

    async def items(self, list_name: str = "", *, completed: bool = False) -> list[ListItem]:
        """The open or the completed items on a list, or with no name on all lists."""
        items = await self._database.read(lambda db: _items_on(db, list_name))
        return [item for item in items if bool(item.completed_at) == completed]

    async def by_name(self) -> dict[str, ListContents]:
        """Every list, also one that is empty."""

        def read(db: Session) -> dict[str, ListContents]:
            lists = {row.name: ListContents([], []) for row in _named(db)}
            for item in _items_on(db, ""):
                contents = lists.setdefault(item.list_name, ListContents([], []))
                (contents.completed if item.completed_at else contents.open).append(item)
            for contents in lists.values():
                contents.completed.sort(key=lambda item: item.completed_at or item.created_at, reverse=True)
            return lists

        return await self._database.read(read)

    async def make(self, name: str) -> int:
        """Returns the new list's id."""

        def add(db: Session) -> int:
            row = NamedList(name=name)
            db.add(row)
            db.flush()
            return row.list_id

        return await self._change(add)

    async def ids_of(self, name: str) -> list[int]:
        """The ids under which a list of that name was made, if it was."""
        return await self._database.read(lambda db: [row.list_id for row in _named(db) if row.name == name])

    async def add(self, list_name: str, texts: Collection[str], due_on: date | None = None) -> list[ListItem]:
        """Adds the texts that are not open on the list yet, and returns their items."""

        def add_missing(db: Session) -> list[ListItem]:
            present = {item.text.casefold() for item in _items_on(db, list_name) if not item.completed_at}
            if len(present) + len(texts) > MAX_ITEMS:
                raise Unavailable(f"A list holds at most {MAX_ITEMS:,} items.")
            missing = [text for text in texts if text.casefold() not in present]
            items = [ListItem(list_name=list_name, text=text, due_on=due_on) for text in missing]
            db.add_all(items)
            return items

        return await self._change(add_missing)

    async def edit(
        self, items: Sequence[ListItem], change: Callable[[ListItem], object]
    ) -> tuple[list[ListItem], Call]:
        """Returns the items as they now are, and the call that undoes the change."""
        ids = [item.item_id for item in items]

        def apply(db: Session) -> tuple[list[ListItem], Call]:
            rows = _with_ids(db, ids)
            if not rows:
                raise Unavailable("That item is gone.")
            return rows, Call("restore_items", {"ids": ids, "version": versions.edit(rows, change)})

        return await self._change(apply)

    async def restore(self, ids: list[int], version: int) -> None:
        await self._change(lambda db: versions.restore(_with_ids(db, ids), version))

    async def set_removed(self, ids: Sequence[int], list_ids: Sequence[int], is_removed: bool) -> None:
        removed_at = now() if is_removed else None

        def mark(db: Session) -> None:
            db.execute(update(ListItem).where(ListItem.item_id.in_(ids)).values(removed_at=removed_at))
            db.execute(update(NamedList).where(NamedList.list_id.in_(list_ids)).values(removed_at=removed_at))

        await self._change(mark)

    async def forget_undoable(self) -> None:
        """Deletes what was removed or edited too long ago for Undo."""

        def forget(db: Session) -> None:
            oldest = now() - KEPT_FOR_UNDO
            db.execute(delete(ListItem).where(ListItem.removed_at < oldest))
            db.execute(delete(NamedList).where(NamedList.removed_at < oldest))
            versions.forget_old(db.scalars(select(ListItem).where(ListItem.earlier.is_not(None))).all())

        await self._database.write(forget)


def _named(db: Session) -> list[NamedList]:
    return list(db.scalars(select(NamedList).filter_by(removed_at=None).order_by(NamedList.list_id)))


def _items_on(db: Session, list_name: str) -> list[ListItem]:
    query = select(ListItem).filter_by(removed_at=None).order_by(ListItem.item_id)
    if list_name:
        query = query.filter_by(list_name=list_name)
    return list(db.scalars(query))


def _with_ids(db: Session, ids: Sequence[int]) -> list[ListItem]:
    rows = (db.get(ListItem, item_id) for item_id in ids)
    return [row for row in rows if row]
