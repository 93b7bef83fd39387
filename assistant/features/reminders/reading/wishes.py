"""Turns the text and the times of one or several reminders into calls, or into a question."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import product
from typing import NamedTuple

from msgspec import structs

from assistant.base import wordings
from assistant.base.errors import InvalidInput
from assistant.core.commands.command import Arguments, Reading
from assistant.core.commands.words import Words, not_understood
from assistant.core.language.times import clocks, joining
from assistant.core.language.times.moments import Appointment, iso_time
from assistant.core.language.times.options import Options, options_for
from assistant.core.language.times.phrases import Phrase, joined
from assistant.core.language.times.values import Length, Present, When
from assistant.features.reminders.reading import REMINDER_WORDINGS
from assistant.features.reminders.reading.reminder_parts import (
    Part,
    text_of,
)
from assistant.features.reminders.reading.strays import event_in, strays_in
from assistant.features.reminders.tables import ALARM

MOST_OFFERED = 4
LONGEST_LIKE_A_CLOCK = 7 * 3600
ANOTHER_TIME = "You can also give another time."


class Wish(NamedTuple):
    """One way to read one reminder."""

    text: str
    whens: tuple[When, ...]
    strays: tuple[str, ...] = ()


def completed(args: Arguments) -> Reading:
    """The reading of a reminder with these arguments, which asks for whichever are missing."""
    lacks = [name for name in ("text", "at") if name not in args]
    return Reading("add_reminder", args, missing="both" if len(lacks) > 1 else "".join(lacks))


def wish_of(words: Words, part: Part) -> Wish:
    now = words.sentence.now
    strays = strays_in(words, part)
    times = list(part.times)
    while len(times) > 1 and not joined(times):  # as in "every hour on weekdays"
        strays.append(words.text(times.pop().positions))
    whens = tuple(_in_its_half(when, words, part) for when in whens_from(times, now)) if times else ()
    if event := event_in(words, part):
        lengths = words.times.phrases("length", range(part.text.start, event))
        if lengths and lengths[-1].end == event and lengths[-1].readings:
            whens = tuple(_ahead_by(when, lengths[-1].readings[0]) for when in whens)
        strays = [words.text(range(event - 1, event + 1))]
    return Wish(text_of(words, part), whens, tuple(strays))


def _in_its_half(when: When, words: Words, part: Part) -> When:
    """The text may tell whether an open hour is before noon, as "my evening pills at 8" does."""
    halves = wordings.table(REMINDER_WORDINGS, "half_of_day_words")
    told = {int(halves[word]) for word in map(words.word, part.text) if word in halves}
    if len(told) != 1 or when.part:
        return when
    (half,) = told
    settled = [
        clocks.in_half(clock, half) if clock.is_open and clock.hour != 12 else clock for clock in when.clocks
    ]
    return structs.replace(when, clocks=tuple(settled))


def _ahead_by(when: When, length: Length) -> When:
    earlier = length.times(-1)
    if when.days and length.is_whole_days:
        return structs.replace(when, days=tuple(map(earlier.after_day, when.days)))
    return structs.replace(when, shift=earlier) if when.clocks else when


def whens_from(phrases: Sequence[Phrase], now: datetime) -> tuple[When, ...]:
    """A bare length counts from now, as in "an alarm for 20 minutes"."""
    whens = joined(phrases)
    moments = [when for when in whens if not (when.is_only_an_ending and when.length)]
    lengths = [when.length for when in whens if when.is_only_an_ending and when.length]
    if moments:  # "1h30" may be either, but "19h30" is a time of day
        lengths = [length for length in lengths if length.in_seconds < LONGEST_LIKE_A_CLOCK]
    return (*moments, *(joining.from_now(Present(now), length, 1) for length in lengths))


def sharing(wishes: list[Wish]) -> list[Wish]:
    """A text, a day or an hour that is said once holds for all, as in "tomorrow at 6 … and at 8"."""
    texts = [wish.text for wish in wishes if wish.text]
    dated = [wish.whens[0] for wish in wishes if wish.whens and _names_a_day(wish.whens[0])]
    timed = [wish.whens[0] for wish in wishes if wish.whens and wish.whens[0].clocks]
    shared = []
    for place, wish in enumerate(wishes):
        if len(dated) == 1 and (place > 0 or not wish.text):
            wish = wish._replace(whens=tuple(_on_the_day_of(dated[0], when) for when in wish.whens))
        if len(timed) == 1 and not wish.text:  # "Monday, Tuesday, Wednesday at 4"
            wish = wish._replace(whens=tuple(_at_the_hour_of(timed[0], when) for when in wish.whens))
        shared.append(wish._replace(text=wish.text or (texts[0] if len(texts) == 1 else "")))
    return shared


def _names_a_day(when: When) -> bool:
    return bool(when.days or when.period or when.repeat)


def _on_the_day_of(dated: When, when: When) -> When:
    if _names_a_day(when) or when.instant:
        return when
    return structs.replace(
        when, days=dated.days, period=dated.period, repeat=dated.repeat, count=dated.count, until=dated.until
    )


def _at_the_hour_of(timed: When, when: When) -> When:
    if when.clocks or when.part or when.instant:
        return when
    return structs.replace(when, clocks=timed.clocks, part=timed.part)


def reading_of(ways: list[list[Wish]], now: datetime, *, is_alarm: bool, waking: bool) -> Reading:
    """The likeliest way and time, with the others where there are any."""
    readings: list[Reading] = []
    is_exact = True
    for wishes in ways:
        options = [_options_of(wish, now, is_alarm=is_alarm, waking=waking) for wish in wishes]
        is_exact = is_exact and all(each.is_exact for each in options)
        texts = [wish.text or (ALARM if is_alarm else "") for wish in wishes]
        for meanings in list(product(*(each.meanings or [()] for each in options)))[:MOST_OFFERED]:
            first, *more = (
                call for text, meaning in zip(texts, meanings, strict=True) for call in _calls(text, meaning)
            )
            reading = replace(first, then=tuple(more))
            if reading not in readings:
                readings.append(reading)
    return _asking_if_unsure(readings, ways[0], is_exact)


def _asking_if_unsure(readings: list[Reading], wishes: list[Wish], is_exact: bool) -> Reading:
    first = readings[0]
    runnable = [each for each in readings if all(call.is_complete for call in (each, *each.then))]
    if first not in runnable and first.then:
        raise InvalidInput("I could not tell what is for when. Ask for one reminder at a time.")
    if first not in runnable:
        return first
    strays = [stray for wish in wishes for stray in wish.strays]
    if len(runnable) > 1:
        doubt = "Which do you mean?"
    elif strays:
        doubt = not_understood(strays)
    elif len(readings) > 1 or not is_exact:
        doubt = "Do you mean this?"
    else:
        return first
    asking = replace(first, doubt=doubt, others=tuple(runnable[1:MOST_OFFERED]))
    if any(reading.then for reading in runnable):  # another time could be that of only one of them
        return asking
    return replace(asking, doubt=f"{doubt} {ANOTHER_TIME}", missing="at")


def _options_of(wish: Wish, now: datetime, *, is_alarm: bool, waking: bool) -> Options:
    is_for_another_day = any(when.repeat or any(day > now.date() for day in when.days) for when in wish.whens)
    return options_for(wish.whens, now, waking=waking or (is_alarm and is_for_another_day))


def _calls(text: str, meaning: Sequence[Appointment]) -> list[Reading]:
    args: Arguments = {"text": text} if text else {}
    return [completed(args | time_arguments(appointment)) for appointment in meaning] or [completed(args)]


def time_arguments(appointment: Appointment) -> Arguments:
    repeat = {"repeat": str(appointment.repeat)} if appointment.repeat else {}
    return {"at": iso_time(appointment.at)} | repeat
