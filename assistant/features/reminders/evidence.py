"""Reminders and the items of lists, as Search indexes and shows them."""

from collections.abc import Sequence
from datetime import datetime, time
from typing import TYPE_CHECKING

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.clock import clock_text, date_text, local_time
from assistant.core.evidence.source import EvidenceSource, Item
from assistant.features.reminders.data import REMINDER_DATA
from assistant.features.reminders.tables import ListItem, Reminder

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

CATEGORIES = frozenset({REMINDER_DATA})


def _load_reminders(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    reminders = db.scalars(select(Reminder).where(Reminder.reminder_id.in_(ids)))
    return {reminder.reminder_id: _reminder_item(reminder) for reminder in reminders}


def _reminder_item(reminder: Reminder) -> Item:
    due = local_time(reminder.rang_at or reminder.next_at or reminder.answered_for or reminder.created_at)
    label = f"Reminder for {date_text(due.date())} at {clock_text(due)}"
    return Item(
        reminder.text, due, CATEGORIES, label=f"{label}, {reminder.repeat}" if reminder.repeat else label
    )


def _load_items(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    items = db.scalars(select(ListItem).where(ListItem.item_id.in_(ids)))
    return {item.item_id: _list_item(item) for item in items}


def _list_item(item: ListItem) -> Item:
    label = f"{item.list_name.capitalize()} list"
    dated = item.completed_at or item.created_at
    if item.completed_at:
        label += f", done on {date_text(local_time(item.completed_at).date())}"
    elif item.due_on:
        label += f", due on {date_text(item.due_on)}"
        dated = datetime.combine(item.due_on, time())
    return Item(item.text, local_time(dated), CATEGORIES, label=label)


def _open(shell: "Shell", _id: int) -> None:
    shell.open_page("reminders")


SOURCES = (
    EvidenceSource("reminder", "Reminder", "bell", _load_reminders, _open, has_rows=False),
    EvidenceSource("list_item", "List item", "list", _load_items, _open, has_rows=False),
)
