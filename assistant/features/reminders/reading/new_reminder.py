"""Reads a request for a new reminder or alarm."""

from dataclasses import replace
from itertools import product
from typing import NamedTuple

from assistant.core.commands.command import Arguments, Reading
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.words import Words, not_understood
from assistant.core.language.grammar import Span
from assistant.core.language.times.phrases import Phrase
from assistant.core.language.times.values import When
from assistant.features.reminders.reading import REMINDER_WORDINGS
from assistant.features.reminders.reading.reminder_parts import (
    Part,
    joint_between_two,
    lead_of,
    text_of,
    ways_to_read,
)
from assistant.features.reminders.reading.wishes import (
    MOST_OFFERED,
    Wish,
    completed,
    reading_of,
    sharing,
    whens_from,
    wish_of,
)
from assistant.features.reminders.tables import ALARM

MOST_PARTS = 10
DAYTIME = range(6, 18)  # an alarm that is set outside these hours is for waking
_OTHER_ACTIONS = ("cancelling", "skipping", "silencing", "snoozing")


class _Head(NamedTuple):
    """The words that ask: a verb such as "remind me", or a noun."""

    span: Span
    is_noun: bool
    is_alarm: bool  # so it needs no text


def read_new_reminder(sentence: Sentence) -> Reading | None:
    words = Words(sentence, REMINDER_WORDINGS)
    head = _head_of(words)
    if head is None:
        return None
    words.use(head.span.positions)
    before = range(words.all.start, head.span.start)
    after = range(head.span.end, words.all.stop)
    lead = lead_of(words, after)
    if _is_another_request(words, before) if head.is_noun else _only_asks(words, head, lead):
        return None
    text_before = range(0) if text_of(words, lead) else _text_before(words, head, before)
    if text_before:
        reading = _read_with_text_before(words, head, lead, text_before)
    else:
        reading = _read_with_text_after(words, head, lead)
    words.use(after)
    words.take_all("i_must")
    return words.settle(reading, "request")


def _read_with_text_after(words: Words, head: _Head, lead: Part) -> Reading:
    """As in "remind me at 5 to call Ann", and in "set an alarm for 7", which has none."""
    before = range(words.all.start, head.span.start)
    is_sure = _is_plain(words, head, before, lead)
    splits = _ways_to_split(words, range(head.span.end, words.all.stop))
    reading = _readings(words, splits, head, _times_before(words, before))
    # An alarm gets a name only after a word such as "called".
    if head.is_alarm and not lead.is_marked and reading.is_complete and reading.args["text"] != ALARM:
        reading = replace(reading, doubt=not_understood([reading.args["text"]]))
    return replace(reading, sure=is_sure)


def _read_with_text_before(words: Words, head: _Head, lead: Part, text: range) -> Reading:
    """As in "a gym alarm for 7", or "I have a call at 2, remind me". Only "add … to my reminders" is sure."""
    before = range(words.all.start, head.span.start)
    is_sure = head.is_noun and _is_plain(words, head, before, lead) and words.word(text.stop) in ("to", "on")
    earlier = _times_before(words, range(before.start, text.start))
    reading = _readings(words, [[Part(text, lead.times, is_marked=True)]], head, earlier)
    words.use(range(text.start, before.stop))
    return replace(reading, sure=is_sure)


def _is_another_request(words: Words, before: range) -> bool:
    """As are "cancel the reminder to call" and "did I set an alarm?"."""
    opening = words.trimmed(before, "small")
    return bool(words.find("whether", before)) or any(
        words.starting(kind, opening) for kind in _OTHER_ACTIONS
    )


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
    reading = reading_of([[Wish(text, whens)]], answer.now, is_alarm=text == ALARM, waking=text == ALARM)
    if "repeat" in known and not any(when.repeat for when in whens) and reading.is_complete:
        return replace(reading, args=reading.args | {"repeat": known["repeat"]})
    return reading


def whens_in_answer(words: Words) -> tuple[When, ...]:
    """What an answer may mean that gives a time and nothing else."""
    phrases = words.phrases("answer")
    words.use(at for phrase in phrases for at in phrase.positions)
    if not phrases or not words.has_only("around_an_answer", words.all):
        return ()
    return whens_from(phrases, words.sentence.now)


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
            ways.append(sharing([wish_of(words, part) for part in parts]))
    speaks_of_waking = head.span.value == "wake" or any(
        span.value == "wake" for span in words.spans("asking")
    )
    waking = speaks_of_waking or (head.is_alarm and now.hour not in DAYTIME)
    return reading_of(
        ways, now, is_alarm=head.is_alarm or head.span.value in ("tell", "notify"), waking=waking
    )
