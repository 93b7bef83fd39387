"""The tool that changes one item of a list, and how the tools for lists find an item."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from itertools import chain
from typing import Annotated, Any

from assistant.base import wordings
from assistant.base.clock import now
from assistant.base.errors import InvalidInput, Unavailable
from assistant.base.text import capitalised, listed, one_line
from assistant.core.tools.step import Subject
from assistant.core.tools.tool import Ambiguous, Done, Traits, about, offered_with, tool
from assistant.features.reminders.choosing import MOST_OFFERED, Ids
from assistant.features.reminders.data import REMINDER_DATA
from assistant.features.reminders.list_names import MAX_LIST_NAME, TO_DO, proper_name
from assistant.features.reminders.lists import Lists
from assistant.features.reminders.tables import ListItem
from assistant.features.reminders.wording import due_text, item_text

CUES = "todo task shopping grocery groceries"
ItemText = Annotated[str, about(max_length=1000)]
ListName = Annotated[str, about("to-do, shopping, or the name of another list", max_length=MAX_LIST_NAME)]
Due = Annotated[
    str, about("The day that the user said, in English words", max_length=200), offered_with("a_day")
]


def _says_change(_: object, given: Any) -> str:
    item = f"“{given.item}”" if given.item else "that item"
    changes = []
    if given.text:
        changes.append(f"reword {item} as “{given.text}”")
    if given.due:
        changes.append(
            f"take the day off {item}"
            if _is_none(given.due)
            else f"make {item} {due_text(day_of(given.due))}"
        )
    if given.move_to:
        changes.append(f"move {item} to the {proper_name(given.move_to)} list")
    if given.done is not None:
        changes.append(f"tick off {item}" if given.done else f"reopen {item}")
    if not changes:
        raise InvalidInput("Say what to change: its text, its day, its list, or whether it is done.")
    return capitalised(", and ".join(changes))


class ItemTools:
    """Changes an item in place."""

    def __init__(self, lists: Lists) -> None:
        self._lists = lists

    @tool(Traits("Change an item", "pencil", changes=True, stores=REMINDER_DATA, cues=CUES), _says_change)
    async def change_list_item(
        self,
        item: Annotated[str, about("Words from it", max_length=1000)] = "",
        list_name: ListName = "",
        text: Annotated[ItemText, offered_with("a_name")] = "",
        done: bool | None = None,
        due: Due = "",
        move_to: Annotated[ListName, offered_with("a_move")] = "",
        ids: Ids = (),
    ) -> Done:
        """Reword an item of a list, give it a day, move it to another list, tick it off or reopen it."""

        def change(row: ListItem) -> None:
            row.text = " ".join(text.split()) or row.text
            row.list_name = proper_name(move_to) or row.list_name
            if due:
                row.due_on = None if _is_none(due) else day_of(due)
            if done is not None:
                row.completed_at = now() if done else None

        name = proper_name(list_name)
        candidates = await self._lists.items(name, completed=done is False)
        if ids:
            candidates += await self._lists.items(name, completed=done is not False)
        found, _ = find_items([item] if item else [], name, ids, candidates)
        if text and len(found) > 1:
            raise Ambiguous(
                "Which one?", [(each.text, {"ids": [each.item_id]}) for each in found[:MOST_OFFERED]]
            )
        changed, undo = await self._lists.edit(found, change)
        return Done("\n".join(map(_confirmation, changed)), undo=undo, subject=subject_of(changed))

    @tool(Traits("Bring an item back", "list", changes=True, stores=REMINDER_DATA, internal=True))
    async def restore_items(self, ids: list[int], version: int) -> Done:
        await self._lists.restore(ids, version)
        return Done("It is as it was.")


def tick(item: ListItem) -> None:
    item.completed_at = now()


def subject_of(items: Sequence[ListItem]) -> Subject:
    return Subject("item", tuple(item.item_id for item in items))


def day_of(words: str) -> date:
    """The one day that the words name, in ISO 8601 or in English."""
    from assistant.core.language.times.given import whens_of

    with suppress(ValueError):
        return date.fromisoformat(words)
    days = [when.days for when in whens_of(words, now().astimezone()) if not when.repeat]
    if not days or len(days[0]) != 1:
        raise InvalidInput(f"“{one_line(words, 60)}” is not one day. Give one such as “Friday”.")
    return days[0][0]


def find_items(
    texts: Sequence[str], list_name: str, ids: Sequence[int], items: Sequence[ListItem]
) -> tuple[list[ListItem], str]:
    """The item that each text names, or those with the ids, and a sentence on any that is not there."""
    from assistant.features.reminders.matching import items_named, sharing_words

    if ids:
        found = [item for item in items if item.item_id in ids]
        if not found:
            raise Unavailable("That is no longer on the list.")
        return found, ""
    matches = items_named(texts, items)
    _ask_among_several(list(matches.values()))
    _ask_if_only_a_part(matches)
    found = list(dict.fromkeys(chain.from_iterable(matches.values())))
    absent = [text for text, candidates in matches.items() if not candidates]
    where = f"your {list_name} list" if list_name else "any list"
    not_there = f"Not on {where}: {listed(absent)}." if absent else ""
    if not found and len(texts) == 1 and (alike := sharing_words(texts[0], items)[:MOST_OFFERED]):
        options = [(f"{item.text} ({item.list_name})", {"ids": [item.item_id]}) for item in alike]
        raise Ambiguous(f"{not_there} Do you mean this?", options)
    if not found:
        raise Unavailable(not_there or "Say which item.")
    return found, not_there


def _ask_among_several(matches: list[list[ListItem]]) -> None:
    unsettled = [candidates for candidates in matches if len(candidates) > 1]
    if not unsettled:
        return
    if len(unsettled) > 1:
        raise Unavailable("Several of those fit more than one item. Name them one at a time.")
    settled = [candidates[0].item_id for candidates in matches if len(candidates) == 1]
    options = [
        (f"{item.text} ({item.list_name})", {"ids": [*settled, item.item_id]})
        for item in unsettled[0][:MOST_OFFERED]
    ]
    raise Ambiguous("Which one?", options)


def _ask_if_only_a_part(matches: dict[str, list[ListItem]]) -> None:
    """A word or two may name a task, but "butter" is not "peanut butter"."""
    from assistant.features.reminders.matching import has_same_words

    found = [(text, item) for text, items in matches.items() for item in items]
    if any(item.list_name != TO_DO and not has_same_words(text, item.text) for text, item in found):
        items = [item for _, item in found]
        label = listed([f"{item.text} ({item.list_name})" for item in items])
        raise Ambiguous("Do you mean this?", [(label, {"ids": [item.item_id for item in items]})])


def _is_none(words: str) -> bool:
    return words.strip().lower() in wordings.words("reminders", "no_repeat")


def _confirmation(item: ListItem) -> str:
    if item.completed_at:
        return f"Ticked off {item.text} on your {item.list_name} list."
    return f"Now on your {item.list_name} list: {item_text(item)}."
