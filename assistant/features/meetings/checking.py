"""Keeps of a model's minutes what the transcript bears out."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from assistant.core.llm.support import keeps_to_the_words, telling_stems
from assistant.features.meetings.model_reading import (
    LEAST_SHARED_WORDS,
    Minutes,
    around,
    as_text,
    closest_sentence,
    owner_of,
    place_of,
    spoken_decisions,
)
from assistant.features.meetings.note import Kind, Point, Turn, says, says_the_same

MOST_IN_A_SUMMARY = 10
RARE_IN_TURNS = 5
FROM_ONE_TURN = 0.6  # the share of a summary sentence's telling words that its own turn must have


def points_in(minutes: Minutes, part: Sequence[Turn]) -> list[Point]:
    return [*_actions(minutes, part), *_decisions(minutes, part), *_facts(minutes, part)]


def _placed(sentences: Sequence[str], part: Sequence[Turn]) -> Iterator[tuple[str, int]]:
    """Those that add nothing to what was said, each with the index of its turn."""
    for sentence in sentences:
        at = place_of(sentence, part)
        if (
            at is not None
            and not says("of_the_prompt", sentence)
            and keeps_to_the_words(sentence, as_text(around(at, part)))
        ):
            yield sentence, at


def _actions(minutes: Minutes, part: Sequence[Turn]) -> Iterator[Point]:
    for task, at in _placed(minutes.actions, part):
        if (owner := owner_of(task, at, part)) is not None:
            yield Point(Kind.ACTION, task, part[at].seconds, owner)


def _decisions(minutes: Minutes, part: Sequence[Turn]) -> Iterator[Point]:
    """A decision was worded as one, and the model has noted it. It stands in the speaker's own words."""
    noted = [telling_stems(each) for each in (*minutes.decisions, *minutes.summary, *minutes.actions)]
    for spoken in spoken_decisions(part):
        if any(stems & telling_stems(spoken.text) for stems in noted):
            yield replace(spoken, text=f"“{spoken.text}”")


def _facts(minutes: Minutes, part: Sequence[Turn]) -> Iterator[Point]:
    """One that is pieced together from several turns is too often wrong."""
    for fact, at in _placed(minutes.summary, part):
        stems = telling_stems(fact)
        is_of_one_turn = len(stems & telling_stems(part[at].text)) >= FROM_ONE_TURN * len(stems)
        if is_of_one_turn and not says("proposing", part[at].text) and not says("only_talk", fact):
            yield Point(Kind.SUMMARY, fact, part[at].seconds)


def without_repeats(points: Sequence[Point]) -> list[Point]:
    """A task is often said twice: when it is asked for, and when it is taken on."""
    kept: list[Point] = []
    for point in points:
        alike = [each for each in kept if point.kind in (each.kind, Kind.SUMMARY)]
        if not any(says_the_same(point.text, each.text) for each in alike):
            kept.append(point)
    return kept


def around_the_notes(points: Sequence[Point], notes: Sequence[str], turns: Sequence[Turn]) -> list[Point]:
    """The finished note. Where the model has nothing on a line of the user's, the speaker's words stand."""
    points = [point for point in points if not _is_overturned(point, turns)]
    settled = [point for point in points if point.kind is not Kind.SUMMARY]
    matters = telling_stems(" ".join([*notes, *(point.text for point in settled)]))
    facts = [point for point in points if point.kind is Kind.SUMMARY and _is_of_note(point, matters)]
    quotes = []
    for line in notes:
        wanted = telling_stems(line)
        at = place_of(line, turns)
        is_covered = any(
            len(wanted & telling_stems(each.text)) >= len(wanted) / 2 for each in settled + facts
        )
        if at is not None and not is_covered:
            quotes.append(Point(Kind.SUMMARY, f"“{closest_sentence(line, turns[at])}”", turns[at].seconds))
    facts.sort(key=lambda point: len(matters & telling_stems(point.text)), reverse=True)
    return [*settled, *[*quotes, *facts][:MOST_IN_A_SUMMARY]]


def _is_overturned(point: Point, turns: Sequence[Turn]) -> bool:
    """Whether a later turn goes back on the same matter. Only a rare word shows that."""
    if point.kind is Kind.ACTION:
        return False
    stems = [telling_stems(turn.text) for turn in turns]
    rare = {
        stem for stem in telling_stems(point.text) if sum(stem in each for each in stems) <= RARE_IN_TURNS
    }
    return any(
        turn.seconds > point.seconds and rare & its_stems and says("reversing", turn.text)
        for turn, its_stems in zip(turns, stems, strict=True)
    )


def _is_of_note(fact: Point, matters: set[str]) -> bool:
    """Small talk has no figure, and nothing to do with what was noted, decided or taken on."""
    return any(map(str.isdigit, fact.text)) or len(matters & telling_stems(fact.text)) >= LEAST_SHARED_WORDS
