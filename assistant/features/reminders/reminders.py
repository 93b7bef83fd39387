"""The tools for timers and reminders."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Literal

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from assistant.base.clock import (
    as_on_the_clock,
    clock_text,
    date_text,
    duration_text,
    instant_of,
    moment_text,
    now,
)
from assistant.base.errors import InvalidInput, Unavailable
from assistant.base.events import Events
from assistant.base.text import count_text, one_line
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Traits, about, tool
from assistant.features.reminders.data import REMINDER_DATA
from assistant.features.reminders.events import REMINDERS_TOPIC
from assistant.features.reminders.matching import named, words_of
from assistant.features.reminders.repeats import Repeat
from assistant.features.reminders.schedule import Schedule, answer
from assistant.features.reminders.tables import Reminder
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database

MAX_TIMER_SECONDS = 7 * 86_400
MAX_ACTIVE = 5000
MAX_YEARS_AHEAD = 100
SNOOZE_SECONDS = 600
ALARM = "Alarm"
Words = Annotated[str, about(max_length=1000)]
_ACTIVE = select(Reminder).where(
    Reminder.canceled_at.is_(None),
    func.coalesce(Reminder.due_at, Reminder.snoozed_until, Reminder.rang_at).is_not(None),
)


def active(db: Session) -> list[Reminder]:
    """Those that ring come first, then the soonest."""
    return sorted(db.scalars(_ACTIVE), key=lambda each: each.rang_at or each.next_at or each.created_at)


def title_of(reminder: Reminder) -> str:
    if reminder.timer_seconds is None:
        return reminder.text
    return " · ".join(filter(None, (reminder.text or "Timer", duration_text(reminder.timer_seconds))))


def state_of(reminder: Reminder) -> str:
    repeat = f", {reminder.repeat}" if reminder.repeat else ""
    if reminder.rang_at:
        return f"{'missed' if reminder.was_missed else 'due'} {moment_text(reminder.rang_at)}{repeat}"
    assert reminder.next_at
    if reminder.timer_seconds is not None:
        return f"{duration_text(max(round((reminder.next_at - now()).total_seconds()), 0))} left"
    snoozed = "snoozed until " if reminder.next_at == reminder.snoozed_until else ""
    return f"{snoozed}{moment_text(reminder.next_at)}{repeat}"


def _planned(text: str, at: str, repeat: str) -> Reminder:
    try:
        given = datetime.fromisoformat(at.strip())
        on_clock = as_on_the_clock(given)
        first = (
            given
            if given.tzinfo and given.astimezone().replace(tzinfo=None) == on_clock
            else instant_of(on_clock)
        )
    except (ValueError, OverflowError):
        raise InvalidInput("The time must be in ISO 8601, such as 2030-01-31T15:00.") from None
    if first.year > now().year + MAX_YEARS_AHEAD:
        raise InvalidInput(f"A reminder can be at most {MAX_YEARS_AHEAD} years away.")
    reminder = Reminder(text=" ".join(text.split()) or ALARM, due_at=first.astimezone(UTC))
    if repeat.strip().lower() not in ("", "none", "never", "once", "no"):
        rule = Repeat.parse(repeat)
        reminder.repeat = str(rule)
        reminder.first_on_clock = rule.first_from(on_clock)
        reminder.due_at = rule.next_after(
            first if rule.interval else reminder.first_on_clock, moment := now()
        )
        Schedule(reminder, moment).derive()
    elif first <= now():
        raise InvalidInput(f"That time has passed: {moment_text(first)}.")
    return reminder


def _says_reminder(_: object, given: Any) -> str:
    reminder = _planned(given.text, given.at, given.repeat)
    what = ALARM if reminder.text == ALARM else f"Reminder · {reminder.text}"
    return f"{what} · {state_of(reminder)}"


def _says_cancel(_: object, given: Any) -> str:
    kind = "reminder" if given.kind == "any" else given.kind
    return (
        f"Cancel {f'all {kind}s' if given.all else f'the {kind}'}{f' “{given.text}”' if given.text else ''}"
    )


def _searchable(reminder: Reminder) -> str:
    if reminder.timer_seconds is not None or not reminder.next_at:
        return title_of(reminder).replace(" min", " min minute").replace(" h", " h hour")
    local = reminder.next_at.astimezone()
    hour, half = local.hour % 12 or 12, "pm" if local.hour >= 12 else "am"
    clocks = f"{local:%H:%M} {hour} {hour}{half} {half} {local:%M}{half}"
    return f"{reminder.text} {state_of(reminder)} {date_text(local)} {clocks}"


class Reminders:
    def __init__(self, database: Database, events: Events) -> None:
        self._database, self._change = database, AnnouncedWrite(database, events, REMINDERS_TOPIC)

    async def active(self) -> list[Reminder]:
        """As they stand now, also while no tray app keeps them up to date."""
        reminders = await self._database.read(active)
        for reminder in reminders:
            if reminder.repeat:
                reminder.due_at = Schedule(reminder, moment := now()).next_after(moment)
        return reminders

    async def _add(self, reminder: Reminder) -> Call:
        def add(db: Session) -> None:
            if (db.scalar(select(func.count()).select_from(_ACTIVE.subquery())) or 0) >= MAX_ACTIVE:
                raise Unavailable(f"There are {MAX_ACTIVE:,} reminders already. Cancel some first.")
            db.add(reminder)

        await self._change(add)
        return Call("set_reminders_canceled", {"ids": [reminder.reminder_id], "canceled": True})

    @tool(
        Traits(
            "Start a timer",
            "timer",
            changes=True,
            stores=REMINDER_DATA,
            needs_tray_app=True,
            cues="timer countdown",
        ),
        lambda _, given: " · ".join(filter(None, ("Timer", given.label, duration_text(given.seconds)))),
    )
    async def start_timer(
        self, seconds: Annotated[int, about(ge=1, le=MAX_TIMER_SECONDS)], label: Words = ""
    ) -> Done:
        """Start a countdown timer."""
        due = now() + timedelta(seconds=seconds)
        undo = await self._add(Reminder(text=" ".join(label.split()), timer_seconds=seconds, due_at=due))
        ends = f"at {clock_text(due.astimezone())}" if seconds < 43_200 else moment_text(due)
        return Done(f"Timer set for {duration_text(seconds)}. It ends {ends}.", undo=undo)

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
        text: Words,
        at: Annotated[str, about("Local time in ISO 8601, such as 2030-01-31T15:00", max_length=40)],
        repeat: Annotated[
            str, about("Such as: every day, every weekday, every 2 weeks", max_length=200)
        ] = "",
    ) -> Done:
        """Remind the user of something at a date and time, or set an alarm."""
        undo = await self._add(reminder := _planned(text, at, repeat))
        what = "Alarm set for" if reminder.text == ALARM else f"I will remind you of “{reminder.text}”"
        day = "" if reminder.text == ALARM or state_of(reminder).startswith("to") else "on "
        return Done(f"{what} {day}{state_of(reminder)}.", undo=undo)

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
        lines = [f"• {title_of(each)}: {state_of(each)}" for each in await self.active()]
        return Done("\n".join(lines) or "You have no reminders or timers.")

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
        noun, found = "reminder" if kind == "any" else kind, await self.active()
        timers = [each for each in found if each.timer_seconds is not None]
        others = [each for each in found if each.timer_seconds is None]
        alarms = [each for each in others if each.text == ALARM]
        found = {"timer": timers, "alarm": others if text else alarms, "any": found if text else others}[kind]
        if text:
            found = named(text, found, title_of) or [
                each for each in found if words_of(text) <= words_of(_searchable(each))
            ]
        elif not all:
            found = [each for each in found if each.rang_at] or found
        if not found:
            raise Unavailable(
                f"No {noun} matches “{one_line(text, 60)}”." if text else f"You have no {noun} to cancel."
            )
        if len(found) > 1 and not all:
            lines = "\n".join(f"• {title_of(each)}: {state_of(each)}" for each in found[:10])
            raise Unavailable(f"There are {len(found)}. Name one, or cancel all.\n{lines}")
        if only_next and len(found) == 1 and (one := found[0]).repeat and one.due_at:
            following = Schedule(one, now()).next_after(one.due_at)
            undo = (await self.set_next_time(one.reminder_id, following)).undo
            return Done(
                f"Skipped “{one.text}” {moment_text(one.due_at)}. It is next due {moment_text(following)}.",
                undo=undo,
            )
        ids = [each.reminder_id for each in found]
        what = f"“{title_of(found[0])}”" if len(found) == 1 else count_text(len(found), noun)
        what += f", which was {found[0].repeat}" if len(found) == 1 and found[0].repeat else ""
        return Done(f"Cancelled {what}.", undo=(await self.set_reminders_canceled(ids, True)).undo)

    @tool(Traits("Cancel a reminder", "bell", changes=True, stores=REMINDER_DATA, internal=True))
    async def set_reminders_canceled(self, ids: list[int], canceled: bool) -> Done:
        def change(db: Session) -> None:
            for reminder in db.scalars(select(Reminder).where(Reminder.reminder_id.in_(ids))):
                reminder.canceled_at = now() if canceled else None

        await self._change(change)
        return Done("Cancelled.", undo=Call("set_reminders_canceled", {"ids": ids, "canceled": not canceled}))

    @tool(Traits("Move a reminder", "bell", changes=True, stores=REMINDER_DATA, internal=True))
    async def set_next_time(self, id: int, due_at: datetime) -> Done:
        def change(db: Session) -> Call | None:
            if (reminder := db.get(Reminder, id)) is None or not (reminder.repeat and reminder.due_at):
                return None
            before = reminder.due_at
            Schedule(reminder, now()).skip_until(due_at)
            return Call("set_next_time", {"id": id, "due_at": before.isoformat()})

        return Done("Moved.", undo=await self._change(change))

    @tool(Traits("Mark as done", "check", changes=True, stores=REMINDER_DATA, internal=True))
    async def finish_reminder(self, id: int = 0) -> Done:
        return Done("Done.", undo=await self._silence(id, None))

    @tool(
        Traits("Snooze", "bell", changes=True, stores=REMINDER_DATA, internal=True),
        lambda _, given: f"Snooze · {duration_text(given.seconds)}",
    )
    async def snooze_reminder(
        self, id: int = 0, seconds: Annotated[int, about(ge=1, le=MAX_TIMER_SECONDS)] = SNOOZE_SECONDS
    ) -> Done:
        until = now() + timedelta(seconds=seconds)
        return Done(f"Snoozed until {moment_text(until)}.", undo=await self._silence(id, until))

    async def _silence(self, reminder_id: int, until: datetime | None) -> Call:
        """With no id, the one that rang last."""

        def change(db: Session) -> Call:
            ringing = [each for each in active(db) if each.rang_at and reminder_id in (0, each.reminder_id)]
            if not ringing:
                raise Unavailable("No reminder or timer is ringing.")
            reminder = ringing[-1]
            assert reminder.rang_at
            undo = Call("ring_again", {"id": reminder.reminder_id, "rang_at": reminder.rang_at.isoformat()})
            answer(reminder, now(), until)
            return undo

        return await self._change(change)

    @tool(Traits("Bring a reminder back", "bell", changes=True, stores=REMINDER_DATA, internal=True))
    async def ring_again(self, id: int, rang_at: datetime) -> Done:
        def change(db: Session) -> None:
            if reminder := db.get(Reminder, id):
                reminder.rang_at, reminder.snoozed_until = rang_at, None

        await self._change(change)
        return Done("It is back.")
