"""Reads a request for a new timer."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from assistant.core.commands.command import Arguments, Reading
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.words import Words
from assistant.core.language.grammar import Span
from assistant.core.language.times.options import options_for
from assistant.core.language.times.phrases import joined
from assistant.features.reminders.reading import REMINDER_WORDINGS
from assistant.features.reminders.reading.wishes import completed, time_arguments
from assistant.features.reminders.tables import ALARM

_ONES = ("one", "two", "three")  # which are also wording, as in "and one for 5 minutes"
_AFTER_BARE_MINUTES = ("", "for", "please", "to", "more", "less")
_OTHER_ACTIONS = ("timer_action", "cancelling", "stopping", "silencing", "snoozing", "time_left", "again")


class SaidLength(NamedTuple):
    """The tokens that give a length, and the seconds that they may mean, the likeliest first."""

    positions: range
    seconds: tuple[int, ...]


def lengths_in(words: Words, within: range | None = None) -> list[SaidLength]:
    """A bare number counts minutes, and 1:30 may be minutes or hours."""
    lengths = [
        SaidLength(phrase.positions, (phrase.readings[0].in_seconds,))
        for phrase in words.phrases("length", within)
        if phrase.readings
    ]
    if lengths:
        return lengths
    for phrase in words.phrases("stopwatch", within):
        seconds = phrase.readings[0].in_seconds
        has_hours = len(phrase.positions) > 3
        lengths.append(SaidLength(phrase.positions, (seconds,) if has_hours else (seconds, seconds * 60)))
    for phrase in () if lengths else words.phrases("amount", within):
        is_a_count = (
            words.starting("noun", range(phrase.end, words.all.stop)) or words.word(phrase.start) == "one"
        )
        if phrase.readings and not is_a_count and words.word(phrase.end) in _AFTER_BARE_MINUTES:
            lengths.append(SaidLength(phrase.positions, (round(phrase.readings[0] * 60),)))
    return lengths


def read_new_timer(sentence: Sentence) -> Reading | None:
    words = Words(sentence, REMINDER_WORDINGS)
    head = words.find("counting_down") or words.find("timer")
    if head is None and (notifying := _read_notifying(Words(sentence, REMINDER_WORDINGS))):
        return notifying
    is_misheard = head is None
    head = head or (words.find("time_for_timer") if words.phrases("length") else None)
    if head is None:
        return None
    words.use(head.positions)
    if _asks_for_something_else(words, head):
        return None
    if for_a_clock_time := _read_as_alarm(words):
        return for_a_clock_time
    lengths = lengths_in(words)
    for length in lengths:
        words.use(length.positions)
    is_plain = bool(lengths or words.find("making")) or len(words.all) == len(head.positions)
    label = _take_label(words, head)
    if not lengths and not words.find("request") and head.value == "several":
        return None
    reading = _timers(words, lengths, label)
    if words.find("starting_later") and reading.is_complete:
        reading = replace(reading, doubt="A timer starts at once. Do you mean this?")
    words.take_all("timer")
    words.take_all("time_is_up")
    is_counted = any(words.word(length.positions.start - 1) in _ONES for length in lengths)
    if reading.is_complete and not reading.then and (is_counted or head.value == "several"):
        reading = replace(reading, doubt="Do you mean this?", missing="seconds")
    # A name may show it to be about something else, as in "a systemd timer". The classifier knows better.
    is_sure = is_plain and not is_misheard and (not label or sentence.tagger is None)
    return words.settle(replace(reading, sure=is_sure), "request")


def read_bare_length(answer: Sentence, known: Arguments) -> Reading | None:
    """Reads the answer to "For how long?"."""
    words = Words(answer, REMINDER_WORDINGS)
    lengths = lengths_in(words)[:1]
    for length in lengths:
        words.use(length.positions)
    if not lengths or not words.has_only("around_an_answer", words.all):
        return None
    return _timers(words, lengths, known.get("label", ""))


def _read_notifying(words: Words) -> Reading | None:
    """As in "let me know in 15 minutes", where there is nothing to be reminded of."""
    head = words.take("asking")
    lengths = words.phrases("length")
    if head is None or head.value not in ("notify", "tell") or len(lengths) != 1:
        return None
    (length,) = lengths_in(words)
    words.use(length.positions)
    words.take_all("time_is_up")
    if not words.has_only("small", words.all):
        return None
    return Reading("start_timer", {"seconds": length.seconds[0]}, sure=True)


def _asks_for_something_else(words: Words, head: Span) -> bool:
    before = range(words.all.start, head.start)
    if words.find("asking", before) or words.find("alarm", before) or words.find("reminder", before):
        return True
    after = words.trimmed(range(head.end, words.all.stop), last="small")
    if after and (words.has_only("again", after) or words.has_only("stopping", after)):
        return True
    if words.is_among(before.start, "opening_question_words") and words.word(before.start) != "have":
        return True
    if words.ending("to_the", before):  # "10 minutes to the timer"
        return True
    opening = words.trimmed(before, "small")
    verb = next(filter(None, (words.starting(kind, opening) for kind in _OTHER_ACTIONS)), None)
    if verb is None:
        return False
    # "Add a timer" makes one, and "add a minute to the timer" does not.
    return words.word(verb.start) != "add" or not {"to", "on", "the", "my"}.isdisjoint(
        map(words.word, opening)
    )


def _read_as_alarm(words: Words) -> Reading | None:
    """A timer "until 5 pm" or "every 20 minutes" is an alarm."""
    phrases = words.phrases()
    whens = [when.until or when for when in joined(phrases)] if phrases else []
    is_a_clock_time = any(when.repeat or any(not clock.is_open for clock in when.clocks) for when in whens)
    is_led = any(words.word(phrase.start) in ("at", "until", "till") for phrase in phrases)
    if not (is_a_clock_time or is_led) or any(when.length and not when.repeat for when in whens):
        return None
    options = options_for([when for when in joined(phrases) if when.repeat] or whens, words.sentence.now)
    if not options.meanings:
        return None
    words.use(at for phrase in phrases for at in phrase.positions)
    reading = completed({"text": ALARM} | time_arguments(options.meanings[0][0]))
    return words.settle(
        replace(reading, doubt="A timer runs for a length of time. Do you mean this?"), "request"
    )


def _take_label(words: Words, head: Span) -> str:
    """The name after a word such as "called", or else right before the noun."""
    for run in words.runs(range(head.end, words.all.stop)):
        marker = words.find("before_a_label", run)
        label = words.trimmed(run, "before_its_name", "small")
        if marker and label and marker.start < label.start and not words.has_only("around_a_length", run):
            words.use(run)
            return words.text(label)
    for run in words.runs(range(words.all.start, head.start))[-1:]:
        label = words.trimmed(run, "request", "small")
        while article := next((span for span in words.spans("determiner", label)), None):
            label = words.trimmed(range(article.end, label.stop), "request")
        if label and _is_a_name(words, label) and not words.times.phrases("amount", label):
            words.use(label)
            return words.text(label)
    return ""


def _is_a_name(words: Words, label: range) -> bool:
    """With no word such as "a" or "start" before it, it could be a verb that is not known here."""
    has_lead = label.start > words.all.start
    chance = words.sentence.chance("which", label[:1])
    return has_lead or len(label) == 1 or (chance is not None and chance > 0.5)


def _timers(words: Words, lengths: list[SaidLength], label: str) -> Reading:
    named = {"label": label} if label else {}
    if not lengths:
        return Reading("start_timer", named, missing="seconds")
    if words.word(lengths[0].positions.start - 1) in ("-", "minus") and not label:
        return Reading("start_timer", named, missing="seconds")
    first, *more = (Reading("start_timer", {"seconds": length.seconds[0]} | named) for length in lengths)
    gaps = [range(one.positions.stop, other.positions.start) for one, other in pairwise(lengths)]
    if not all(any(words.word(at) in ("and", ",") for at in gap) for gap in gaps):
        return replace(first, doubt="Which do you mean?", others=tuple(more), missing="seconds")
    for gap in gaps:
        words.use(at for at in gap if words.word(at) == "then")
    if any(words.word(at) == "then" for gap in gaps for at in gap) or (more and label):
        return replace(first, then=tuple(more), doubt="Do you mean these, at the same time?")
    others = [Reading("start_timer", {"seconds": seconds} | named) for seconds in lengths[0].seconds[1:]]
    if others:
        return replace(first, doubt="Which do you mean?", others=tuple(others), missing="seconds")
    return replace(first, then=tuple(more))
