"""The tools for lists."""

import re
from datetime import timedelta
from typing import Annotated, Any

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import InvalidInput, Unavailable
from assistant.base.events import Events
from assistant.base.text import count_text, listed
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Traits, about, tool
from assistant.features.reminders.data import REMINDER_DATA
from assistant.features.reminders.events import LISTS_TOPIC
from assistant.features.reminders.matching import named
from assistant.features.reminders.tables import ListItem, Reminder
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database

TO_DO, SHOPPING = "to-do", "shopping"
MAX_ITEMS = 10_000
KEPT_FOR_UNDO = timedelta(days=30)
Items = Annotated[list[Annotated[str, about(max_length=1000)]], about(max_length=200)]
ListName = Annotated[str, about("Such as to-do or shopping", max_length=100)]
_PRESENT = select(ListItem).filter_by(removed_at=None).order_by(ListItem.item_id)
_USUAL_NAMES = {TO_DO: r"to[ _-]?dos?|tasks?|agenda", SHOPPING: r"shopping|grocery|groceries|to[ -]buy"}


def proper_name(name: str) -> str:
    name = re.sub(r"^(?:my|the) |\s*\blist$", "", " ".join(name.casefold().split()))
    return next((usual for usual, pattern in _USUAL_NAMES.items() if re.fullmatch(pattern, name)), name)


def _present(db: Session, name: str) -> list[ListItem]:
    return list(db.scalars(_PRESENT.filter_by(list_name=name) if name else _PRESENT))


def _says_add(_: object, given: Any) -> str:
    return f"Add to the {proper_name(given.list_name) or TO_DO} list · {', '.join(given.items)}"


def _says_remove(_: object, given: Any) -> str:
    name = proper_name(given.list_name)
    if given.all:
        return f"Clear the {name or TO_DO} list"
    return f"Remove from {f'the {name} list' if name else 'your lists'} · {', '.join(given.items)}"


def _undo(items: list[ListItem], *, removed: bool) -> Call | None:
    return (
        Call("set_items_removed", {"ids": [each.item_id for each in items], "removed": removed})
        if items
        else None
    )


class Lists:
    def __init__(self, database: Database, events: Events) -> None:
        self._database, self._change = database, AnnouncedWrite(database, events, LISTS_TOPIC)

    async def all(self, name: str = "") -> dict[str, list[ListItem]]:
        lists: dict[str, list[ListItem]] = {}
        for item in await self._database.read(lambda db: _present(db, name)):
            lists.setdefault(item.list_name, []).append(item)
        return lists

    async def forget_removed(self) -> None:
        def forget(db: Session) -> None:
            db.execute(delete(ListItem).where(ListItem.removed_at < now() - KEPT_FOR_UNDO))
            db.execute(delete(Reminder).where(Reminder.canceled_at < now() - KEPT_FOR_UNDO))

        await self._database.write(forget)

    @tool(
        Traits(
            "Add to a list",
            "list",
            changes=True,
            stores=REMINDER_DATA,
            cues="todo shopping grocery groceries",
        ),
        _says_add,
    )
    async def add_to_list(self, items: Items, list_name: ListName = TO_DO) -> Done:
        """Add items to the user's to-do list, shopping list or another list."""
        name = proper_name(list_name) or TO_DO
        texts = {text.casefold(): text for each in items if (text := " ".join(each.split()))}
        if not texts:
            raise InvalidInput("There is nothing to add.")

        def add(db: Session) -> list[ListItem]:
            there = {each.text.casefold() for each in _present(db, name)}
            if len(there) + len(texts) > MAX_ITEMS:
                raise Unavailable(f"A list holds at most {MAX_ITEMS:,} items.")
            db.add_all(
                new := [
                    ListItem(list_name=name, text=text) for key, text in texts.items() if key not in there
                ]
            )
            return new

        added = await self._change(add)
        new = [each.text for each in added]
        old = [text for text in texts.values() if text not in new]
        said = (
            f"Added {listed(new)} to your {name} list." if new else "",
            f"Already on it: {listed(old)}." if old else "",
        )
        return Done(" ".join(filter(None, said)), undo=_undo(added, removed=True))

    @tool(
        Traits(
            "Remove from a list",
            "list",
            changes=True,
            stores=REMINDER_DATA,
            cues="todo shopping grocery groceries",
        ),
        _says_remove,
    )
    async def remove_from_list(
        self,
        items: Items = [],  # noqa: B006  (copied for each call)
        list_name: ListName = "",
        all: Annotated[bool, about("Clear the whole list")] = False,
    ) -> Done:
        """Remove items from one of the user's lists, or clear it."""
        name = proper_name(list_name) or (TO_DO if all else "")
        if not items and not all:
            raise InvalidInput("There is nothing to remove.")
        present = await self._database.read(lambda db: _present(db, name))
        # "Salt and pepper" was split in two, but may be one item.
        whole = [each for each in present if each.text.casefold() == listed(items).casefold()]
        matches = (
            {listed(items): whole}
            if whole
            else {each: named(each, present, lambda item: item.text) for each in items}
        )
        if not all and (unclear := next((found for found in matches.values() if len(found) > 1), None)):
            choices = [f"“{each.text}” ({each.list_name})" for each in unclear[:10]]
            raise Unavailable(f"Which one? There are {listed(choices)}.")
        gone = present if all else list(dict.fromkeys(each for found in matches.values() for each in found))
        where = f"your {name} list" if name else "any list"
        absent = [text for text, found in matches.items() if not found and not all]
        not_there = f"Not on {where}: {listed(absent)}." if absent else ""
        if not gone:
            raise Unavailable(not_there or f"There is nothing on {where}.")
        await self.set_items_removed([each.item_id for each in gone], True)
        what = count_text(len(gone), "item") if all else listed([each.text for each in gone])
        where = listed(list(dict.fromkeys(each.list_name for each in gone)))
        return Done(
            f"Removed {what} from your {where} list. {not_there}".strip(), undo=_undo(gone, removed=False)
        )

    @tool(
        Traits(
            "Show a list",
            "list",
            outside_text=True,
            gives=REMINDER_DATA,
            cues="todo shopping grocery groceries",
        ),
        lambda _, given: (
            f"Show the {name} list" if (name := proper_name(given.list_name)) else "Show your lists"
        ),
    )
    async def show_list(self, list_name: ListName = "") -> Done:
        """Show the user's to-do list, shopping list or another list; with no name, all of them."""
        lists = await self.all(name := proper_name(list_name))
        shown = [
            "\n• ".join([f"Your {each} list:", *(item.text for item in items)])
            for each, items in lists.items()
        ]
        return Done(
            "\n\n".join(shown) or (f"Your {name} list is empty." if name else "Your lists are empty.")
        )

    @tool(Traits("Tick an item off", "list", changes=True, stores=REMINDER_DATA, internal=True))
    async def set_items_removed(self, ids: list[int], removed: bool) -> Done:
        change = (
            update(ListItem).where(ListItem.item_id.in_(ids)).values(removed_at=now() if removed else None)
        )
        await self._change(lambda db: db.execute(change))
        return Done("Ticked off.", undo=Call("set_items_removed", {"ids": ids, "removed": not removed}))
