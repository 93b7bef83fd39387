"""Makes a new reminder from the text, the time and the repeat that a tool was given."""

from datetime import UTC, datetime

from assistant.base import wordings
from assistant.base.clock import as_on_the_clock, instant_of, moment_text, now
from assistant.base.errors import InvalidInput
from assistant.features.reminders.repeats import Repeat
from assistant.features.reminders.schedule import Schedule
from assistant.features.reminders.tables import ALARM, Reminder

MAX_YEARS_AHEAD = 100


def plan_reminder(text: str, at: str, repeat: str) -> Reminder:
    """A reminder that is not yet stored. Raises InvalidInput for a time or a repeat that cannot be used."""
    on_clock, first = _read_time(at)
    if first.year > now().year + MAX_YEARS_AHEAD:
        raise InvalidInput(f"A reminder can be at most {MAX_YEARS_AHEAD} years away.")
    reminder = Reminder(text=" ".join(text.split()) or ALARM, due_at=first.astimezone(UTC))
    if _asks_to_repeat(repeat):
        _start_repeating(reminder, Repeat.parse(repeat), on_clock, first)
    elif first <= now():
        raise InvalidInput(f"That time has passed: {moment_text(first)}.")
    return reminder


def _read_time(at: str) -> tuple[datetime, datetime]:
    """The time as this machine's clock shows it, with no zone, and as an instant."""
    try:
        given = datetime.fromisoformat(at.strip())
        on_clock = as_on_the_clock(given)
        if given.tzinfo and given.astimezone().replace(tzinfo=None) == on_clock:
            return on_clock, given  # its offset tells which is meant of a time that the clock repeats
        return on_clock, instant_of(on_clock)
    except (ValueError, OverflowError):
        raise InvalidInput("The time must be in ISO 8601, such as 2030-01-31T15:00.") from None


def _asks_to_repeat(repeat: str) -> bool:
    words = repeat.strip().lower()
    return bool(words) and words not in wordings.words("reminders", "no_repeat")


def _start_repeating(reminder: Reminder, rule: Repeat, on_clock: datetime, first: datetime) -> None:
    moment = now()
    reminder.repeat = str(rule)
    reminder.first_on_clock = rule.first_from(on_clock)
    anchor = first if rule.interval else reminder.first_on_clock
    reminder.due_at = rule.next_after(anchor, moment)
    Schedule(reminder, moment).derive()
