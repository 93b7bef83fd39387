"""Tells the times that say when to remind from those that belong to the reminder's text."""

from enum import Enum, auto

from assistant.core.commands.words import Words
from assistant.core.language.times.phrases import Phrase
from assistant.core.language.times.values import When

TAGGER_IS_SURE = 0.85
LONGEST_LEAD_TO_AN_EVENT = 4  # in words, as in "for my big job interview"


class Role(Enum):
    """What a time within the text is."""

    WHEN = auto()
    TEXT = auto()
    UNSURE = auto()


def role_of(words: Words, phrase: Phrase, text: range, *, has_time: bool) -> Role:
    """Goes by the words around it. Where they leave it open, the tagger decides if it is sure."""
    role = _by_its_neighbours(words, phrase, text, has_time)
    if role is not Role.TEXT and _follows_an_event(words, phrase, text):
        return Role.UNSURE
    return by_the_tagger(words, phrase.positions) if role is Role.UNSURE else role


def by_the_tagger(words: Words, positions: range) -> Role:
    chance = words.sentence.chance("when", positions)
    if chance is None or 1 - TAGGER_IS_SURE < chance < TAGGER_IS_SURE:
        return Role.UNSURE
    return Role.WHEN if chance >= TAGGER_IS_SURE else Role.TEXT


def _by_its_neighbours(words: Words, phrase: Phrase, text: range, has_time: bool) -> Role:
    if phrase.readings and not any(_may_be_to_come(when, words) for when in phrase.readings):
        return Role.TEXT
    if words.word(phrase.end) == "'" or _is_quoted(words, phrase, text):
        return Role.TEXT
    is_led = words.is_among(phrase.start, "leading_words")
    before = phrase.start - 1
    if before in text and words.is_among(before, "tying_words") and not _is_only_a_particle(words, phrase):
        return Role.TEXT
    if words.is_among(phrase.start, "own_lead_words"):
        return Role.TEXT if has_time else Role.UNSURE
    if _ends_there(words, phrase, text):
        return Role.WHEN
    is_loose = any(when.is_loose for when in phrase.readings)
    return Role.UNSURE if is_led and not is_loose else Role.TEXT


def _follows_an_event(words: Words, phrase: Phrase, text: range) -> bool:
    """In "pack for the flight at 6", the time may be the flight's, when it is too late to pack."""
    event = words.ending("event", range(text.start, phrase.start))
    if event is None or words.word(phrase.start) not in ("at", "on"):
        return False
    nearby = range(max(text.start, event.start - LONGEST_LEAD_TO_AN_EVENT), event.start)
    return words.find("preparing_for", nearby) is not None


def _may_be_to_come(when: When, words: Words) -> bool:
    if when.is_only_an_ending or when.since or (when.shift and not when.clocks):
        return False
    return not when.days or max(when.days) >= words.sentence.now.date()


def _is_only_a_particle(words: Words, phrase: Phrase) -> bool:
    """In "call her at 5" and "ask what it is about tomorrow", the word before the time does not take it."""
    before = words.word(phrase.start - 1)
    is_led = words.is_among(phrase.start, "leading_words")
    if before in ("her", "a"):
        return is_led
    return before in ("to", "about", "of") and words.word(phrase.start) in ("at", "on", "in", "every")


def _is_quoted(words: Words, phrase: Phrase, text: range) -> bool:
    return sum(words.word(at) == '"' for at in range(text.start, phrase.start)) % 2 == 1


def _ends_there(words: Words, phrase: Phrase, text: range) -> bool:
    after = phrase.end
    if after not in text or words.word(after) in ",.;:!?)" or words.is_among(after, "linking_words"):
        return True
    return any(other.start == after for other in words.times.phrases())
