"""The tools for lists. Stored Undo calls name them and their arguments, so those stay."""

from itertools import chain
from typing import Annotated, Any

from assistant.base.errors import InvalidInput, Unavailable
from assistant.base.text import count_text, listed
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Traits, about, tool
from assistant.features.reminders.data import REMINDER_DATA
from assistant.features.reminders.lists import MAX_LIST_NAME, TO_DO, Lists, proper_name
from assistant.features.reminders.tables import ListItem

CHOICES_SHOWN = 10
Items = Annotated[list[Annotated[str, about(max_length=1000)]], about(max_length=200)]
ListName = Annotated[str, about("Such as to-do or shopping", max_length=MAX_LIST_NAME)]
_CUES = "todo shopping grocery groceries"


def removal_call(ids: list[int], *, removed: bool = True) -> Call:
    """The call that takes these items off their lists, or that puts them back."""
    return Call("set_items_removed", {"ids": ids, "removed": removed})


def _says_add(_: object, given: Any) -> str:
    return f"Add to the {proper_name(given.list_name) or TO_DO} list · {', '.join(given.items)}"


def _says_remove(_: object, given: Any) -> str:
    name = proper_name(given.list_name)
    if given.all:
        return f"Clear the {name or TO_DO} list"
    where = f"the {name} list" if name else "your lists"
    return f"Remove from {where} · {', '.join(given.items)}"


def _says_show(_: object, given: Any) -> str:
    name = proper_name(given.list_name)
    return f"Show the {name} list" if name else "Show your lists"


class ListTools:
    """Adds to, removes from and shows the user's lists."""

    def __init__(self, lists: Lists) -> None:
        self._lists = lists

    @tool(Traits("Add to a list", "list", changes=True, stores=REMINDER_DATA, cues=_CUES), _says_add)
    async def add_to_list(self, items: Items, list_name: ListName = TO_DO) -> Done:
        """Add items to the user's to-do list, shopping list or another list."""
        name = proper_name(list_name) or TO_DO
        texts = _distinct_texts(items)
        if not texts:
            raise InvalidInput("There is nothing to add.")
        added = await self._lists.add(name, texts)
        new_texts = [item.text for item in added]
        old_texts = [text for text in texts if text not in new_texts]
        sentences = []
        if new_texts:
            sentences.append(f"Added {listed(new_texts)} to your {name} list.")
        if old_texts:
            sentences.append(f"Already on it: {listed(old_texts)}.")
        undo = removal_call([item.item_id for item in added]) if added else None
        return Done(" ".join(sentences), undo=undo)

    @tool(Traits("Remove from a list", "list", changes=True, stores=REMINDER_DATA, cues=_CUES), _says_remove)
    async def remove_from_list(
        self,
        items: Items = [],  # noqa: B006  (copied for each call)
        list_name: ListName = "",
        all: Annotated[bool, about("Clear the whole list")] = False,
    ) -> Done:
        """Remove items from one of the user's lists, or clear it."""
        name = proper_name(list_name)
        if all:
            return await self._clear(name or TO_DO)
        if not items:
            raise InvalidInput("There is nothing to remove.")
        return await self._remove_named(items, name)

    @tool(Traits("Show a list", "list", outside_text=True, gives=REMINDER_DATA, cues=_CUES), _says_show)
    async def show_list(self, list_name: ListName = "") -> Done:
        """Show the user's to-do list, shopping list or another list; with no name, all of them."""
        wanted = proper_name(list_name)
        lists = await self._lists.by_name(wanted)
        if not lists:
            return Done(f"Your {wanted} list is empty." if wanted else "Your lists are empty.")
        paragraphs = []
        for name, items in lists.items():
            bullets = "\n".join(f"• {item.text}" for item in items)
            paragraphs.append(f"Your {name} list:\n{bullets}")
        return Done("\n\n".join(paragraphs))

    @tool(Traits("Tick an item off", "list", changes=True, stores=REMINDER_DATA, internal=True))
    async def set_items_removed(self, ids: list[int], removed: bool) -> Done:
        await self._lists.set_removed(ids, removed)
        return Done("Ticked off.", undo=removal_call(ids, removed=not removed))

    async def _clear(self, list_name: str) -> Done:
        items = await self._lists.items(list_name)
        if not items:
            raise Unavailable(f"There is nothing on your {list_name} list.")
        undo = await self._remove(items)
        return Done(f"Removed {count_text(len(items), 'item')} from your {list_name} list.", undo=undo)

    async def _remove_named(self, texts: list[str], list_name: str) -> Done:
        """Removes the item that each text names, from one list or from any. It never guesses."""
        from assistant.features.reminders.matching import items_named

        matches = items_named(texts, await self._lists.items(list_name))
        for candidates in matches.values():
            if len(candidates) > 1:
                choices = [f"“{item.text}” ({item.list_name})" for item in candidates[:CHOICES_SHOWN]]
                raise Unavailable(f"Which one? There are {listed(choices)}.")
        items = list(dict.fromkeys(chain.from_iterable(matches.values())))
        absent = [text for text, candidates in matches.items() if not candidates]
        where = f"your {list_name} list" if list_name else "any list"
        not_there = f"Not on {where}: {listed(absent)}."
        if not items:
            raise Unavailable(not_there)
        undo = await self._remove(items)
        list_names = list(dict.fromkeys(item.list_name for item in items))
        said = f"Removed {listed([item.text for item in items])} from your {listed(list_names)} list."
        return Done(f"{said} {not_there}" if absent else said, undo=undo)

    async def _remove(self, items: list[ListItem]) -> Call:
        """Takes the items off their lists, and returns the call that puts them back."""
        ids = [item.item_id for item in items]
        await self._lists.set_removed(ids, True)
        return removal_call(ids, removed=False)


def _distinct_texts(items: list[str]) -> list[str]:
    """The items with single spaces, without empty ones, and each only once whatever its case."""
    texts = {}
    for item in items:
        if text := " ".join(item.split()):
            texts[text.casefold()] = text
    return list(texts.values())
