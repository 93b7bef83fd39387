"""The tools for timers and reminders. Stored Undo calls name them and their arguments, so those stay."""

from datetime import datetime, timedelta
from typing import Annotated, Any, Literal

from assistant.base.clock import clock_text, duration_text, moment_text, now
from assistant.base.errors import Unavailable
from assistant.base.text import count_text, one_line
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Traits, about, tool
from assistant.features.reminders.data import REMINDER_DATA
from assistant.features.reminders.schedule import Schedule
from assistant.features.reminders.service import LAST_TO_RING, SNOOZE_SECONDS, Reminders
from assistant.features.reminders.tables import ALARM, Reminder
from assistant.features.reminders.wording import state_of, title_of

MAX_TIMER_SECONDS = 7 * 86_400
DAY_TOLD_FROM = timedelta(hours=12)  # of a timer's end; for a shorter one the time of day is enough
CHOICES_SHOWN = 10
Seconds = Annotated[int, about(ge=1, le=MAX_TIMER_SECONDS)]
ReminderText = Annotated[str, about(max_length=1000)]


def cancel_call(ids: list[int], *, canceled: bool = True) -> Call:
    """The call that cancels these reminders, or that brings them back."""
    return Call("set_reminders_canceled", {"ids": ids, "canceled": canceled})


def _says_timer(_: object, given: Any) -> str:
    length = duration_text(given.seconds)
    return f"Timer · {given.label} · {length}" if given.label else f"Timer · {length}"


def _says_reminder(_: object, given: Any) -> str:
    from assistant.features.reminders.planning import plan_reminder

    reminder = plan_reminder(given.text, given.at, given.repeat)
    what = ALARM if reminder.text == ALARM else f"Reminder · {reminder.text}"
    return f"{what} · {state_of(reminder)}"


def _says_cancel(_: object, given: Any) -> str:
    noun = _noun_for(given.kind)
    which = f"all {noun}s" if given.all else f"the {noun}"
    return f"Cancel {which} “{given.text}”" if given.text else f"Cancel {which}"


def _says_snooze(_: object, given: Any) -> str:
    return f"Snooze · {duration_text(given.seconds)}"


class ReminderTools:
    """Sets, lists and cancels timers and reminders. The internal tools serve buttons and Undo."""

    def __init__(self, reminders: Reminders) -> None:
        self._reminders = reminders

    @tool(
        Traits(
            "Start a timer",
            "timer",
            changes=True,
            stores=REMINDER_DATA,
            needs_tray_app=True,
            cues="timer countdown",
        ),
        _says_timer,
    )
    async def start_timer(self, seconds: Seconds, label: ReminderText = "") -> Done:
        """Start a countdown timer."""
        length = timedelta(seconds=seconds)
        due = now() + length
        timer = Reminder(text=" ".join(label.split()), timer_seconds=seconds, due_at=due)
        await self._reminders.add(timer)
        ends = f"at {clock_text(due.astimezone())}" if length < DAY_TOLD_FROM else moment_text(due)
        said = f"Timer set for {duration_text(seconds)}. It ends {ends}."
        return Done(said, undo=cancel_call([timer.reminder_id]))

    @tool(
        Traits(
            "Add a reminder or alarm",
            "bell",
            changes=True,
            stores=REMINDER_DATA,
            needs_tray_app=True,
            needs_clock=True,
            cues="remind reminder alarm wake",
        ),
        _says_reminder,
    )
    async def add_reminder(
        self,
        text: ReminderText,
        at: Annotated[str, about("Local time in ISO 8601, such as 2030-01-31T15:00", max_length=40)],
        repeat: Annotated[
            str, about("Such as: every day, every weekday, every 2 weeks", max_length=200)
        ] = "",
    ) -> Done:
        """Remind the user of something at a date and time, or set an alarm."""
        from assistant.features.reminders.planning import plan_reminder

        reminder = plan_reminder(text, at, repeat)
        await self._reminders.add(reminder)
        return Done(_confirmation(reminder), undo=cancel_call([reminder.reminder_id]))

    @tool(
        Traits(
            "Show reminders and timers",
            "bell",
            outside_text=True,
            gives=REMINDER_DATA,
            cues="reminder alarm timer",
        )
    )
    async def list_reminders(self) -> Done:
        """List the user's reminders, alarms and running timers."""
        reminders = await self._reminders.active()
        return Done(_bulleted(reminders) or "You have no reminders or timers.")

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
        text: Annotated[str, about("Words from it", max_length=1000)] = "",
        kind: Literal["any", "timer", "alarm"] = "any",
        all: bool = False,
        only_next: Annotated[bool, about("Skip one time of a repeating reminder")] = False,
    ) -> Done:
        """Cancel a reminder, alarm or timer."""
        chosen = _choose(await self._reminders.active(), text, kind, wants_all=all)
        first = chosen[0]
        if len(chosen) > 1:
            what = count_text(len(chosen), _noun_for(kind))
        elif not first.repeat:
            what = f"“{title_of(first)}”"
        elif only_next and first.due_at:
            return await self._skip_once(first, first.due_at)
        else:
            what = f"“{title_of(first)}”, which was {first.repeat}"
        ids = [reminder.reminder_id for reminder in chosen]
        await self._reminders.set_canceled(ids, True)
        return Done(f"Cancelled {what}.", undo=cancel_call(ids, canceled=False))

    @tool(Traits("Cancel a reminder", "bell", changes=True, stores=REMINDER_DATA, internal=True))
    async def set_reminders_canceled(self, ids: list[int], canceled: bool) -> Done:
        await self._reminders.set_canceled(ids, canceled)
        return Done("Cancelled.", undo=cancel_call(ids, canceled=not canceled))

    @tool(Traits("Move a reminder", "bell", changes=True, stores=REMINDER_DATA, internal=True))
    async def set_next_time(self, id: int, due_at: datetime) -> Done:
        return Done("Moved.", undo=await self._move(id, due_at))

    @tool(Traits("Mark as done", "check", changes=True, stores=REMINDER_DATA, internal=True))
    async def finish_reminder(self, id: int = LAST_TO_RING) -> Done:
        return Done("Done.", undo=await self._silence(id, None))

    @tool(Traits("Snooze", "bell", changes=True, stores=REMINDER_DATA, internal=True), _says_snooze)
    async def snooze_reminder(self, id: int = LAST_TO_RING, seconds: Seconds = SNOOZE_SECONDS) -> Done:
        until = now() + timedelta(seconds=seconds)
        return Done(f"Snoozed until {moment_text(until)}.", undo=await self._silence(id, until))

    @tool(Traits("Bring a reminder back", "bell", changes=True, stores=REMINDER_DATA, internal=True))
    async def ring_again(self, id: int, rang_at: datetime) -> Done:
        await self._reminders.ring_again(id, rang_at)
        return Done("It is back.")

    async def _skip_once(self, reminder: Reminder, due_at: datetime) -> Done:
        following = Schedule(reminder, now()).next_after(due_at)
        undo = await self._move(reminder.reminder_id, following)
        said = f"Skipped “{reminder.text}” {moment_text(due_at)}. It is next due {moment_text(following)}."
        return Done(said, undo=undo)

    async def _move(self, reminder_id: int, due_at: datetime) -> Call | None:
        """Moves a repeat's next time, and returns the call that moves it back."""
        was_due_at = await self._reminders.skip_until(reminder_id, due_at)
        if was_due_at is None:
            return None
        return Call("set_next_time", {"id": reminder_id, "due_at": was_due_at.isoformat()})

    async def _silence(self, reminder_id: int, snoozed_until: datetime | None) -> Call:
        """Ends a reminder's ringing, and returns the call that makes it ring again."""
        silenced_id, rang_at = await self._reminders.silence(reminder_id, snoozed_until)
        return Call("ring_again", {"id": silenced_id, "rang_at": rang_at.isoformat()})


def _choose(reminders: list[Reminder], text: str, kind: str, *, wants_all: bool) -> list[Reminder]:
    """The reminders that the user means to cancel. It raises rather than guess among several."""
    from assistant.features.reminders.matching import reminders_named, reminders_of_kind

    if text:
        chosen = reminders_named(text, kind, reminders)
        if not chosen:
            raise Unavailable(f"No {_noun_for(kind)} matches “{one_line(text, 60)}”.")
    else:
        chosen = reminders_of_kind(kind, reminders)
        if not chosen:
            raise Unavailable(f"You have no {_noun_for(kind)} to cancel.")
        ringing = [reminder for reminder in chosen if reminder.rang_at]
        if ringing and not wants_all:
            chosen = ringing
    if len(chosen) > 1 and not wants_all:
        choices = _bulleted(chosen[:CHOICES_SHOWN])
        raise Unavailable(f"There are {len(chosen)}. Name one, or cancel all.\n{choices}")
    return chosen


def _noun_for(kind: str) -> str:
    return "reminder" if kind == "any" else kind


def _bulleted(reminders: list[Reminder]) -> str:
    return "\n".join(f"• {title_of(reminder)}: {state_of(reminder)}" for reminder in reminders)


def _confirmation(reminder: Reminder) -> str:
    when = state_of(reminder)
    if reminder.text == ALARM:
        return f"Alarm set for {when}."
    if not when.startswith(("today", "tomorrow")):
        when = f"on {when}"
    return f"I will remind you of “{reminder.text}” {when}."
