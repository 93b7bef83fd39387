"""Keeps of a model's readings what the transcript bears out."""

import re
from collections.abc import Sequence

from assistant.core.language.sentences import sentences_of
from assistant.core.llm.support import keeps_to_the_words, telling_stems
from assistant.features.meetings.model_reading import Reading, said_before
from assistant.features.meetings.note import (
    OTHER_SIDE,
    Kind,
    Point,
    Turn,
    says,
)

FROM_ONE_TURN = 0.6  # the share of a fact's telling words that its own turn must have
LEAST_TELLING_WORDS = 2  # of a point that says what it is about
LEAST_TELLING_WORDS_OF_A_QUOTE = 4
FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_PRICE = re.compile(rf"[$£€]({FIGURE.pattern})")


def point_of(reading: Reading, at: int, turns: Sequence[Turn]) -> Point | None:
    turn = turns[at]
    is_sound = _is_borne_out(reading.note, f"{said_before(at, turns)} {turn.text}")
    match reading.kind:
        case "promise" | "request" if is_sound:
            return Point(Kind.ACTION, reading.note, turn.seconds, _owner_of(reading, turn))
        case "decision" if is_sound:
            return Point(Kind.DECISION, reading.note, turn.seconds)
        case "fact" if is_sound and _is_told_by(turn, reading.note):
            return Point(Kind.SUMMARY, reading.note, turn.seconds)
        case "fact":
            return _quoted_figure(turn)
    return None


def _is_borne_out(note: str, spoken: str) -> bool:
    """A price must have been one: "it was six", of thousands, must not become "$6"."""
    return (
        len(telling_stems(note)) >= LEAST_TELLING_WORDS
        and not says("of_the_prompt", note)
        and not says("only_talk", note)
        and keeps_to_the_words(note, spoken)
        and set(_PRICE.findall(note)) <= set(FIGURE.findall(spoken))
    )


def _is_told_by(turn: Turn, fact: str) -> bool:
    """A fact that is pieced together from several turns, or from a question, is too often wrong."""
    stems = telling_stems(fact)
    is_of_one_turn = len(stems & telling_stems(turn.text)) >= FROM_ONE_TURN * len(stems)
    return is_of_one_turn and not is_open(closest_sentence(fact, turn))


def _quoted_figure(turn: Turn) -> Point | None:
    """The speaker's own words, where the model has seen a fact and then got it wrong."""
    for sentence in sentences_of(turn.text):
        says_of_what = len(telling_stems(sentence)) >= LEAST_TELLING_WORDS_OF_A_QUOTE
        if FIGURE.search(sentence) and says_of_what and not is_open(sentence):
            return quote(Kind.SUMMARY, sentence, turn)
    return None


def is_open(sentence: str) -> bool:
    return sentence.endswith("?") or says("proposing", sentence) or says("only_talk", sentence)


def quote(kind: Kind, sentence: str, turn: Turn) -> Point:
    """A sentence that begins with "It" comes with the one before, which says what that is."""
    sentences = sentences_of(turn.text)
    at = sentences.index(sentence)
    if at and says("referring_back", sentence):
        sentence = f"{sentences[at - 1]} {sentence}"
    return Point(kind, f"“{sentence}”", turn.seconds)


def _owner_of(reading: Reading, turn: Turn) -> str:
    """Where the wording is plain, it counts for more than the model's reading."""
    sentence = closest_sentence(reading.note, turn)
    other = OTHER_SIDE.get(turn.speaker, "")
    if says("offering", sentence):
        return turn.speaker
    if says("asking", sentence) or reading.kind == "request":
        return other
    return turn.speaker


def closest_sentence(words: str, turn: Turn) -> str:
    wanted = telling_stems(words)
    return max(sentences_of(turn.text), key=lambda sentence: len(wanted & telling_stems(sentence)))


def without_the_refused(points: Sequence[Point], asking: Turn) -> list[Point]:
    """Leaves out what a turn asked of the other side, or decided for both, once that side has said no."""
    return [
        point
        for point in points
        if point.seconds != asking.seconds or point.kind is Kind.SUMMARY or point.owner == asking.speaker
    ]
