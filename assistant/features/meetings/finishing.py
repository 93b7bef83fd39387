"""Makes the finished note of a meeting's points, around the user's own notes."""

from collections.abc import Iterator, Sequence

from assistant.core.language.sentences import sentences_of
from assistant.core.llm.support import telling_stems
from assistant.features.meetings.checking import FIGURE, LEAST_TELLING_WORDS, closest_sentence, is_open, quote
from assistant.features.meetings.note import (
    LEAST_SHARED_WORDS,
    Kind,
    Point,
    Turn,
    plain_actions,
    says,
    says_the_same,
)

LEAST_ROOM_IN_A_SUMMARY = 10  # points
TURNS_FOR_A_POINT = 25  # so that a long meeting gets a longer summary
RARE_IN_TURNS = 5


def finished(points: Sequence[Point], notes: Sequence[str], turns: Sequence[Turn]) -> list[Point]:
    """Where the model has nothing on a plain decision or a line of the user's, the speaker's words stand."""
    read = {point.seconds for point in points if point.kind is Kind.DECISION}
    quoted = [point for point in _spoken_decisions(turns) if point.seconds not in read]
    tasks = plain_actions(turns)
    standing = [point for point in (*points, *quoted) if not _is_overturned(point, turns)]
    points = _without_repeats([point for point in standing if not _is_among(tasks, point)])
    settled = [point for point in points if point.kind is not Kind.SUMMARY]
    matters = telling_stems(" ".join([*notes, *(point.text for point in settled)]))
    facts = [point for point in points if point.kind is Kind.SUMMARY and _is_of_note(point, matters)]
    facts.sort(key=lambda point: len(matters & telling_stems(point.text)), reverse=True)
    answers = [_said_about(line, points, turns) for line in notes]
    summary = [point for point in (*answers, *facts) if point and point.kind is Kind.SUMMARY]
    room = max(LEAST_ROOM_IN_A_SUMMARY, len(notes), len(turns) // TURNS_FOR_A_POINT)
    return [*settled, *list(dict.fromkeys(summary))[:room]]


def _spoken_decisions(turns: Sequence[Turn]) -> Iterator[Point]:
    for turn in turns:
        for sentence in sentences_of(turn.text):
            has_a_subject = len(telling_stems(sentence)) >= LEAST_TELLING_WORDS
            if says("deciding", sentence) and has_a_subject and not is_open(sentence):
                yield quote(Kind.DECISION, sentence, turn)


def _said_about(line: str, points: Sequence[Point], turns: Sequence[Turn]) -> Point | None:
    """The point that has most of the words of a line of the user's, or else the spoken sentence that has."""
    wanted = telling_stems(line)
    least = min(LEAST_SHARED_WORDS, max(len(wanted), 1))

    def shared_with(said: Point | Turn) -> int:
        return len(wanted & telling_stems(said.text))

    point = max(points, key=shared_with, default=None)
    if point and shared_with(point) >= max(len(wanted) / 2, 1):
        return point
    turn = max(turns, key=shared_with, default=None)
    if turn and shared_with(turn) >= least:
        return quote(Kind.SUMMARY, closest_sentence(line, turn), turn)
    return None


def _without_repeats(points: Sequence[Point]) -> list[Point]:
    """A task is often said twice: when it is asked for, and when it is taken on."""
    kept: list[Point] = []
    for point in points:
        alike = [each for each in kept if point.kind in (each.kind, Kind.SUMMARY)]
        if not any(says_the_same(point.text, each.text) for each in alike):
            kept.append(point)
    return kept


def _is_among(tasks: Sequence[Point], point: Point) -> bool:
    """A model takes "Agreed, I will send it" for a decision. The note has it among the action items."""
    return point.kind is Kind.DECISION and any(
        task.seconds == point.seconds and says_the_same(point.text, task.text) and task.owner
        for task in tasks
    )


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
    stems = telling_stems(fact.text)
    return any(map(FIGURE.match, stems)) or len(matters & stems) >= LEAST_SHARED_WORDS
