"""Finds the words of a reminder's text that may be a part of its time, which is then only half understood."""

from assistant.base import wordings
from assistant.core.commands.words import Words
from assistant.core.language.times.phrases import Phrase, may_name_a_day, speaks_of_time
from assistant.features.reminders.reading.own_times import TAGGER_IS_SURE
from assistant.features.reminders.reading.reminder_parts import Part

_WEAK_MARKERS = ("of", "about", "for", "-")
_BEFORE_A_DAY = ("on", "every", "next", "this")
LONGEST_NAME_OF_A_DAY = 6  # in tokens, as "on my mother's birthday" is


def strays_in(words: Words, part: Part) -> list[str]:
    used = {at for phrase in part.times for at in phrase.positions}
    if (
        unread := _before_the_to(words, part, used)
        or _unknown_day(words, part)
        or _second_request(words, part)
    ):
        return [unread]
    beside = {at for phrase in part.times for at in _neighbours(words, phrase)}
    in_text = [at for at in sorted(beside - used) if at in part.text and words.word(at).isalnum()]
    return [words.text(range(at, at + 1)) for at in in_text if _may_be_of_a_time(words, at, part, used)]


def event_in(words: Words, part: Part) -> int | None:
    """Where the "before" of "an hour before the flight at 6" stands. The time after it is the flight's."""
    first_time = min((phrase.start for phrase in part.times), default=0)
    for at in range(part.text.start + 1, first_time):
        if words.word(at) in ("before", "ahead", "prior") and speaks_of_time(words.sentence.tokens[at - 1]):
            return at
    return None


def _before_the_to(words: Words, part: Part, used: set[int]) -> str:
    """What stands between "remind me" and "to" says when, unless a sentence begins there."""
    marker = next((at for at in part.text if words.word(at) == "to" and at not in used), None)
    if marker is None:
        return ""
    between = [at for at in range(part.text.start, marker) if at not in used]
    is_unmarked = not part.is_marked and not words.is_among(part.text.start, "subject_words")
    # In "on Friday of that week to call", the "of" only seemed to begin the text.
    follows_a_time = part.text.start - 2 in used and words.word(part.text.start - 1) in _WEAK_MARKERS
    goes_on = follows_a_time and any(speaks_of_time(words.sentence.tokens[at]) for at in between)
    return " ".join(words.text(range(at, at + 1)) for at in between) if is_unmarked or goes_on else ""


def _unknown_day(words: Words, part: Part) -> str:
    """As in "at 5 on payday", which would otherwise ring today."""
    whens = [when for phrase in part.times for when in phrase.readings]
    if any(when.days or when.period or when.repeat or when.instant for when in whens):
        return ""
    for phrase in part.times:
        if phrase.end in part.text and words.word(phrase.end) in _BEFORE_A_DAY:
            return words.text(range(phrase.end, part.text.stop))
    understood = {at for phrase in words.times.phrases() for at in phrase.positions}
    for at in part.text:
        if at not in understood and (day := _day_named_at(words, at, part.text)):
            return words.text(day)
    return ""


def _day_named_at(words: Words, start: int, text: range) -> range | None:
    """As in "on her birthday" and "the day after the party", but not in "work on the birthday card"."""
    if words.word(start + 1) in ("before", "after") and speaks_of_time(words.sentence.tokens[start]):
        return range(start, text.stop) if words.word(start - 1) in ("the", "a") else None
    if words.word(start) not in _BEFORE_A_DAY:
        return None
    for at in range(start + 1, min(start + LONGEST_NAME_OF_A_DAY, text.stop)):
        ends_there = at + 1 == text.stop or words.is_among(at + 1, "linking_words")
        if ends_there and may_name_a_day(words.sentence.tokens[at]):
            return range(start, at + 1)
    return None


def _second_request(words: Words, part: Part) -> str:
    """As in "… and remind me to buy milk"."""
    for span in words.spans("asking", part.text):
        if words.word(span.start) == "remind" and words.word(span.start - 1) in ("and", "then", "also"):
            return words.text(range(span.start, part.text.stop))
    return ""


def _neighbours(words: Words, phrase: Phrase) -> list[int]:
    """The words on both sides, but not the 112 of "call 112 at 5", nor the hour of "for an hour at 5"."""
    before = phrase.start - 1
    after = phrase.end + 1 if words.word(phrase.end) == "," else phrase.end
    is_a_count = words.word(before).isdecimal() and words.word(before - 1).isalpha()
    ends_a_length = any(
        other.end == phrase.start and words.word(other.start) == "for" for other in words.times.phrases()
    )
    if words.is_among(phrase.start, "leading_words") and (is_a_count or ends_a_length):
        return [after]
    return [before, after]


def _may_be_of_a_time(words: Words, position: int, part: Part, used: set[int]) -> bool:
    """By the word itself, or by the tagger, which also knows words that are in no list."""
    if speaks_of_time(words.sentence.tokens[position]):
        return True
    if position + 1 in used and position - 1 not in used:
        is_unfinished = words.word(position) in wordings.words("times", "unfinished_words")
        return is_unfinished or (words.sentence.chance("when", [position]) or 0) > TAGGER_IS_SURE
    if words.word(position + 1) in ("time", "timezone"):  # a zone that is not known
        return True
    following = [at for at in range(position, position + 3) if at in part.text and at not in used]
    return (words.sentence.chance("when", following) or 0) > TAGGER_IS_SURE
