"""The tools for whole lists. Stored Undo calls name the internal ones and their arguments, so those stay."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Annotated, Any

from assistant.base.errors import InvalidInput, Unavailable
from assistant.base.text import count_text, listed
from assistant.core.tools.step import Call, Subject
from assistant.core.tools.tool import UNLISTED, Ambiguous, Arguments, Done, Traits, about, offered_with, tool
from assistant.features.reminders.choosing import Ids
from assistant.features.reminders.data import REMINDER_DATA
from assistant.features.reminders.item_tools import (
    CUES,
    Due,
    ItemText,
    ListName,
    day_of,
    find_items,
    subject_of,
    tick,
)
from assistant.features.reminders.list_names import SHOPPING, TO_DO, proper_name
from assistant.features.reminders.lists import Lists
from assistant.features.reminders.tables import ListItem
from assistant.features.reminders.wording import due_text, item_text

MOST_COMPLETED_SHOWN = 30
MISSPELT = 0.85  # how like a list's name another must be, to be taken for a slip
Items = Annotated[list[ItemText], about(max_length=200)]


def removal_call(ids: Sequence[int], list_ids: Sequence[int] = (), *, removed: bool = True) -> Call:
    """The call that takes these items and these lists away, or that puts them back."""
    return Call("set_items_removed", {"ids": list(ids), "removed": removed, "list_ids": list(list_ids)})


def _says_add(_: object, given: Any) -> str:
    due = f" · {due_text(day_of(given.due))}" if given.due else ""
    return f"Add to the {proper_name(given.list_name) or TO_DO} list · {', '.join(given.items)}{due}"


def _says_remove(_: object, given: Any) -> str:
    name = proper_name(given.list_name)
    where = f"the {name} list" if name else "your lists"
    if given.completed:
        return f"Clear the completed items from {where}"
    if given.all and not given.done:
        return f"{'Delete' if given.delete_list else 'Clear'} the {name or TO_DO} list"
    what = "everything" if given.all else ", ".join(given.items) or "that"
    return f"Tick off on {where} · {what}" if given.done else f"Remove from {where} · {what}"


def _says_show(_: object, given: Any) -> str:
    name = proper_name(given.list_name)
    where = f"the {name} list" if name else "your lists"
    return f"Show what is completed on {where}" if given.completed else f"Show {where}"


def _says_make(_: object, given: Any) -> str:
    return f"Make the {proper_name(given.list_name)} list"


class ListTools:
    """Makes, adds to, removes from and shows the user's lists."""

    def __init__(self, lists: Lists) -> None:
        self._lists = lists

    @tool(
        Traits(
            "Add to a list",
            "list",
            changes=True,
            stores=REMINDER_DATA,
            cues=CUES,
            in_english=("list_name",),
            leads_to=("remove_from_list",),
        ),
        _says_add,
    )
    async def add_to_list(
        self,
        items: Items,
        list_name: ListName = TO_DO,
        due: Due = "",
        is_new_list: Annotated[bool, UNLISTED] = False,
    ) -> Done:
        """Add items to the user's to-do list, shopping list or another list."""
        name = proper_name(list_name) or TO_DO
        texts = _distinct_texts(items)
        if not texts:
            raise InvalidInput("There is nothing to add.")
        if not is_new_list:
            await self._ask_if_misspelt(name)
        added = await self._lists.add(name, texts, day_of(due) if due else None)
        new_texts = [item.text for item in added]
        old_texts = [text for text in texts if text not in new_texts]
        sentences = []
        if added:
            sentences.append(f"Added {listed(list(map(item_text, added)))} to your {name} list.")
        if old_texts:
            sentences.append(f"Already on it: {listed(old_texts)}.")
        undo = removal_call([item.item_id for item in added]) if added else None
        return Done(" ".join(sentences), undo=undo, subject=subject_of(added))

    @tool(
        Traits(
            "Remove from a list",
            "list",
            changes=True,
            stores=REMINDER_DATA,
            cues=CUES,
            in_english=("list_name",),
        ),
        _says_remove,
    )
    async def remove_from_list(
        self,
        items: Items = [],  # noqa: B006  (copied for each call)
        list_name: ListName = "",
        all: Annotated[bool, about("Clear the whole list"), offered_with("everything")] = False,
        done: Annotated[bool, about("Tick them off as completed")] = False,
        completed: Annotated[bool, UNLISTED] = False,  # clears the items that were ticked off
        delete_list: Annotated[bool, UNLISTED] = False,
        ids: Ids = (),
    ) -> Done:
        """Remove items from one of the user's lists, tick them off, or clear it."""
        name = proper_name(list_name)
        if delete_list:
            return await self._delete(name or TO_DO)
        if all or completed:
            return await self._clear(name if completed else name or TO_DO, done=done, completed=completed)
        if not (items or ids):
            raise InvalidInput("There is nothing to remove.")
        candidates = await self._lists.items(name)
        if ids and not done:
            candidates += await self._lists.items(name, completed=True)
        found, not_there = find_items(items, name, ids, candidates)
        undo = await self._take_off(found, done=done)
        texts = listed([item.text for item in found])
        names = listed(list(dict.fromkeys(item.list_name for item in found)))
        said = (
            f"Ticked off {texts} on your {names} list."
            if done
            else f"Removed {texts} from your {names} list."
        )
        return Done(f"{said} {not_there}".strip(), undo=undo, subject=subject_of(found if done else ()))

    @tool(
        Traits(
            "Show a list",
            "list",
            outside_text=True,
            gives=REMINDER_DATA,
            cues=CUES,
            in_english=("list_name",),
            leads_to=("add_to_list", "remove_from_list"),
        ),
        _says_show,
    )
    async def show_list(
        self,
        list_name: ListName = "",
        completed: Annotated[
            bool, about("Show the items that were ticked off"), offered_with("completed")
        ] = False,
    ) -> Done:
        """Show the user's to-do list, shopping list or another list; with no name, all of them."""
        wanted = proper_name(list_name)
        lists = await self._lists.by_name()
        shown = {
            name: contents.completed[:MOST_COMPLETED_SHOWN] if completed else contents.open
            for name, contents in lists.items()
            if wanted in ("", name)
        }
        paragraphs = [_paragraph(name, items, completed) for name, items in shown.items() if items]
        if not paragraphs:
            paragraphs.append(_nothing_on(wanted, list(lists), completed))
        elif not completed and (empty := [name for name, items in shown.items() if not items]):
            paragraphs.append(f"Empty: {listed(empty)}.")
        items = [item for items in shown.values() for item in items]
        return Done("\n\n".join(paragraphs), subject=subject_of(items))

    @tool(Traits("Make a list", "list", changes=True, stores=REMINDER_DATA, internal=True), _says_make)
    async def make_list(self, list_name: ListName) -> Done:
        name = proper_name(list_name)
        if not name:
            raise InvalidInput("A list needs a name.")
        if name in await self._lists.by_name():
            return Done(f"You have a {name} list already.", subject=Subject("item"))
        list_id = await self._lists.make(name)
        return Done(f"Made your {name} list.", undo=removal_call((), [list_id]), subject=Subject("item"))

    @tool(Traits("Remove an item", "list", changes=True, stores=REMINDER_DATA, internal=True))
    async def set_items_removed(self, ids: list[int], removed: bool, list_ids: Ids = ()) -> Done:
        await self._lists.set_removed(ids, list_ids, removed)
        return Done("Removed.", undo=removal_call(ids, list_ids, removed=not removed))

    async def _ask_if_misspelt(self, name: str) -> None:
        if name in (TO_DO, SHOPPING):
            return
        names = [TO_DO, SHOPPING, *await self._lists.by_name()]
        if name not in names and (alike := get_close_matches(name, names, 1, MISSPELT)):
            options: list[tuple[str, Arguments]] = [
                (f"Your {alike[0]} list", {"list_name": alike[0]}),
                (f"A new list, {name}", {"is_new_list": True}),
            ]
            raise Ambiguous(f"You have no {name} list. Which do you mean?", options)

    async def _clear(self, list_name: str, *, done: bool, completed: bool) -> Done:
        items = await self._lists.items(list_name, completed=completed)
        where = f"your {list_name} list" if list_name else "your lists"
        if not items:
            raise Unavailable(
                f"Nothing is completed on {where}." if completed else f"There is nothing on {where}."
            )
        undo = await self._take_off(items, done=done)
        count = count_text(len(items), "completed item" if completed else "item")
        return Done(
            f"Ticked off {count} on {where}." if done else f"Removed {count} from {where}.", undo=undo
        )

    async def _delete(self, list_name: str) -> Done:
        contents = (await self._lists.by_name()).get(list_name)
        if contents is None:
            raise Unavailable(f"You have no {list_name} list.")
        ids = [item.item_id for item in (*contents.open, *contents.completed)]
        list_ids = await self._lists.ids_of(list_name)
        await self._lists.set_removed(ids, list_ids, True)
        said = f"Deleted your {list_name} list, with {count_text(len(ids), 'item')}."
        return Done(said, undo=removal_call(ids, list_ids, removed=False))

    async def _take_off(self, items: list[ListItem], *, done: bool) -> Call:
        """Ticks the items off or removes them, and returns the call that puts them back."""
        if done:
            _, undo = await self._lists.edit(items, tick)
            return undo
        ids = [item.item_id for item in items]
        await self._lists.set_removed(ids, (), True)
        return removal_call(ids, removed=False)


def _paragraph(name: str, items: list[ListItem], completed: bool) -> str:
    if completed:
        return "\n".join([f"Completed on your {name} list:", *(f"• {item.text}" for item in items)])
    return "\n".join([f"Your {name} list:", *(f"• {item_text(item)}" for item in items)])


def _nothing_on(wanted: str, names: list[str], completed: bool) -> str:
    where = f"your {wanted} list" if wanted else "your lists"
    if completed:
        return f"Nothing is completed on {where}."
    if not wanted:
        return f"Your lists are empty: {listed(names)}." if names else "Your lists are empty."
    if wanted in (*names, TO_DO, SHOPPING):
        return f"Your {wanted} list is empty."
    return f"You have no {wanted} list." + (f" You have: {listed(names)}." if names else "")


def _distinct_texts(items: list[str]) -> list[str]:
    """The items with single spaces, without empty ones, and each only once whatever its case."""
    texts = {}
    for item in items:
        if text := " ".join(item.split()):
            texts[text.casefold()] = text
    return list(texts.values())
