"""The tools for timers."""

from datetime import timedelta
from typing import Annotated, Any

from assistant.base.clock import clock_text, duration_text, local_time, moment_text, now
from assistant.base.errors import InvalidInput
from assistant.base.text import capitalised
from assistant.core.tools.step import Call
from assistant.core.tools.times_in_words import A_LENGTH, seconds_in
from assistant.core.tools.tool import UNLISTED, Ambiguous, Arguments, Done, InWords, Traits, about, tool
from assistant.features.reminders import timers
from assistant.features.reminders.choosing import All, Ids, Wanted, Which, choose, fitting, subject_of
from assistant.features.reminders.data import REMINDER_DATA
from assistant.features.reminders.service import Reminders
from assistant.features.reminders.tables import Reminder
from assistant.features.reminders.timers import MAX_TIMER_SECONDS
from assistant.features.reminders.tools import NewText, ReminderText, cancel_call
from assistant.features.reminders.wording import line_of, state_of

DAY_TOLD_FROM = timedelta(hours=12)  # of a timer's end; for a shorter one the time of day is enough
Seconds = Annotated[int, about(ge=1, le=MAX_TIMER_SECONDS)]
DURATION = InWords("duration", A_LENGTH, ("seconds",), lambda words: {"seconds": seconds_in(words)})
_ACTIONS: dict[str, Arguments] = {
    "pause": {"paused": True},
    "resume": {"paused": False},
    "restart": {"restart": True},
}


def _change_in(words: str) -> Arguments:
    action, _, length = words.lower().partition(" ")
    if action in _ACTIONS:
        return _ACTIONS[action]
    if action == "set":
        return {"seconds": seconds_in(length.removeprefix("to "))}
    if action in ("add", "subtract"):
        return {"add_seconds": seconds_in(length) * (1 if action == "add" else -1)}
    raise InvalidInput(f"The change must be one of these: {_CHANGES}.")


_CHANGES = "pause, resume, restart, add 5 minutes, subtract 5 minutes, set to 5 minutes"
_CHANGE = InWords(
    "change", f"Such as: {_CHANGES}", ("add_seconds", "paused", "restart", "seconds"), _change_in
)


def _says_timer(_: object, given: Any) -> str:
    length = duration_text(given.seconds)
    return f"Timer · {given.label} · {length}" if given.label else f"Timer · {length}"


def _says_change(_: object, given: Any) -> str:
    timer = Wanted(given.which, "timer", given.all, given.ids)
    changes = []
    if given.seconds:
        changes.append(f"set {timer} to {duration_text(given.seconds)}")
    elif given.restart:
        changes.append(f"restart {timer}")
    if given.add_seconds > 0:
        changes.append(f"add {duration_text(given.add_seconds)} to {timer}")
    elif given.add_seconds < 0:
        changes.append(f"take {duration_text(-given.add_seconds)} off {timer}")
    if given.paused is not None:
        changes.append(f"pause {timer}" if given.paused else f"resume {timer}")
    if given.label:
        changes.append(f"name {timer} “{given.label}”")
    if not changes:
        raise InvalidInput("Say what to change: its length, its name, or whether it is paused.")
    return capitalised(", and ".join(changes))


class TimerTools:
    """Starts and changes timers. They are listed and cancelled as reminders are."""

    def __init__(self, reminders: Reminders) -> None:
        self._reminders = reminders

    @tool(
        Traits(
            "Start a timer",
            "timer",
            changes=True,
            stores=REMINDER_DATA,
            needs_tray_app=True,
            cues="timer countdown minute hour",
            leads_to=("change_timer", "cancel_reminder"),
        ),
        _says_timer,
        in_words=[DURATION],
    )
    async def start_timer(
        self, seconds: Seconds, label: ReminderText = "", is_another: Annotated[bool, UNLISTED] = False
    ) -> Done:
        """Start a countdown timer for a length of time."""
        label = " ".join(label.split())
        if label and not is_another:
            await self._ask_if_running(label, seconds)
        length = timedelta(seconds=seconds)
        due = now() + length
        timer = Reminder(text=label, timer_seconds=seconds, due_at=due)
        await self._reminders.add(timer)
        ends = f"at {clock_text(local_time(due))}" if length < DAY_TOLD_FROM else moment_text(due)
        name = f" “{label}”" if label else ""
        said = f"Timer{name} set for {duration_text(seconds)}. It ends {ends}."
        return Done(said, undo=cancel_call([timer.reminder_id]), subject=subject_of([timer]))

    @tool(
        Traits("Change a timer", "timer", changes=True, stores=REMINDER_DATA, cues="timer"),
        _says_change,
        in_words=[_CHANGE],
    )
    async def change_timer(
        self,
        which: Which = "",
        add_seconds: Annotated[
            int, about("Below zero, it shortens", ge=-MAX_TIMER_SECONDS, le=MAX_TIMER_SECONDS)
        ] = 0,
        paused: bool | None = None,
        restart: bool = False,
        seconds: Annotated[int, about("A new length, from now", ge=0, le=MAX_TIMER_SECONDS)] = 0,
        label: NewText = "",
        all: All = False,
        ids: Ids = (),
    ) -> Done:
        """Pause, resume, restart, lengthen, shorten or name a running timer."""

        def change(timer: Reminder) -> None:
            timer.timer_seconds = seconds or timer.timer_seconds
            timer.text = " ".join(label.split()) or timer.text
            if seconds or restart:
                timers.run_for(timer, timer.timer_seconds or 0)
            if add_seconds:
                timers.lengthen(timer, add_seconds)
            if paused is not None:
                (timers.pause if paused else timers.resume)(timer)

        def is_likely(timer: Reminder) -> bool:
            if paused is None:
                return timer.rang_at is not None
            return timer.next_at is not None if paused else timer.paused_seconds is not None

        wanted = Wanted(which, "timer", all, ids)
        candidates = await self._reminders.active()
        if restart and not fitting(wanted, candidates):
            candidates = await self._reminders.last_finished_timer()
        chosen = [found.reminder for found in choose(wanted, candidates, is_likely)]
        changed, undo = await self._reminders.edit(chosen, change)
        said = "\n".join(f"{capitalised(timer.text or 'Timer')}: {state_of(timer)}." for timer in changed)
        return Done(said, undo=undo, subject=subject_of(changed))

    async def _ask_if_running(self, label: str, seconds: int) -> None:
        """To "set the rice timer to 5 minutes" may be to change the one that runs."""
        for timer in await self._reminders.active():
            if timer.is_timer and not timer.rang_at and timer.text.casefold() == label.casefold():
                change = Call("change_timer", {"ids": [timer.reminder_id], "seconds": seconds})
                options: list[tuple[str, Call | Arguments]] = [
                    (f"Set it to {duration_text(seconds)}", change),
                    ("Start another", {"is_another": True}),
                ]
                raise Ambiguous(f"There is one already. {capitalised(line_of(timer))}.", options)
