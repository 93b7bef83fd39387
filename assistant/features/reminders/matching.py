"""Finding the reminders or the list items that the user's words name."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from assistant.base import wordings
from assistant.base.clock import date_text
from assistant.base.text import listed
from assistant.core.language.stems import stem
from assistant.features.reminders.tables import ALARM, ListItem, Reminder
from assistant.features.reminders.wording import state_of, title_of

T = TypeVar("T")


def reminders_named(text: str, kind: str, reminders: Sequence[Reminder]) -> list[Reminder]:
    """The reminders of a kind that the words fit: by their title, or else by when they are due."""
    if kind == "timer":
        reminders = [reminder for reminder in reminders if reminder.is_timer]
    elif kind == "alarm":
        reminders = [reminder for reminder in reminders if not reminder.is_timer]
    if by_title := _closest(text, reminders, title_of):
        return by_title
    wanted = _stems_of(text)
    return [reminder for reminder in reminders if wanted <= _stems_of(_ways_to_name(reminder))]


def reminders_of_kind(kind: str, reminders: Sequence[Reminder]) -> list[Reminder]:
    """What "the timer", "the alarm" or "the reminder" may mean, with no other words."""
    if kind == "timer":
        return [reminder for reminder in reminders if reminder.is_timer]
    others = [reminder for reminder in reminders if not reminder.is_timer]
    if kind == "alarm":
        return [reminder for reminder in others if reminder.text == ALARM]
    return others


def items_named(texts: Sequence[str], items: Sequence[ListItem]) -> dict[str, list[ListItem]]:
    """For each of the texts, the items that it may mean."""
    joined = listed(texts)  # "salt and pepper" was split in two, but may be one item
    if whole := [item for item in items if item.text.casefold() == joined.casefold()]:
        return {joined: whole}
    return {text: _closest(text, items, lambda item: item.text) for text in texts}


def _closest(text: str, things: Sequence[T], text_of: Callable[[T], str]) -> list[T]:
    """The things that match most closely: exactly, by the same words, or by having all of the words."""
    if exact := [thing for thing in things if text_of(thing).casefold() == text.casefold()]:
        return exact
    wanted = _stems_of(text)
    if with_same_words := [thing for thing in things if _stems_of(text_of(thing)) == wanted]:
        return with_same_words
    return [thing for thing in things if wanted <= _stems_of(text_of(thing))]


def _stems_of(text: str) -> frozenset[str]:
    """The stems of all but the small words. A text with no others matches only itself."""
    words = set(re.findall(r"\w+", text.casefold())) - wordings.words("reminders", "small_words")
    if not words:
        return frozenset({text})
    return frozenset(stem(word) for word in words)


def _ways_to_name(reminder: Reminder) -> str:
    """Its title, with its length or its time written in each way that the user might say it."""
    if reminder.is_timer or not reminder.next_at:
        return title_of(reminder).replace(" min", " min minute").replace(" h", " h hour")
    local = reminder.next_at.astimezone()
    hour = local.hour % 12 or 12
    half = "pm" if local.hour >= 12 else "am"
    clock_times = f"{local:%H:%M} {hour} {hour}{half} {half} {local:%M}{half}"
    return f"{reminder.text} {state_of(reminder)} {date_text(local)} {clock_times}"
