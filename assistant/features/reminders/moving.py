"""Gives a stored reminder another time."""

from datetime import datetime, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from assistant.base.clock import instant_of, moment_text, now
from assistant.base.errors import InvalidInput
from assistant.core.language.times.given import whens_of
from assistant.core.language.times.repeat import Repeat
from assistant.core.language.times.values import SECONDS_A_DAY
from assistant.features.reminders.occurrences import stored_rule
from assistant.features.reminders.planning import read_repeat, read_time, set_time
from assistant.features.reminders.schedule import answer, put_off
from assistant.features.reminders.tables import Reminder


class Move(NamedTuple):
    """A new time or a shift, and a new repeat. Each may be empty."""

    at: str
    seconds: int
    repeat: str

    def apply(self, reminder: Reminder) -> None:
        """Moves a single reminder, or all the times of a repeat."""
        old = _series_time(reminder)
        first, rule = self.target(old)
        if self.repeat:
            rule = read_repeat(self.repeat, first)
        elif rule is None and reminder.goes_on_repeating:
            assert reminder.repeat
            rule = stored_rule(reminder.repeat)
            if self.changes_the_day(old):
                rule = _on_its_weekday(rule, first)
        set_time(reminder, first, rule)

    def apply_once(self, reminder: Reminder, old: datetime) -> None:
        """Moves only this time of a repeat."""
        new = self.target(old)[0].astimezone()
        if new <= now():
            raise InvalidInput(f"That time has passed: {moment_text(new)}.")
        if old == reminder.rang_at:
            answer(reminder, now(), new)
        else:
            put_off(reminder, old, new, now())

    def changes_the_day(self, old: datetime) -> bool:
        """A bare hour that has passed today is tomorrow's, but that names no other day."""
        if any(
            not (when.days or when.period or when.instant) for when in whens_of(self.at, now().astimezone())
        ):
            return False
        return self.target(old)[0].astimezone().date() != old.astimezone().date()

    def target(self, old: datetime) -> tuple[datetime, Repeat | None]:
        if self.at:
            return read_time(self.at, instead_of=old)
        shift = timedelta(seconds=self.seconds)
        if self.seconds % SECONDS_A_DAY:
            return old + shift, None
        return instant_of(old.astimezone().replace(tzinfo=None) + shift), None  # at the same time of day


def _series_time(reminder: Reminder) -> datetime:
    time = reminder.due_at or reminder.snoozed_until or reminder.rang_at
    assert time
    return time


def _on_its_weekday(rule: Repeat, first: datetime) -> Repeat:
    """A reminder for every Monday that is moved to a Tuesday is then for every Tuesday."""
    if len(rule.weekdays) != 1:
        return rule
    return replace(rule, weekdays=frozenset({first.astimezone().weekday()}))
