"""Reads a request for a new reminder or alarm."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import product
from typing import NamedTuple

from msgspec import structs

from assistant.core.commands.command import Arguments, Reading
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.words import Words, not_understood
from assistant.core.language.grammar import Span
from assistant.core.language.times import joining
from assistant.core.language.times.moments import Appointment, iso_time
from assistant.core.language.times.options import Options, options_for
from assistant.core.language.times.phrases import Phrase, joined
from assistant.core.language.times.values import Present, When
from assistant.features.reminders.reading import REMINDER_WORDINGS
from assistant.features.reminders.reading.reminder_parts import (
    Part,
    joint_between_two,
    lead_of,
    strays_in,
    text_of,
    ways_to_read,
)
from assistant.features.reminders.tables import ALARM

MOST_PARTS = 10
MOST_OFFERED = 4
LONGEST_LIKE_A_CLOCK = 7 * 3600
DAYTIME = range(6, 18)  # an alarm that is set outside these hours is for waking
_OTHER_ACTIONS = ("cancelling", "skipping", "silencing", "snoozing")


class _Head(NamedTuple):
    """The words that ask: a verb such as "remind me", or a noun."""

    span: Span
    is_noun: bool
    is_alarm: bool  # so it needs no text


class _Wish(NamedTuple):
    """One way to read one reminder."""

    text: str
    whens: tuple[When, ...]
    strays: tuple[str, ...] = ()


def read_new_reminder(sentence: Sentence) -> Reading | None:
    words = Words(sentence, REMINDER_WORDINGS)
    head = _head_of(words)
    if head is None:
        return None
    words.use(head.span.positions)
    before = range(words.all.start, head.span.start)
    after = range(head.span.end, words.all.stop)
    if head.is_noun and any(words.starting(kind, words.trimmed(before, "small")) for kind in _OTHER_ACTIONS):
        return None
    if head.is_noun and words.find("whether", before):
        return None
    lead = lead_of(words, after)
    if not head.is_noun and _only_asks(words, head, lead):
        return None
    is_plain = _is_plain(words, head, before, lead)
    own = range(0) if text_of(words, lead) else _text_before(words, head, before)
    if own:
        earlier = _times_before(words, range(before.start, own.start))
        reading = _readings(words, [[Part(own, lead.times, is_marked=True)]], head, earlier)
        words.use(range(own.start, before.stop))
    else:
        reading = _readings(words, _ways_to_split(words, after), head, _times_before(words, before))
    has_odd_words = head.is_alarm and bool(text_of(words, lead)) and not lead.is_marked
    words.use(after)
    words.take_all("i_must")
    if own:
        is_its_name = len(own) <= 2 and own.stop == before.stop
        is_plain = is_plain and head.is_noun and (is_its_name or words.word(own.stop) in ("to", "on"))
    elif has_odd_words and reading.is_complete and reading.args["text"] != ALARM:
        reading = replace(reading, doubt=not_understood([reading.args["text"]]), missing="at")
    return words.settle(replace(reading, sure=is_plain), "request")


def _is_plain(words: Words, head: _Head, before: range, lead: Part) -> bool:
    """Whether the wording is that of a reminder, whatever the classifier thinks of its text."""
    opening = words.word(head.span.start)
    if opening == "remind" or words.word(head.span.end - 1) == "forget":  # "remind me of my PIN" only asks
        return bool(lead.times or words.times.phrases()) or words.word(lead.text.start - 1) in ("to", "that")
    if lead.text and not lead.is_marked:
        return False
    if not head.is_noun:
        return opening == "wake" or (bool(lead.times) and lead.is_marked and head.span.value != "tell")
    first = words.starting("making", words.trimmed(before, "small"))
    is_ours = words.word(head.span.start) in ("alarm", "alarms", "reminder", "reminders")
    is_bare = words.has_only("small", before) and head.span.value == "one" and bool(lead.times or lead.text)
    return is_ours and (first is not None or is_bare)


def read_typed_on_page(sentence: Sentence) -> Reading:
    """Reads words that are known to be a reminder, though they need not say so."""
    words = Words(sentence, REMINDER_WORDINGS)
    head = _Head(Span(0, 0, "remind"), is_noun=False, is_alarm=False)
    splits = [[part._replace(is_marked=True) for part in parts] for parts in _ways_to_split(words, words.all)]
    return _readings(words, splits, head, ())


def read_its_text(answer: Sentence, known: Arguments) -> Reading | None:
    """Reads the answer to "What should I remind you of?", which may give the time too."""
    if "at" not in known:
        reading = read_typed_on_page(answer)
        return reading if reading.args else None
    words = Words(answer, REMINDER_WORDINGS)
    text = words.text(words.trimmed(words.all, "before_the_text"))
    return completed(known | {"text": text}) if text else None


def read_its_time(answer: Sentence, known: Arguments) -> Reading | None:
    """Reads the answer to "For when?"."""
    words = Words(answer, REMINDER_WORDINGS)
    whens = whens_in_answer(words)
    if not whens:
        return None
    text = known.get("text", "")
    reading = _reading_of([[_Wish(text, whens)]], answer.now, is_alarm=text == ALARM, waking=text == ALARM)
    if "repeat" in known and not any(when.repeat for when in whens) and reading.is_complete:
        return replace(reading, args=reading.args | {"repeat": known["repeat"]})
    return reading


def whens_in_answer(words: Words) -> tuple[When, ...]:
    """What an answer may mean that gives a time and nothing else."""
    phrases = words.phrases("answer")
    words.use(at for phrase in phrases for at in phrase.positions)
    if not phrases or not words.has_only("around_an_answer", words.all):
        return ()
    return _whens_of(phrases, words.sentence.now)


def completed(args: Arguments) -> Reading:
    """The reading of a reminder with these arguments, which asks for whichever are missing."""
    lacks = [name for name in ("text", "at") if name not in args]
    return Reading("add_reminder", args, missing="both" if len(lacks) > 1 else "".join(lacks))


def _head_of(words: Words) -> _Head | None:
    heads = [
        _Head(span, is_noun=kind != "asking", is_alarm=kind == "alarm" or span.value == "wake")
        for kind in ("asking", "alarm", "reminder")
        for span in words.spans(kind)
    ]
    return min(heads, key=lambda head: (head.span.start, -head.span.end), default=None)


def _only_asks(words: Words, head: _Head, lead: Part) -> bool:
    """As do "remind me what a monad is", and "tell me about Paris"."""
    if head.span.value == "tell":
        return not (lead.times or words.word(head.span.end) == "to")
    if lead.times or not lead.text or words.word(lead.text.start - 1) in ("to", "that", ":"):
        return False
    if words.word(lead.text.start) == "when":  # but "remind me when I am home to call" asks for a reminder
        return not words.times.phrases() and "to" not in map(words.word, lead.text)
    return words.is_among(lead.text.start, "question_words")


def _text_before(words: Words, head: _Head, before: range) -> range:
    """The text of "a gym alarm", "add milk to my reminders" or "I have a call at 2, remind me"."""
    if not head.is_noun:
        text = words.trimmed(before, "i_must", "onto")
    else:
        text = words.trimmed(before, "request", "onto")
    times = {at for phrase in words.phrases("answer", text) for at in phrase.positions}
    rest = [at for at in text if at not in times]
    says_something = any(not words.has_only("request", range(at, at + 1)) for at in rest)
    return text if says_something and not words.has_only("request", text) else range(0)


def _times_before(words: Words, before: range) -> tuple[Phrase, ...]:
    phrases = words.phrases("phrase", before)
    words.use(at for phrase in phrases for at in phrase.positions)
    words.take_all("request", before)
    bare = words.phrases("answer", before)  # "a morning alarm"
    words.use(at for phrase in bare for at in phrase.positions)
    return (*phrases, *bare)


def _ways_to_split(words: Words, within: range) -> list[list[Part]]:
    """The request as one reminder or as several. It is both where that is not plain to see."""
    parts: list[Part] = []
    is_plain = True
    rest = within
    while len(parts) < MOST_PARTS and (found := joint_between_two(words, rest)):
        joint, is_plain_here = found
        is_plain = is_plain and is_plain_here
        parts.append(lead_of(words, range(rest.start, joint)))
        rest = range(joint, rest.stop)
    parts.append(lead_of(words, rest))
    return [parts] if is_plain else [parts, [lead_of(words, within)]]


def _readings(words: Words, splits: list[list[Part]], head: _Head, earlier: tuple[Phrase, ...]) -> Reading:
    now = words.sentence.now
    ways = []
    for first, *more in splits:
        leads = [first._replace(times=(*earlier, *first.times)), *more]
        for parts in list(product(*(ways_to_read(words, lead) for lead in leads)))[:MOST_OFFERED]:
            ways.append(_sharing([_wish_of(words, part) for part in parts]))
    speaks_of_waking = head.span.value == "wake" or any(
        span.value == "wake" for span in words.spans("asking")
    )
    waking = speaks_of_waking or (head.is_alarm and now.hour not in DAYTIME)
    return _reading_of(
        ways, now, is_alarm=head.is_alarm or head.span.value in ("tell", "notify"), waking=waking
    )


def _wish_of(words: Words, part: Part) -> _Wish:
    now = words.sentence.now
    strays = strays_in(words, part)
    times = list(part.times)
    while len(times) > 1 and not joined(times):  # as in "every hour on weekdays"
        strays.append(words.text(times.pop().positions))
    return _Wish(text_of(words, part), _whens_of(times, now) if times else (), tuple(strays))


def _whens_of(phrases: Sequence[Phrase], now: datetime) -> tuple[When, ...]:
    """A bare length counts from now, as in "an alarm for 20 minutes"."""
    whens = joined(phrases)
    moments = [when for when in whens if not (when.is_only_an_ending and when.length)]
    lengths = [when.length for when in whens if when.is_only_an_ending and when.length]
    if moments:  # "1h30" may be either, but "19h30" is a time of day
        lengths = [length for length in lengths if length.in_seconds < LONGEST_LIKE_A_CLOCK]
    return (*moments, *(joining.from_now(Present(now), length, 1) for length in lengths))


def _sharing(wishes: list[_Wish]) -> list[_Wish]:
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


def _reading_of(ways: list[list[_Wish]], now: datetime, *, is_alarm: bool, waking: bool) -> Reading:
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


def _asking_if_unsure(readings: list[Reading], wishes: list[_Wish], is_exact: bool) -> Reading:
    first = readings[0]
    runnable = [each for each in readings if all(call.is_complete for call in (each, *each.then))]
    if first not in runnable:
        return replace(next(call for call in (first, *first.then) if not call.is_complete), then=())
    strays = [stray for wish in wishes for stray in wish.strays]
    if len(runnable) > 1:
        doubt = "Which do you mean? You can also give another time."
    elif strays:
        doubt = f"{not_understood(strays)} You can also give another time."
    elif len(readings) > 1 or not is_exact:
        doubt = "Do you mean this? You can also give another time."
    else:
        return first
    return replace(first, doubt=doubt, missing="at", others=tuple(runnable[1:MOST_OFFERED]))


def _options_of(wish: _Wish, now: datetime, *, is_alarm: bool, waking: bool) -> Options:
    is_for_another_day = any(when.repeat or any(day > now.date() for day in when.days) for when in wish.whens)
    return options_for(wish.whens, now, waking=waking or (is_alarm and is_for_another_day))


def _calls(text: str, meaning: Sequence[Appointment]) -> list[Reading]:
    args: Arguments = {"text": text} if text else {}
    return [completed(args | time_arguments(appointment)) for appointment in meaning] or [completed(args)]


def time_arguments(appointment: Appointment) -> Arguments:
    repeat = {"repeat": str(appointment.repeat)} if appointment.repeat else {}
    return {"at": iso_time(appointment.at)} | repeat
