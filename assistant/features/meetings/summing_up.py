"""Has a capable model read a meeting in parts, and keeps those of its sentences that the words bear out."""

import math
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from assistant.base.categories import Category
from assistant.base.text import count_text, one_line, storable
from assistant.core.llm.client import Target
from assistant.features.library.lab_results import categories_of, lab_results_in
from assistant.features.library.model_work import ModelWork
from assistant.features.meetings.book import MeetingBook
from assistant.features.meetings.checking import around_the_notes, points_in, without_repeats
from assistant.features.meetings.model_reading import (
    INSTRUCTIONS,
    Minutes,
    as_text,
)
from assistant.features.meetings.note import Note, Point, Turn, written_points
from assistant.privacy.masking import mask

PART_CHARACTERS = 3000  # a small model misses more of a longer part
NOTES_CHARACTERS = 600
LEAST_WORDS = 20  # of a meeting that is worth summing up
MOST_TOKENS = 400
LONGEST_SENTENCE = 300
MOST_LINES_OF_NOTES = 50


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
            if len(as_text(note.turns).split()) >= LEAST_WORDS:
                points = without_repeats([*points, *await self._points_of(part, note, target)])
            if is_the_last:
                points = around_the_notes(points, _lines_of_notes(note), note.turns)
            await book.store_points(
                note.meeting, msgspec.to_builtins(points), turns_read, is_the_last=is_the_last
            )
            run.summary = f"{count_text(len(part), 'turn')} of a meeting."

    async def _points_of(self, part: Sequence[Turn], note: Note, target: Target) -> list[Point]:
        notes = one_line("; ".join(_lines_of_notes(note)), NOTES_CHARACTERS) or "none"
        text = f"The user's notes: {notes}\n{as_text(part)}"
        categories = _categories_of(text)
        if not self._llm.clearance(target).allows(*categories):
            return []
        minutes = await self._model.ask_for(Minutes, target, categories, INSTRUCTIONS, text, MOST_TOKENS)
        points = []
        for point in points_in(minutes, part):
            if text := await self._guarded(
                one_line(storable(point.text), LONGEST_SENTENCE), target, categories
            ):
                points.append(replace(point, text=text))
        return points


def _lines_of_notes(note: Note) -> list[str]:
    return [line for line in mask(note.meeting.notes).splitlines() if line.strip()][:MOST_LINES_OF_NOTES]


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
