"""The tools for reminders. Stored Undo calls name the internal ones and their arguments, so those stay."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any

from assistant.base.clock import day_text, moment_text, now
from assistant.base.text import count_text, one_line
from assistant.core.tools.step import Call, Subject
from assistant.core.tools.tool import Done, Traits, about, offered_with, tool
from assistant.features.reminders.choosing import All, Ids, Kind, OfKind, Wanted, Which, choose, subject_of
from assistant.features.reminders.data import REMINDER_DATA
from assistant.features.reminders.lists import Lists
from assistant.features.reminders.schedule import Schedule, answer
from assistant.features.reminders.service import Reminders
from assistant.features.reminders.tables import ALARM, Reminder
from assistant.features.reminders.wording import line_of, state_of, title_of

if TYPE_CHECKING:
    from assistant.features.reminders.naming import Named

ReminderText = Annotated[str, about(max_length=1000)]
NewText = Annotated[ReminderText, offered_with("a_name")]
Time = Annotated[str, about("The day and the hour that the user said, in English words", max_length=200)]
RepeatWords = Annotated[
    str,
    about("How it repeats, in English words that begin with: every", max_length=200),
    offered_with("a_repeat"),
]


def cancel_call(ids: list[int], *, canceled: bool = True) -> Call:
    """The call that cancels these reminders, or that brings them back."""
    return Call("set_reminders_canceled", {"ids": ids, "canceled": canceled})


def _says_reminder(_: object, given: Any) -> str:
    from assistant.features.reminders.planning import plan_reminder

    reminder = plan_reminder(given.text, given.at, given.repeat)
    what = ALARM if reminder.text == ALARM else f"Reminder · {reminder.text}"
    return f"{what} · {state_of(reminder)}"


def _says_list(_: object, given: Any) -> str:
    what = "Show reminders and timers" if given.kind == "any" else f"Show {given.kind}s"
    return f"{what} · {given.which}" if given.which else what


def _says_cancel(_: object, given: Any) -> str:
    wanted = Wanted(given.text, given.kind, given.all, given.ids)
    return f"Cancel {wanted}, only for that time" if given.only_next else f"Cancel {wanted}"


class ReminderTools:
    """Sets, lists and cancels reminders. The internal tools serve buttons and Undo."""

    def __init__(self, reminders: Reminders, lists: Lists) -> None:
        self._reminders = reminders
        self._lists = lists

    @tool(
        Traits(
            "Add a reminder or alarm",
            "bell",
            changes=True,
            stores=REMINDER_DATA,
            needs_tray_app=True,
            cues="remind reminder alarm wake",
            leads_to=("change_reminder", "cancel_reminder"),
        ),
        _says_reminder,
    )
    async def add_reminder(self, text: ReminderText, at: Time, repeat: RepeatWords = "") -> Done:
        """Set a new reminder or alarm, for a date and time."""
        from assistant.features.reminders.planning import plan_reminder

        reminder = plan_reminder(text, at, repeat)
        await self._reminders.add(reminder)
        undo = cancel_call([reminder.reminder_id])
        return Done(_confirmation(reminder), undo=undo, subject=subject_of([reminder]))

    @tool(
        Traits(
            "Show reminders and timers",
            "bell",
            outside_text=True,
            gives=REMINDER_DATA,
            leads_to=("change_reminder", "cancel_reminder"),
            cues="reminder alarm timer",
        ),
        _says_list,
    )
    async def list_reminders(
        self,
        which: Annotated[str, about("A day, or words from it", max_length=1000)] = "",
        kind: OfKind = "any",
    ) -> Done:
        """List the user's reminders, alarms and running timers, with the time that is left."""
        from assistant.features.reminders.naming import items_due

        listed = await self._listed(which, kind)
        items = items_due(which, await self._lists.items()) if which and kind == "any" else []
        lines = [f"• {item.text}: due {day_text(item.due_on)}" for item in items if item.due_on]
        if lines and listed.subject is None:
            return Done("\n".join(lines), subject=Subject("item", tuple(item.item_id for item in items)))
        return replace(listed, text="\n".join([listed.text, *lines]))

    async def _listed(self, which: str, kind: Kind) -> Done:
        from assistant.features.reminders.naming import Named, reminders_named

        reminders = await self._reminders.active()
        if kind != "any":
            reminders = [reminder for reminder in reminders if reminder.is_timer == (kind == "timer")]
        what = "reminders or timers" if kind == "any" else f"{kind}s"
        if not reminders:
            return Done(f"You have no {what}.")
        named = reminders_named(which, reminders) if which else [Named(each) for each in reminders]
        if not named:
            others = count_text(len(reminders), "other")
            return Done(f"You have no {what} for “{one_line(which, 60)}”, but {others}.")
        if all(found.times for found in named):
            named.sort(key=lambda found: found.times)
        lines = "\n".join(f"• {_line_on_its_day(found)}" for found in named)
        return Done(lines, subject=subject_of([found.reminder for found in named]))

    @tool(
        Traits(
            "Cancel a reminder or timer",
            "bell",
            changes=True,
            stores=REMINDER_DATA,
            cues="reminder alarm timer",
        ),
        _says_cancel,
    )
    async def cancel_reminder(
        self,
        text: Which = "",
        kind: OfKind = "any",
        all: All = False,
        only_next: Annotated[
            bool, about("Skip one time of a repeating reminder"), offered_with("one_time")
        ] = False,
        ids: Ids = (),
    ) -> Done:
        """Cancel a reminder, alarm or timer."""
        wanted = Wanted(text, kind, all, ids)
        named = choose(wanted, await self._reminders.active(), lambda reminder: reminder.rang_at)
        skips = {
            found.reminder.reminder_id: found.times or _next_time(found.reminder)
            for found in named
            if only_next and found.reminder.goes_on_repeating
        }

        def cancel(reminder: Reminder) -> None:
            if reminder.reminder_id in skips:
                _skip(reminder, skips[reminder.reminder_id])
            else:
                reminder.canceled_at = now()

        changed, undo = await self._reminders.edit([found.reminder for found in named], cancel)
        skipped = [reminder for reminder in changed if not reminder.canceled_at]
        sentences = [_skip_text(reminder, skips[reminder.reminder_id]) for reminder in skipped]
        if canceled := [reminder for reminder in changed if reminder.canceled_at]:
            sentences.insert(0, _cancel_text(canceled, wanted.noun))
        return Done("\n".join(sentences), undo=undo, subject=subject_of(skipped) if skipped else None)

    @tool(Traits("Cancel a reminder", "bell", changes=True, stores=REMINDER_DATA, internal=True))
    async def set_reminders_canceled(self, ids: list[int], canceled: bool) -> Done:
        await self._reminders.set_canceled(ids, canceled)
        return Done("Cancelled.", undo=cancel_call(ids, canceled=not canceled))

    @tool(Traits("Bring a reminder back", "bell", changes=True, stores=REMINDER_DATA, internal=True))
    async def restore_reminders(self, ids: list[int], version: int) -> Done:
        await self._reminders.restore(ids, version)
        return Done("It is as it was.")


def _next_time(reminder: Reminder) -> tuple[datetime, ...]:
    return (reminder.next_at,) if reminder.next_at else ()


def _skip(reminder: Reminder, times: Sequence[datetime]) -> None:
    moment = now()
    of_its_rule = [time for time in times if time > moment and time != reminder.snoozed_until]
    if reminder.rang_at in times:
        answer(reminder, moment)
    if reminder.snoozed_until in times:
        reminder.snoozed_until = None
    if reminder.goes_on_repeating:
        Schedule(reminder, moment).skip(of_its_rule)


def _skip_text(reminder: Reminder, times: Sequence[datetime]) -> str:
    which = moment_text(times[0]) if len(times) == 1 else f"{len(times)} times"
    following = (
        f"It is next due {moment_text(reminder.next_at)}." if reminder.next_at else "That was its last."
    )
    return f"Skipped “{reminder.text}” {which}. {following}"


def _cancel_text(canceled: Sequence[Reminder], noun: str) -> str:
    if len(canceled) > 1:
        return f"Cancelled {count_text(len(canceled), noun)}."
    (reminder,) = canceled
    repeat = f", which was {reminder.repeat}" if reminder.repeat else ""
    return f"Cancelled “{title_of(reminder)}”{repeat}."


def _line_on_its_day(found: "Named") -> str:
    reminder = found.reminder
    if not found.times or not reminder.repeat or found.times[0] == reminder.rang_at:
        return line_of(reminder)
    return f"{reminder.text}: {moment_text(found.times[0])}, {reminder.repeat}"


def _confirmation(reminder: Reminder) -> str:
    when = state_of(reminder)
    if reminder.text == ALARM:
        return f"Alarm set for {when}."
    if not when.startswith(("today", "tomorrow")):
        when = f"on {when}"
    return f"I will remind you of “{reminder.text}” {when}."
