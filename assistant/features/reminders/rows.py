"""Timers, reminders and open items as rows of the overlay."""

from datetime import timedelta
from typing import Any

from msgspec.structs import replace

from assistant.base.clock import duration_text, now
from assistant.base.text import capitalised
from assistant.core.launcher.rows import Copy, Keys, Row, RowAction, RowSource, Show, fit_by_time
from assistant.core.tools.step import Call
from assistant.features.reminders.list_tools import removal_call
from assistant.features.reminders.lists import Lists
from assistant.features.reminders.service import Reminders
from assistant.features.reminders.tables import ListItem, Reminder
from assistant.features.reminders.timers import running_first
from assistant.features.reminders.wording import item_text, state_of

MOST_TIMERS = 3  # in the empty box
NEXT_WITHIN = timedelta(hours=24)
MOST_LISTED = 1000  # of each kind, since each is matched at each key


def row_sources(reminders: Reminders, lists: Lists) -> tuple[RowSource, ...]:
    async def of_reminders() -> list[Row]:
        return [_reminder_row(each) for each in (await reminders.active())[:MOST_LISTED]]

    async def of_items() -> list[Row]:
        return [_item_row(item) for item in (await lists.items())[-MOST_LISTED:]]

    async def at_hand() -> list[Row]:
        active = await reminders.active()
        timers = [replace(_reminder_row(each), fit=2) for each in running_first(active)[:MOST_TIMERS]]
        soon = [each for each in active if not each.is_timer and _is_soon(each)][:1]
        return [
            *timers,
            *(
                replace(_reminder_row(each), fit=fit_by_time(each.rang_at or each.next_at or now()))
                for each in soon
            ),
        ]

    return (
        RowSource(listed=of_reminders, at_hand=at_hand, tool="list_reminders"),
        RowSource(listed=of_items, tool="show_list"),
    )


def _is_soon(reminder: Reminder) -> bool:
    return bool(reminder.rang_at or (reminder.next_at and reminder.next_at < now() + NEXT_WITHIN))


def _reminder_row(reminder: Reminder) -> Row:
    ids = [reminder.reminder_id]
    actions = [_OPEN]
    if reminder.rang_at:
        actions.append(RowAction("Done", Call("dismiss_reminder", {"ids": ids}), Keys.TICK, stays_open=True))
    if reminder.next_at or not reminder.rang_at:
        actions.append(
            RowAction("Cancel", Call("cancel_reminder", {"ids": ids}), Keys.DELETE, stays_open=True)
        )
    kind, icon = ("timer", "timer") if reminder.is_timer else ("reminder", "bell")
    title = reminder.text or duration_text(reminder.timer_seconds or 0)
    return Row(kind, str(ids[0]), title, icon, tuple(actions), state_of(reminder), capitalised(kind))


def _item_row(item: ListItem) -> Row:
    tick = Call("change_list_item", {"ids": [item.item_id], "done": True})
    actions = (
        _OPEN,
        RowAction("Tick off", tick, Keys.TICK, stays_open=True),
        RowAction("Remove", removal_call([item.item_id]), Keys.DELETE, stays_open=True),
        RowAction("Copy", Copy(item.text), Keys.COPY),
    )
    where = f"{capitalised(item.list_name)} list"
    return Row("list_item", str(item.item_id), item_text(item), "circle", actions, kind_label=where)


def _open_page(shell: Any) -> None:
    shell.open_page("reminders")


_OPEN = RowAction("Open", Show(_open_page))
