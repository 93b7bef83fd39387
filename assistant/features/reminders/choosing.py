"""Settles which reminders a tool is to act on. It asks rather than guess among several."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from assistant.base.errors import Unavailable
from assistant.base.text import one_line
from assistant.core.tools.step import Call, Subject
from assistant.core.tools.tool import UNLISTED, Ambiguous, Arguments, about, offered_with
from assistant.features.reminders.tables import ALARM, Reminder
from assistant.features.reminders.wording import line_of

if TYPE_CHECKING:
    from assistant.features.reminders.naming import Named

MOST_OFFERED = 8
Kind = Literal["any", "timer", "alarm"]
OfKind = Annotated[Kind, offered_with("a_kind")]
All = Annotated[bool, offered_with("everything")]
Which = Annotated[str, about("Words from it, or its time", max_length=1000)]
Ids = Annotated[tuple[int, ...], UNLISTED]


class Wanted(NamedTuple):
    """The arguments with which a tool is told which reminders are meant."""

    which: str = ""
    kind: Kind = "any"
    all: bool = False
    ids: tuple[int, ...] = ()

    @property
    def noun(self) -> str:
        return "reminder" if self.kind == "any" else self.kind

    def __str__(self) -> str:
        """As a preview names them, before they have been looked for."""
        if self.ids:
            return f"that {self.noun}" if len(self.ids) == 1 else f"those {self.noun}s"
        which = f"all {self.noun}s" if self.all else f"the {self.noun}"
        return f"{which} “{self.which}”" if self.which else which


def fitting(wanted: Wanted, reminders: Sequence[Reminder]) -> "list[Named]":
    """All that may be meant. Without other words, "the reminder" is no timer, and "the alarm" has no text."""
    from assistant.features.reminders.naming import Named, reminders_named

    if wanted.ids:
        reminders = [reminder for reminder in reminders if reminder.reminder_id in wanted.ids]
        return reminders_named(wanted.which, reminders) if wanted.which else list(map(Named, reminders))
    if wanted.kind != "any" or not wanted.which:
        reminders = [reminder for reminder in reminders if reminder.is_timer == (wanted.kind == "timer")]
    named = reminders_named(wanted.which, reminders) if wanted.which else list(map(Named, reminders))
    if wanted.kind == "alarm" and (alarms := [found for found in named if found.reminder.text == ALARM]):
        return alarms
    return named


def choose(
    wanted: Wanted, reminders: Sequence[Reminder], likely: Callable[[Reminder], object] = lambda _: False
) -> "list[Named]":
    """Of several, those are taken that are `likely`: "resume the timer" means the one that is paused."""
    named = fitting(wanted, reminders)
    if not named:
        raise Unavailable(_none_fits(wanted))
    # It may be an alarm with a text, but also a reminder that nobody would call one.
    may_be_no_alarm = (
        wanted.kind == "alarm" and not (wanted.which or wanted.ids) and named[0].reminder.text != ALARM
    )
    if not wanted.all:
        named = [found for found in named if likely(found.reminder)] or named
    if may_be_no_alarm:
        raise Ambiguous("You have no plain alarm. Do you mean one of these?", _options(named))
    if len(named) > 1 and not wanted.all:
        raise Ambiguous(f"There are {len(named)}. Which one?", _options(named))
    return named


def subject_of(reminders: Sequence[Reminder]) -> Subject:
    kind = "timer" if all(reminder.is_timer for reminder in reminders) else "reminder"
    return Subject(kind, tuple(reminder.reminder_id for reminder in reminders))


def _none_fits(wanted: Wanted) -> str:
    if wanted.which:
        return f"No {wanted.noun} matches “{one_line(wanted.which, 60)}”."
    if wanted.ids:
        return f"That {wanted.noun} is over, or cancelled."
    return f"You have no {wanted.noun}."


def _options(named: "Sequence[Named]") -> list[tuple[str, Call | Arguments]]:
    reminders = [found.reminder for found in named]
    options: list[tuple[str, Call | Arguments]] = [
        (line_of(reminder), {"ids": [reminder.reminder_id]}) for reminder in reminders[:MOST_OFFERED]
    ]
    if len(reminders) > 1:
        every = "Both" if len(reminders) == 2 else f"All {len(reminders)}"
        options.append((every, {"ids": [each.reminder_id for each in reminders], "all": True}))
    return options
