"""Changes to a timer's row."""

from collections.abc import Iterable
from datetime import timedelta

from assistant.base.clock import duration_text, now
from assistant.base.errors import InvalidInput, Unavailable
from assistant.features.reminders.tables import Reminder

MAX_TIMER_SECONDS = 7 * 86_400


def seconds_left(timer: Reminder) -> int:
    if timer.paused_seconds is not None:
        return timer.paused_seconds
    return max(round((timer.next_at - now()).total_seconds()), 0) if timer.next_at else 0


def run_for(timer: Reminder, seconds: int) -> None:
    _silence(timer)
    timer.due_at = now() + timedelta(seconds=seconds)


def pause(timer: Reminder) -> None:
    left = seconds_left(timer)
    if not left:
        raise Unavailable("That timer has run out.")
    _silence(timer)
    timer.paused_seconds = left


def resume(timer: Reminder) -> None:
    if timer.paused_seconds is not None:
        run_for(timer, timer.paused_seconds)


def lengthen(timer: Reminder, seconds: int) -> None:
    """A paused timer stays paused. One that has run out runs again."""
    left = seconds_left(timer)
    if left + seconds <= 0:
        raise Unavailable(f"That timer has only {duration_text(left)} left.")
    if left + seconds > MAX_TIMER_SECONDS:
        raise InvalidInput(f"A timer runs for at most {duration_text(MAX_TIMER_SECONDS)}.")
    timer.timer_seconds = max((timer.timer_seconds or 0) + seconds, left + seconds)
    if timer.paused_seconds is not None:
        timer.paused_seconds += seconds
    elif left and timer.due_at:
        timer.due_at += timedelta(seconds=seconds)
    else:
        run_for(timer, left + seconds)


def _silence(timer: Reminder) -> None:
    timer.due_at = None
    timer.paused_seconds = None
    timer.rang_at = None
    timer.snoozed_until = None


def running_first(reminders: Iterable[Reminder]) -> list[Reminder]:
    """The timers among these, for a place that has room for only a few."""
    timers = (each for each in reminders if each.is_timer)
    return sorted(
        timers,
        key=lambda each: (each.was_missed and each.rang_at is not None, each.paused_seconds is not None),
    )
