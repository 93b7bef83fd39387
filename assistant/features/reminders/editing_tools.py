"""The tool that moves or rewords a reminder."""

from contextlib import suppress
from datetime import datetime
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any

from assistant.base.clock import duration_text, local_time, moment_text, now
from assistant.base.errors import InvalidInput
from assistant.base.text import capitalised
from assistant.core.tools.tool import UNLISTED, Ambiguous, Done, Traits, about, tool
from assistant.features.reminders.choosing import Ids, Kind, Wanted, Which, choose, subject_of
from assistant.features.reminders.data import REMINDER_DATA
from assistant.features.reminders.schedule import coming_times
from assistant.features.reminders.service import Reminders
from assistant.features.reminders.tables import Reminder
from assistant.features.reminders.tools import NewText, RepeatWords, Time
from assistant.features.reminders.wording import state_of

if TYPE_CHECKING:
    from assistant.features.reminders.moving import Move
    from assistant.features.reminders.naming import Named

LONGEST_SHIFT_SECONDS = 3660 * 86_400


def _says_change(_: object, given: Any) -> str:
    reminder = Wanted(given.which, given.kind, given.all, given.ids)
    changes = []
    if given.at:
        changes.append(f"move {reminder} to {given.said or _in_words(given.at)}")
    elif given.add_seconds:
        way = "later" if given.add_seconds > 0 else "earlier"
        changes.append(f"move {reminder} {duration_text(abs(given.add_seconds))} {way}")
    if given.repeat and not given.said:
        changes.append(f"repeat {reminder}: {given.repeat}")
    if given.text:
        changes.append(f"reword {reminder} as “{given.text}”")
    if not changes:
        raise InvalidInput("Say what to change: its text, its time or its repeat.")
    return capitalised(", and ".join(changes))


def _in_words(at: str) -> str:
    with suppress(ValueError):
        return moment_text(datetime.fromisoformat(at))
    return at


class EditingTools:
    """Changes a reminder in place, so that it keeps all that the request does not name."""

    def __init__(self, reminders: Reminders) -> None:
        self._reminders = reminders

    @tool(
        Traits(
            "Change a reminder or alarm",
            "pencil",
            changes=True,
            stores=REMINDER_DATA,
            cues="reminder alarm reschedule postpone",
        ),
        _says_change,
    )
    async def change_reminder(
        self,
        which: Which = "",
        text: NewText = "",
        at: Time = "",
        repeat: RepeatWords = "",
        add_seconds: Annotated[int, about(ge=-LONGEST_SHIFT_SECONDS, le=LONGEST_SHIFT_SECONDS), UNLISTED] = 0,
        said: Annotated[
            str, UNLISTED
        ] = "",  # the user's words for `at`, which may leave the day or hour as it is
        only_next: Annotated[bool | None, UNLISTED] = None,
        kind: Annotated[Kind, UNLISTED] = "any",
        all: Annotated[bool, UNLISTED] = False,
        ids: Ids = (),
    ) -> Done:
        """Move an existing reminder or alarm to another time, reword it, or change how it repeats."""
        from assistant.features.reminders.moving import Move

        reminders = [reminder for reminder in await self._reminders.active() if not reminder.is_timer]
        named = choose(Wanted(which, kind, all, ids), reminders)
        move = Move(said or at, add_seconds, repeat)
        once = _single_times(named, move, only_next)

        def change(reminder: Reminder) -> None:
            reminder.text = " ".join(text.split()) or reminder.text
            if reminder.reminder_id in once:
                move.apply_once(reminder, once[reminder.reminder_id])
            elif any(move):
                move.apply(reminder)

        changed, undo = await self._reminders.edit([found.reminder for found in named], change)
        lines = [_confirmation(reminder, once.get(reminder.reminder_id)) for reminder in changed]
        return Done("\n".join(lines), undo=undo, subject=subject_of(changed))


def _single_times(named: "list[Named]", move: "Move", only_next: bool | None) -> dict[int, datetime]:
    """The repeats of which one time alone is to move, each with that time."""
    if only_next is False or not any(move):
        return {}
    times = {}
    for reminder, on_the_day in named:
        if only_next is None and (fewer := move.drops_days_of(reminder)):
            question = f"“{reminder.text}” is {reminder.repeat}. Should it ring only {fewer}?"
            raise Ambiguous(question, [(f"Only {fewer}", {"only_next": False})])
        if move.repeat or not (reminder.goes_on_repeating and reminder.next_at):
            continue
        time = on_the_day[0] if on_the_day else _time_meant(reminder, reminder.next_at, move)
        if only_next or (on_the_day and _rings_on_other_days(reminder, time)):
            times[reminder.reminder_id] = time
        elif on_the_day or move.changes_the_day(reminder.next_at):
            options = [
                (f"Only the one that is now {moment_text(time)}", {"only_next": True}),
                ("Every time", {"only_next": False}),
            ]
            raise Ambiguous(f"“{reminder.text}” is {reminder.repeat}. Which should move?", options)
    return times


def _time_meant(reminder: Reminder, next_at: datetime, move: "Move") -> datetime:
    """In "change it to 8 on Tuesday", that is its own time on Tuesday, if it has one."""
    day = local_time(move.target(next_at)[0]).replace(hour=0, minute=0, second=0)
    on_that_day = next(coming_times(reminder, day, now()), next_at)
    return on_that_day if local_time(on_that_day).date() == day.date() else next_at


def _rings_on_other_days(reminder: Reminder, time: datetime) -> bool:
    """Then "Monday's alarm" is only that one. Of one that is every Monday, it may be all."""
    following = islice(coming_times(reminder, time, now()), 3)
    return any(local_time(other).weekday() != local_time(time).weekday() for other in following)


def _confirmation(reminder: Reminder, moved_once: datetime | None) -> str:
    if moved_once and reminder.snoozed_until:
        return f"“{reminder.text}” is {moment_text(reminder.snoozed_until)}, just this once."
    return f"Now “{reminder.text}”: {state_of(reminder)}."
