"""Has a capable model read a meeting in parts, and keeps those of its sentences that the words bear out."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from assistant.base.text import count_text, one_line, storable
from assistant.core.llm.client import Target
from assistant.features.library.lab_results import categories_of, lab_results_in
from assistant.features.library.model_work import ModelWork
from assistant.features.meetings.book import MeetingBook
from assistant.features.meetings.checking import point_of, without_the_refused
from assistant.features.meetings.finishing import finished
from assistant.features.meetings.model_reading import INSTRUCTIONS, Reading, is_worth_reading, question_about
from assistant.features.meetings.note import Note, Point, Turn, written_points
from assistant.privacy.masking import mask

TURNS_IN_A_PART = 10
MOST_TOKENS = 120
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
        turns = note.turns
        part = range(len(turns))[note.meeting.turns_read :][:TURNS_IN_A_PART]
        points = written_points(note.meeting)
        is_the_last = part.stop >= len(turns)
        async with self._runs.logged("meeting") as run:
            for at in part:
                if is_worth_reading(at, turns):
                    points = await self._after_turn(at, turns, points, target)
            if is_the_last:
                points = finished(points, _lines_of_notes(note), turns)
            await book.store_points(
                note.meeting, msgspec.to_builtins(points), part.stop, is_the_last=is_the_last
            )
            run.summary = f"{count_text(len(part), 'turn')} of a meeting."

    async def _after_turn(
        self, at: int, turns: Sequence[Turn], points: list[Point], target: Target
    ) -> list[Point]:
        """The points so far, with what this turn adds or takes back."""
        question = question_about(at, turns)
        categories = categories_of(question, lab_results_in([question]))
        if not self._llm.clearance(target).allows(*categories):
            return points
        reading = await self._model.ask_for(Reading, target, categories, INSTRUCTIONS, question, MOST_TOKENS)
        if reading.kind == "refusal" and at:
            return without_the_refused(points, turns[at - 1])
        point = point_of(reading, at, turns)
        if point is None:
            return points
        text = await self._guarded(one_line(storable(point.text), LONGEST_SENTENCE), target, categories)
        return [*points, replace(point, text=text)] if text else points


def _lines_of_notes(note: Note) -> list[str]:
    return [line for line in mask(note.meeting.notes).splitlines() if line.strip()][:MOST_LINES_OF_NOTES]
