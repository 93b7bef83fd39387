"""Gives a stored reminder another time."""

from datetime import datetime, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from assistant.base.clock import instant_of, local_time, moment_text, now
from assistant.base.errors import InvalidInput
from assistant.core.language.times.given import whens_of
from assistant.core.language.times.repeat import EVERY_DAY, Repeat
from assistant.core.language.times.values import SECONDS_A_DAY
from assistant.features.reminders.occurrences import stored_rule
from assistant.features.reminders.planning import read_repeat, read_time, set_time
from assistant.features.reminders.schedule import Schedule, answer, coming_times, put_off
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
        if not reminder.goes_on_repeating or (self.repeat and rule is None):
            set_time(reminder, first, rule)
            return
        assert reminder.repeat
        old_rule = stored_rule(reminder.repeat)
        if rule is None and not old_rule.interval and not self.changes_the_day(old):
            _set_hour(reminder, old_rule, first)
            return
        rule = rule or _on_its_weekday(old_rule, first)
        if not (rule.count or rule.until):  # it keeps its end
            left = len(list(coming_times(reminder, now(), now()))) if old_rule.count else 0
            rule = replace(rule, count=left, until=old_rule.until)
        set_time(reminder, first, rule)

    def drops_days_of(self, reminder: Reminder) -> Repeat | None:
        """The new rule, if it was said with an hour and has only some of the days: "to 8 on Mondays"."""
        whens = [when for when in whens_of(self.at, now().astimezone()) if when.repeat and when.clocks]
        if not whens or not reminder.goes_on_repeating:
            return None
        assert reminder.repeat
        old = stored_rule(reminder.repeat)
        new = whens[0].repeat
        old_days = EVERY_DAY if old.unit == "day" else old.weekdays
        return new if new and new.weekdays and new.weekdays < old_days else None

    def apply_once(self, reminder: Reminder, old: datetime) -> None:
        """Moves only this time of a repeat."""
        new = local_time(self.target(old)[0])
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
        return local_time(self.target(old)[0]).date() != local_time(old).date()

    def target(self, old: datetime) -> tuple[datetime, Repeat | None]:
        if self.at:
            return read_time(self.at, instead_of=old)
        shift = timedelta(seconds=self.seconds)
        if self.seconds % SECONDS_A_DAY:
            return old + shift, None
        return instant_of(local_time(old).replace(tzinfo=None) + shift), None  # at the same time of day


def _series_time(reminder: Reminder) -> datetime:
    time = reminder.due_at or reminder.snoozed_until or reminder.rang_at
    assert time
    return time


def _set_hour(reminder: Reminder, rule: Repeat, at: datetime) -> None:
    """Gives all its times another hour. Its days stay, and so do those that are skipped or moved."""
    assert reminder.first_on_clock
    moment = now()
    time_of_day = local_time(at).time()
    skipped_days = Schedule(reminder, moment).skipped_days()
    moved_to = reminder.snoozed_until
    set_time(reminder, datetime.combine(reminder.first_on_clock, time_of_day), rule)
    skips = [instant_of(datetime.combine(day, time_of_day)) for day in skipped_days]
    Schedule(reminder, moment).skip([time for time in skips if time > moment])
    reminder.snoozed_until = moved_to


def _on_its_weekday(rule: Repeat, first: datetime) -> Repeat:
    """A reminder for every Monday that is moved to a Tuesday is then for every Tuesday."""
    if len(rule.weekdays) != 1:
        return rule
    return replace(rule, weekdays=frozenset({local_time(first).weekday()}))
