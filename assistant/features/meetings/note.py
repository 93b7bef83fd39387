"""A meeting's note, as the page, the terminal and the library show it."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

import msgspec

from assistant.base import wordings
from assistant.base.clock import elapsed_text, local_time
from assistant.core.llm.support import adds_specifics, telling_stems
from assistant.features.library.wiki.actions import taken_on_aloud
from assistant.features.meetings.tables import Meeting, MeetingLine, Side
from assistant.inference.speech.joining import joined

ME = "Me"
THEM = "Them"
SPEAKERS = {Side.ME: ME, Side.THEM: THEM, None: ""}
OTHER_SIDE = {ME: THEM, THEM: ME}
LONG_TURN = 400  # characters, after which the next sentence begins another, with a time of its own
LONGEST_TURN = 1200
LONGEST_TURN_SECONDS = 60
LEAST_SHARED_WORDS = 2
SAME_POINT = 0.6  # the share of a sentence's telling words that an earlier one has
_SENTENCE_ENDS = (".", "?", "!", "。", "\uff1f", "\uff01")


class Kind(StrEnum):
    """A part of the note. Its value is stored."""

    SUMMARY = "Summary"
    DECISION = "Decisions"
    ACTION = "Action items"


class Point(msgspec.Struct, frozen=True):
    """One sentence of the note, with the second at which its turn began."""

    kind: Kind
    text: str
    seconds: float
    owner: str = ""

    @property
    def words(self) -> str:
        return f"{self.owner}: {self.text}" if self.owner else self.text

    @property
    def cited(self) -> str:
        return f"{self.text} ({elapsed_text(self.seconds)})"


class Turn(NamedTuple):
    """What one side said in a row."""

    seconds: float
    speaker: str
    text: str


class Note(msgspec.Struct, frozen=True):
    """All that is known of one meeting."""

    meeting: Meeting
    lines: Sequence[MeetingLine]
    turns: list[Turn]
    points: list[Point]

    def of_kind(self, kind: Kind) -> list[Point]:
        return [point for point in self.points if point.kind is kind]

    @property
    def remarks(self) -> list[tuple[float, str]]:
        return [(seconds, text) for seconds, text in self.meeting.remarks]

    def as_text(self) -> str:
        """For the terminal and the clipboard."""
        meeting = self.meeting
        about = [f"{local_time(meeting.started_at):%Y-%m-%d %H:%M}", ", ".join(meeting.attendees)]
        parts = [f"{meeting.title}\n{' · '.join(filter(None, about))}"]
        sections = {"My notes": meeting.notes.strip().splitlines()}
        for kind in Kind:
            sections[kind] = [f"- {each.words} ({elapsed_text(each.seconds)})" for each in self.of_kind(kind)]
        sections["Transcript"] = [_transcript_line(turn) for turn in self.turns_and_remarks()]
        parts += ["\n".join([heading, *lines]) for heading, lines in sections.items() if lines]
        return "\n\n".join(parts)

    def turns_and_remarks(self) -> list[Turn]:
        """A remark stands in brackets, with no speaker."""
        remarks = [Turn(seconds, "", f"[{text}]") for seconds, text in self.remarks]
        return sorted([*self.turns, *remarks], key=lambda turn: turn.seconds)


def _transcript_line(turn: Turn) -> str:
    speaker = f"{turn.speaker}: " if turn.speaker else ""
    return f"{elapsed_text(turn.seconds)}  {speaker}{turn.text}"


def note_of(meeting: Meeting, lines: Sequence[MeetingLine]) -> Note:
    """The action items that are plain from their wording are there with or without a model."""
    turns = turns_of(lines)
    written = written_points(meeting) if meeting.is_summed_up else []
    tasks = [point for point in written if point.kind is Kind.ACTION]
    plain = [point for point in plain_actions(turns) if not any(_is_worded_by(task, point) for task in tasks)]
    return Note(meeting, lines, turns, sorted([*written, *plain], key=lambda point: point.seconds))


def _is_worded_by(task: Point, plain: Point) -> bool:
    shared = telling_stems(task.text) & telling_stems(plain.text)
    return abs(task.seconds - plain.seconds) <= LONGEST_TURN_SECONDS and len(shared) >= LEAST_SHARED_WORDS


def says_the_same(sentence: str, earlier: str) -> bool:
    """With another name, day or figure, it does not."""
    stems = telling_stems(sentence)
    _, _, after_the_first_word = sentence.partition(" ")
    is_alike = len(stems & telling_stems(earlier)) >= SAME_POINT * len(stems)
    return is_alike and not adds_specifics(after_the_first_word, earlier)


def written_points(meeting: Meeting) -> list[Point]:
    return msgspec.convert(meeting.points, list[Point])


def turns_of(lines: Iterable[MeetingLine]) -> list[Turn]:
    turns: list[Turn] = []
    for line in lines:
        speaker = SPEAKERS[line.side]
        if turns and turns[-1].speaker == speaker and _goes_on(turns[-1], line):
            turns[-1] = turns[-1]._replace(text=joined(turns[-1].text, line.text))
        else:
            turns.append(Turn(line.seconds, speaker, line.text))
    return turns


def _goes_on(turn: Turn, line: MeetingLine) -> bool:
    if line.seconds - turn.seconds > LONGEST_TURN_SECONDS:
        return False
    is_between_sentences = turn.text.endswith(_SENTENCE_ENDS) and not line.text[0].islower()
    return len(turn.text) < (LONG_TURN if is_between_sentences else LONGEST_TURN)


def plain_actions(turns: Sequence[Turn]) -> list[Point]:
    found = {
        words: Point(Kind.ACTION, words, turn.seconds, owner or _who_is_asked(words, turn))
        for turn in turns
        for words, owner in taken_on_aloud(turn.text, turn.speaker)
    }
    return list(found.values())


def _who_is_asked(words: str, turn: Turn) -> str:
    return OTHER_SIDE.get(turn.speaker, "") if says("asking", words) else ""


def says(section: str, text: str) -> bool:
    return bool(wordings.wording("meetings", section).search(wordings.plain(text)))
