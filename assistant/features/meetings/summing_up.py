"""Has a capable model read a meeting in parts, and keeps those of its sentences that the words bear out."""

import math
from collections.abc import Sequence

import msgspec

from assistant.base.categories import Category
from assistant.base.text import count_text, one_line, storable
from assistant.core.llm.client import Target
from assistant.core.llm.support import keeps_to_the_words, telling_stems
from assistant.features.library.lab_results import categories_of, lab_results_in
from assistant.features.library.model_work import ModelWork
from assistant.features.meetings.book import MeetingBook
from assistant.features.meetings.model_reading import (
    CHOOSING,
    INSTRUCTIONS,
    Choice,
    Minutes,
    around,
    as_text,
    owner_of,
    place_of,
)
from assistant.features.meetings.note import Kind, Note, Point, Turn, written_points
from assistant.privacy.masking import mask

PART_CHARACTERS = 3000  # a small model misses more of a longer part
NOTES_CHARACTERS = 600
LEAST_WORDS = 20  # of a meeting that is worth summing up
MOST_TOKENS = 400
LONGEST_SENTENCE = 300
MOST_IN_A_SUMMARY = 8
SAME_POINT = 0.7  # the share of a sentence's telling words that an earlier one has


class Summariser(ModelWork):
    """Reads one part a call, so that little is lost when a question interrupts it."""

    @property
    def has_a_model(self) -> bool:
        return self._target() is not None

    async def read_on(self, book: MeetingBook, meeting_id: int) -> None:
        await self._llm.locate()
        target = self._target()
        if target is None:
            return
        note = await book.note(meeting_id)
        part = _next_part(note, target)
        points = written_points(note.meeting)
        turns_read = note.meeting.turns_read + len(part)
        is_the_last = turns_read >= len(note.turns)
        async with self._runs.logged("meeting") as run:
            if sum(len(turn.text.split()) for turn in note.turns) >= LEAST_WORDS:
                points = _without_repeats([*points, *await self._points_of(part, note, target)])
            if is_the_last:
                points = await self._shortened(points, note, target)
            await book.store_points(
                note.meeting, msgspec.to_builtins(points), turns_read, is_the_last=is_the_last
            )
            run.summary = f"{count_text(len(part), 'turn')} of a meeting."

    async def _points_of(self, part: Sequence[Turn], note: Note, target: Target) -> list[Point]:
        notes = one_line(mask(note.meeting.notes).replace("\n", "; "), NOTES_CHARACTERS) or "none"
        text = f"The user's notes: {notes}\n{as_text(part)}"
        categories = _categories_of(text)
        if not self._llm.clearance(target).allows(*categories):
            return []
        minutes = await self._model.ask_for(Minutes, target, categories, INSTRUCTIONS, text, MOST_TOKENS)
        # A sentence that comes twice counts as the first of these.
        sentences = {
            Kind.ACTION: minutes.actions,
            Kind.DECISION: minutes.decisions,
            Kind.SUMMARY: minutes.summary,
        }
        points = [
            await self._checked(kind, each, part, target) for kind in sentences for each in sentences[kind]
        ]
        return [point for point in points if point]

    async def _checked(self, kind: Kind, sentence: str, part: Sequence[Turn], target: Target) -> Point | None:
        sentence = one_line(storable(sentence), LONGEST_SENTENCE)
        at = place_of(sentence, part)
        if at is None:
            return None
        said = as_text(around(at, part))
        categories = _categories_of(said)
        owner = owner_of(sentence, at, part) if kind is Kind.ACTION else ""
        if owner is None or not keeps_to_the_words(sentence, said):
            return None
        text = await self._guarded(sentence, target, categories)
        return Point(kind, text, part[at].seconds, owner) if text else None

    async def _shortened(self, points: list[Point], note: Note, target: Target) -> list[Point]:
        """What the user has noted stays in the summary, and the model chooses from the rest."""
        summary = [point for point in points if point.kind is Kind.SUMMARY]
        if len(summary) <= MOST_IN_A_SUMMARY:
            return points
        listing = "\n".join(f"{number}. {point.text}" for number, point in enumerate(summary, 1))
        instructions = CHOOSING.format(MOST_IN_A_SUMMARY)
        choice = await self._model.ask_for(
            Choice, target, _categories_of(listing), instructions, listing, MOST_TOKENS
        )
        chosen = [summary[number - 1] for number in choice.numbers if 0 < number <= len(summary)]
        noted = _closest_to_the_notes(summary, note.meeting.notes)
        kept = list(dict.fromkeys([*noted, *(chosen or summary)]))[: max(MOST_IN_A_SUMMARY, len(noted))]
        return [point for point in points if point.kind is not Kind.SUMMARY or point in kept]


def _categories_of(text: str) -> frozenset[Category]:
    return categories_of(text, lab_results_in([text]))


def _next_part(note: Note, target: Target) -> list[Turn]:
    """The parts are of about one length, so that the last is no mere farewell."""
    unread = note.turns[note.meeting.turns_read :]
    room = min(PART_CHARACTERS, target.context_tokens - NOTES_CHARACTERS)
    left = len(as_text(unread))
    length = left / max(math.ceil(left / room), 1)
    part: list[Turn] = []
    for turn in unread:
        if len(as_text(part)) >= length:
            break
        part.append(turn)
    return part


def _without_repeats(points: list[Point]) -> list[Point]:
    kept: list[Point] = []
    for point in points:
        stems = telling_stems(point.text)
        if not any(len(stems & telling_stems(each.text)) >= SAME_POINT * len(stems) for each in kept):
            kept.append(point)
    return kept


def _closest_to_the_notes(summary: list[Point], notes: str) -> list[Point]:
    """For each line of the notes, the sentence that has most of its words."""
    closest = []
    for line in notes.splitlines():
        shared = {point: len(telling_stems(line) & telling_stems(point.text)) for point in summary}
        if any(shared.values()):
            closest.append(max(shared, key=shared.__getitem__))
    return closest
