"""Finds the reminders that words such as "the vet on Thursday" or "my 7 am" name, by text and by time."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from itertools import islice, takewhile
from typing import NamedTuple

from assistant.base import wordings
from assistant.base.clock import instant_of, local_time, now
from assistant.core.language.times.moments import DAY, end_of, hours_of
from assistant.core.language.times.phrases import TimesIn, joined
from assistant.core.language.times.values import When
from assistant.features.reminders.matching import closest
from assistant.features.reminders.occurrences import stored_rule
from assistant.features.reminders.schedule import MOST_SKIPS, coming_times
from assistant.features.reminders.tables import ALARM, ListItem, Reminder
from assistant.features.reminders.wording import title_of

MINUTE = timedelta(minutes=1)


class Named(NamedTuple):
    """A reminder that the words fit, with those of its times that lie on the days that they name."""

    reminder: Reminder
    times: tuple[datetime, ...] = ()


def reminders_named(words: str, reminders: Sequence[Reminder]) -> list[Named]:
    """Words that fit a title are not also read as a time, so "the Friday report" finds that report."""
    moment = now().astimezone()
    times = TimesIn(words, moment)
    if not times.whole() and (by_title := closest(words, reminders, title_of)):
        return [Named(reminder) for reminder in by_title]
    phrases = [
        phrase for phrase in times.phrases("answer") if not _place_of(times.words_of(phrase.positions))
    ]
    rest = [word for word in times.without(phrases).replace("'s", "").split() if _tells_something(word)]
    place = _place_of(rest[0]) if rest else ""
    if place:
        rest = rest[1:]
    fitting = _with_title(" ".join(rest), reminders) if rest else reminders
    if not phrases:
        return _at_place(place, [Named(reminder) for reminder in fitting])
    whens = sorted(joined(phrases), key=lambda when: when.days)
    named = [found for reminder in fitting if (found := _at_any_of(whens, reminder, moment))]
    return _at_place(place, named) or [Named(reminder) for reminder in closest(words, reminders, title_of)]


def items_due(words: str, items: Sequence[ListItem]) -> list[ListItem]:
    """Those that are due on the days that the words name, if they name nothing else."""
    moment = now().astimezone()
    phrase = TimesIn(words, moment).whole()
    days = [
        stretch for when in (phrase.readings[:1] if phrase else ()) for stretch in _stretches(when, moment)
    ]
    return [
        item
        for item in items
        if item.due_on
        and any(local_time(start).date() <= item.due_on < local_time(end).date() for start, end in days)
    ]


def _place_of(word: str) -> str:
    return wordings.table("reminders", "places").get(word.lower().removeprefix("the "), "")


def _tells_something(word: str) -> bool:
    return word.lower() not in wordings.words("reminders", "small_words") | wordings.words(
        "reminders", "nouns"
    )


def _with_title(words: str, reminders: Sequence[Reminder]) -> Sequence[Reminder]:
    if by_title := closest(words, reminders, title_of):
        return by_title
    is_for_waking = words.lower() in wordings.lines("reminders", "waking")
    return [reminder for reminder in reminders if is_for_waking and reminder.text == ALARM]


def _at_place(place: str, named: list[Named]) -> list[Named]:
    """Any other place, such as "second", may count in several ways, so the user is asked."""
    if place == "soonest":
        return named[:1]
    if place == "newest":
        return sorted(named, key=lambda found: found.reminder.reminder_id)[-1:]
    return named


def _at_any_of(whens: Sequence[When], reminder: Reminder, moment: datetime) -> Named | None:
    for when in whens:
        if reminder.is_timer and _is_length_of(reminder, when):
            return Named(reminder)
        if when.since or when.shift or when.count or not _repeats_so(reminder, when):
            continue
        if times := [at for at in _times_on_its_days(reminder, when, moment) if _is_at_its_hour(at, when)]:
            return Named(reminder, tuple(times) if _stretches(when, moment) else ())
    return None


def _is_length_of(timer: Reminder, when: When) -> bool:
    if when.is_loose and when.clocks:  # "the 10" is the timer for ten minutes
        return timer.timer_seconds == when.clocks[0].hour * 60
    return when.length is not None and timer.timer_seconds == when.length.in_seconds


def _repeats_so(reminder: Reminder, when: When) -> bool:
    if when.repeat is None:
        return not (reminder.is_timer and when.length)
    if not reminder.repeat:
        return False
    rule = stored_rule(reminder.repeat)
    return rule.unit == when.repeat.unit and when.repeat.weekdays in (frozenset(), rule.weekdays)


def _times_on_its_days(reminder: Reminder, when: When, moment: datetime) -> list[datetime]:
    """With no day named, only the time at which it rings and its next ones count."""
    stretches = _stretches(when, moment)
    if not stretches:
        return [at for at in (reminder.rang_at, reminder.snoozed_until, reminder.due_at) if at]
    times = []
    for start, end in stretches:
        if reminder.rang_at and start <= reminder.rang_at < end:
            times.append(reminder.rang_at)
        within = takewhile(end.__gt__, coming_times(reminder, start, moment))
        times += islice(within, MOST_SKIPS + 1)
    return times


def _stretches(when: When, moment: datetime) -> list[tuple[datetime, datetime]]:
    if when.until and when.until.days and not (when.until.clocks or when.until.part):
        # "No alarm until Wednesday" wants one on Wednesday.
        return [(moment, instant_of(datetime.combine(max(*when.until.days, moment.date() + DAY), time())))]
    if when.until:
        return [(moment, end_of(when.until, moment) + MINUTE)]
    if when.instant or (when.length and not when.days):
        assert when.length
        return [(moment, when.length.after(moment) + MINUTE)]
    days = [(when.period.first, when.period.last)] if when.period else [(day, day) for day in when.days]
    midnights = [
        (datetime.combine(first, time()), datetime.combine(last + DAY, time())) for first, last in days
    ]
    stretches = [(instant_of(start), instant_of(end)) for start, end in midnights]
    if stretches and not when.clocks and when.side == "before":
        return [(moment, stretches[0][0])]
    if stretches and not when.clocks and when.side == "after":
        return [(stretches[-1][1], moment.replace(year=moment.year + 100, day=1))]
    return stretches


def _is_at_its_hour(at: datetime, when: When) -> bool:
    local = local_time(at)
    on_clock = timedelta(hours=local.hour, minutes=local.minute)
    if not when.clocks:
        return when.part is None or any(
            when.part.begins <= hour < when.part.ends for hour in (local.hour, local.hour + 24)
        )
    said = [clock.from_midnight(hour) % DAY for clock in when.clocks for hour in hours_of(clock, when.part)]
    if when.closing:
        return said[0] <= on_clock <= when.closing.from_midnight(hours_of(when.closing, when.part)[-1])
    if when.side == "before":
        return on_clock < min(said)
    if when.side == "after":
        return on_clock > max(said)
    return on_clock in said
