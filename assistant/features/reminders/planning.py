"""Gives a reminder the time and the repeat that a tool was given, in ISO 8601 or in words."""

from contextlib import suppress
from datetime import UTC, date, datetime, time

from msgspec.structs import replace

from assistant.base import wordings
from assistant.base.clock import as_on_the_clock, instant_of, local_time, moment_text, now
from assistant.base.errors import InvalidInput
from assistant.base.text import one_line
from assistant.core.language.times.given import repeat_of, whens_of
from assistant.core.language.times.moments import DEFAULT_HOUR, EARLIEST_OPEN_HOUR, Appointment, iso_time
from assistant.core.language.times.options import options_for
from assistant.core.language.times.repeat import Repeat
from assistant.core.language.times.values import Clock, When
from assistant.features.reminders.like_days import day_like, has_like_days
from assistant.features.reminders.occurrences import occurrences
from assistant.features.reminders.schedule import Schedule
from assistant.features.reminders.tables import ALARM, Reminder

MAX_YEARS_AHEAD = 100


def plan_reminder(text: str, at: str, repeat: str) -> Reminder:
    """A reminder that is not yet stored. Raises InvalidInput for a time or a repeat that cannot be used."""
    first, rule = read_time(at)
    if repeat.strip():
        rule = read_repeat(repeat, first)
    reminder = Reminder(text=" ".join(text.split()) or ALARM)
    set_time(reminder, first, rule)
    return reminder


def read_time(at: str, instead_of: datetime | None = None) -> Appointment:
    """What words leave out is taken from the time that it stands `instead_of`, as in "make that 4 pm"."""
    if moment := _in_iso(at.strip()):
        return Appointment(moment)
    present = now().astimezone()
    whens = whens_of(at, present) or whens_of(f"in {at}", present)  # a model may leave the "in" out
    if instead_of:
        whens = tuple(_filled_in(when, local_time(instead_of), present) for when in whens)
    options = options_for(whens, present)
    if len(options.meanings) > 1 and options.is_exact and not instead_of:
        either = " or ".join(moment_text(meaning[0].at) for meaning in options.meanings)
        raise InvalidInput(f"“{one_line(at, 60)}” may mean {either}. Say which.")
    if not options.meanings or (not options.is_settled and not instead_of) or len(options.meanings[0]) > 1:
        raise InvalidInput(f"“{one_line(at, 60)}” is not one time. Give a day and an hour, in English words.")
    (appointment,) = options.meanings[0]
    return Appointment(datetime.fromisoformat(iso_time(appointment.at)), appointment.repeat)


def read_repeat(words: str, first: datetime) -> Repeat | None:
    if words.strip().lower() in wordings.words("reminders", "no_repeat"):
        return None
    return repeat_of(words, local_time(first))


def set_time(reminder: Reminder, first: datetime, rule: Repeat | None) -> None:
    """Makes the reminder due anew, whatever has become of it so far."""
    on_clock, first = _on_clock_and_instant(first)
    moment = now()
    if first.year > moment.year + MAX_YEARS_AHEAD:
        raise InvalidInput(f"A reminder can be at most {MAX_YEARS_AHEAD} years away.")
    if rule is None and first <= moment:
        raise InvalidInput(f"That time has passed: {moment_text(first)}.")
    reminder.due_at = first.astimezone(UTC)
    reminder.repeat = str(rule) if rule else None
    reminder.first_on_clock = rule.first_from(on_clock) if rule else None
    reminder.answers = None
    reminder.rang_at = None
    reminder.snoozed_until = None
    if rule:
        _start_repeating(reminder, rule, first, moment)


def _start_repeating(reminder: Reminder, rule: Repeat, first: datetime, moment: datetime) -> None:
    assert reminder.first_on_clock
    times = (each.at for each in occurrences(rule, reminder.first_on_clock, first, max(first, moment)))
    reminder.due_at = next((at for at in times if at > moment and at >= first), None)
    if reminder.due_at is None:
        raise InvalidInput(f"“{rule}” has no time that is still to come.")
    Schedule(reminder, moment).derive()


def _in_iso(at: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.combine(date.fromisoformat(at), time(DEFAULT_HOUR))
    with suppress(ValueError):
        return datetime.fromisoformat(at)
    return None


def _on_clock_and_instant(given: datetime) -> tuple[datetime, datetime]:
    """The time as this machine's clock shows it, with no zone, and as an instant."""
    try:
        on_clock = as_on_the_clock(given)
        if given.tzinfo and local_time(given).replace(tzinfo=None) == on_clock:
            return on_clock, given  # its offset tells which is meant of a time that the clock repeats
        return on_clock, instant_of(on_clock)
    except (ValueError, OverflowError, OSError):  # the last on Windows
        raise InvalidInput(f"A reminder can be at most {MAX_YEARS_AHEAD} years away.") from None


def _filled_in(when: When, old: datetime, present: datetime) -> When:
    if when.instant:
        return when
    if when.period and not when.repeat and has_like_days(when.period):
        when = replace(when, period=None, days=(day_like(old.date(), when.period),))
    if when.repeat and not (when.days or when.period):  # "make it every year" keeps its date
        when = replace(when, days=(old.date(),))
    if not when.clocks and not when.part:
        return replace(when, clocks=(Clock(old.hour, old.minute),))
    if not when.part:
        when = replace(when, clocks=tuple(_nearest_half(clock, old) for clock in when.clocks))
    if when.days or when.period or when.repeat or old.date() <= present.date():
        return when
    return replace(when, days=(old.date(),))


def _nearest_half(clock: Clock, old: datetime) -> Clock:
    """For a reminder at 20:00, "9" is in the evening. For one at 11:00, "4" is in the afternoon."""
    if not clock.is_open:
        return clock
    hours = (clock.hour % 12, clock.hour % 12 + 12)
    if hours[0] < EARLIEST_OPEN_HOUR and old.hour >= DEFAULT_HOUR:
        return replace(clock, hour=hours[1], is_open=False)
    return replace(clock, hour=min(hours, key=lambda hour: abs(hour - old.hour)), is_open=False)
