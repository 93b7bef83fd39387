"""The tools that answer a reminder or a timer when it rings."""

from datetime import datetime, timedelta
from functools import partial
from typing import Annotated, Any

from assistant.base.clock import duration_text, local_time, moment_text, now
from assistant.base.errors import InvalidInput, Unavailable
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Ambiguous, Done, Traits, about, tool
from assistant.features.reminders.choosing import (
    MOST_OFFERED,
    All,
    Ids,
    Kind,
    OfKind,
    Wanted,
    Which,
    choose,
    fitting,
    subject_of,
)
from assistant.features.reminders.data import REMINDER_DATA
from assistant.features.reminders.schedule import answer, put_off
from assistant.features.reminders.service import SNOOZE_SECONDS, Reminders
from assistant.features.reminders.tables import Reminder
from assistant.features.reminders.timer_tools import DURATION
from assistant.features.reminders.wording import line_of, title_of

LONGEST_SNOOZE_SECONDS = 366 * 86_400
NOTHING_RINGS = "No reminder or timer is ringing."


def _says_snooze(_: object, given: Any) -> str:
    which = f" · {given.which}" if given.which else ""
    if given.until:
        return f"Snooze{which} · until {moment_text(_end_of_snooze(given.until))}"
    return f"Snooze{which} · {duration_text(given.seconds)}"


def _says_dismiss(_: object, given: Any) -> str:
    return f"Stop the ringing · {given.which}" if given.which else "Stop the ringing"


class RingingTools:
    """Dismisses or snoozes what rings. With no other words, that is what rang last."""

    def __init__(self, reminders: Reminders) -> None:
        self._reminders = reminders

    @tool(
        Traits("Dismiss a reminder", "check", changes=True, stores=REMINDER_DATA, cues="dismiss ringing"),
        _says_dismiss,
    )
    async def dismiss_reminder(
        self, which: Which = "", kind: OfKind = "any", all: All = False, ids: Ids = ()
    ) -> Done:
        """Stop a reminder, alarm or timer that is ringing. One that repeats rings again next time."""
        wanted = Wanted(which, kind, all, ids)
        active = await self._reminders.active()
        ringing = _ringing(wanted, active)
        if not ringing:
            raise _offer_to_cancel(wanted, active)
        answered, undo = await self._reminders.edit(ringing, partial(answer, moment=now()))
        return Done("Done.", undo=undo, subject=subject_of(answered))

    @tool(
        Traits("Snooze a reminder", "bell", changes=True, stores=REMINDER_DATA, cues="snooze"),
        _says_snooze,
        in_words=[DURATION],
    )
    async def snooze_reminder(
        self,
        seconds: Annotated[int, about(ge=1, le=LONGEST_SNOOZE_SECONDS)] = SNOOZE_SECONDS,
        until: Annotated[str, about("In place of a length. Such as: tomorrow at 9", max_length=200)] = "",
        which: Which = "",
        kind: OfKind = "any",
        all: All = False,
        ids: Ids = (),
    ) -> Done:
        """Have a reminder, alarm or timer that is ringing ring again later."""
        wanted = Wanted(which, kind, all, ids)
        active = await self._reminders.active()
        chosen = _ringing(wanted, active) or _waiting(wanted, active)
        moment = now()

        def snooze(reminder: Reminder) -> None:
            start = moment if reminder.rang_at else max(reminder.next_at or moment, moment)
            end = _end_of_snooze(until) if until else start + timedelta(seconds=seconds)
            if reminder.rang_at:
                answer(reminder, moment, end)
            else:
                put_off(reminder, reminder.next_at, end, moment)

        snoozed, undo = await self._reminders.edit(chosen, snooze)
        first = snoozed[0]
        end = first.snoozed_until or first.due_at or moment
        what = f" “{title_of(first)}”" if len(snoozed) == 1 and not chosen[0].rang_at else ""
        return Done(f"Snoozed{what} until {moment_text(end)}.", undo=undo, subject=subject_of(snoozed))


def _end_of_snooze(until: str) -> datetime:
    from assistant.features.reminders.planning import read_time

    end = local_time(read_time(until).at)
    if end <= now():
        raise InvalidInput(f"That time has passed: {moment_text(end)}.")
    return end


def _ringing(wanted: Wanted, active: list[Reminder]) -> list[Reminder]:
    """Whatever rings may be called an alarm."""
    ringing = [reminder for reminder in active if reminder.rang_at]
    if wanted.which or wanted.ids or wanted.kind == "timer":
        kind: Kind = "timer" if wanted.kind == "timer" else "any"
        ringing = [found.reminder for found in fitting(wanted._replace(kind=kind), ringing)]
    return ringing if wanted.all or wanted.ids else ringing[-1:]


def _waiting(wanted: Wanted, active: list[Reminder]) -> list[Reminder]:
    """With none named, only one that is snoozed already can be meant."""
    candidates = [reminder for reminder in active if reminder.next_at]
    if wanted.which or wanted.ids:
        return [found.reminder for found in choose(wanted, candidates)]
    snoozed = [reminder for reminder in candidates if reminder.snoozed_until]
    if not snoozed:
        raise Unavailable(NOTHING_RINGS)
    ids = tuple(reminder.reminder_id for reminder in snoozed)
    return [found.reminder for found in choose(wanted._replace(ids=ids if len(ids) == 1 else ()), snoozed)]


def _offer_to_cancel(wanted: Wanted, active: list[Reminder]) -> Unavailable:
    """With nothing ringing, "turn off my alarm" may mean one that is still to come."""
    is_bare = wanted.kind == "any" and not (wanted.which or wanted.ids)
    waiting = [] if is_bare else [found.reminder for found in fitting(wanted, active)]
    options = []
    for reminder in waiting:
        one = {"ids": [reminder.reminder_id]}
        if reminder.repeat:
            options.append(
                (f"Skip once · {line_of(reminder)}", Call("cancel_reminder", one | {"only_next": True}))
            )
        options.append((f"Cancel · {line_of(reminder)}", Call("cancel_reminder", one)))
    if not options:
        return Unavailable(NOTHING_RINGS)
    return Ambiguous("Nothing is ringing. Do you mean this?", options[:MOST_OFFERED])
