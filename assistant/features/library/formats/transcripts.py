"""Reads WebVTT, SRT, and the text that Zoom and Otter save, as the turns of their speakers."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from assistant.base.errors import InvalidInput
from assistant.features.library.documents import Document, Genre, Passage
from assistant.features.library.formats.notes import date_in
from assistant.features.library.formats.passages import LONGEST, packed, short, title_of
from assistant.features.library.kinds import TURN_HEADING

LONGEST_UNFINISHED_TURN = 3 * LONGEST
_TIMING = re.compile(r"(?m)^[ \t]*((?:\d+:)?\d\d?:\d\d)(?:[.,]\d+)? *-->.*$")
_NO_CUE = re.compile(r"(?ms)(?:\A|\n\n)(?:WEBVTT|STYLE|REGION)\b.*?(?=\n\n|\Z)")
_COMMENT = re.compile(r"(?s)\n\nNOTE\s(.*?)(?=\n\n|\Z)")
_ID_OF_THE_NEXT = re.compile(r"\n\n[^\n]*\n\Z|\n\d+\n\Z")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s([^<>]{1,80})>")
_TAG = re.compile(r"</?(?:[vcibu]|ruby|rt|lang|font)\b[^<>]*>|<[\d:.]+>|\{\\an\d\}")
_NAMED = re.compile(r"(?:- |>> )?([^\W\d][^:.!?\n]{0,40}(?:\.[^:.!?\n]{1,30})?): +(?=\S)")
_FREE_LINE = re.compile(r"\n[ \t]*\n\Z")
_ZERO_HOURS = re.compile(r"^00:(?=\d+:)")
_COMPACT_DATE = re.compile(r"(20\d\d)(\d\d)(\d\d)")
_OTTERS_FOOTER = re.compile(r"(?i)\s*Transcribed by \S*otter\.ai\S*\s*\Z")


@dataclass
class _Cue:
    """Words that are shown together from one time on."""

    start: str
    lines: list[str]
    speaker: str = ""


def subtitles(name: str, text: str) -> Document:
    """Reads WebVTT or SRT. Writers of both break the rules, so a cue is all that is between two timings."""
    _, *parts = _TIMING.split(text)
    if not parts:
        raise InvalidInput("It is no transcript that can be read.")
    comments = [Passage(comment) for comment in _COMMENT.findall(text)]
    cues: list[_Cue] = []
    for start, body in zip(parts[::2], parts[1::2], strict=True):
        cues += _cues_in(_ZERO_HOURS.sub("", start), body)
    if _are_rolling(cues):
        _drop_repeats(cues)
    if not any(cue.speaker for cue in cues):
        _find_names(cues)
    return _document(name, [*comments, *_turns(cues)])


def _cues_in(start: str, body: str) -> Iterator[_Cue]:
    """A cue for each voice in the body."""
    body = _NO_CUE.sub("", _COMMENT.sub("", body))
    without_id = _ID_OF_THE_NEXT.sub("", body)
    if without_id.strip():
        body = without_id
    unvoiced, *voiced = _VOICE.split(body)
    for speaker, markup in [("", unvoiced), *zip(voiced[::2], voiced[1::2], strict=True)]:
        words = html.unescape(_TAG.sub("", markup))
        lines = [" ".join(line.split()) for line in words.split("\n") if line.strip()]
        if lines:
            yield _Cue(start, lines, short(html.unescape(speaker)))


def _are_rolling(cues: list[_Cue]) -> bool:
    """Live captions show each line again, above the next."""
    repeats = sum(later.lines[0] == earlier.lines[-1] for earlier, later in pairwise(cues))
    return repeats * 2 >= len(cues) and any(len(cue.lines) > 1 for cue in cues)


def _drop_repeats(cues: list[_Cue]) -> None:
    shown: list[str] = []
    for cue in cues:
        repeated = _overlap(shown, cue.lines)
        shown = cue.lines
        cue.lines = cue.lines[repeated:]


def _overlap(earlier: list[str], later: list[str]) -> int:
    """How many lines both end the earlier cue and begin the later one."""
    for count in range(len(later), 0, -1):
        if later[:count] == earlier[-count:]:
            return count
    return 0


def _find_names(cues: list[_Cue]) -> None:
    """Zoom writes "Name: words". Where under a quarter of the cues do, a colon is only a colon."""
    spoken = [cue for cue in cues if cue.lines]
    named = [cue for cue in spoken if _NAMED.match(cue.lines[0])]
    if len(named) * 4 < len(spoken):
        return
    speaker = ""
    for cue in spoken:
        if name := _NAMED.match(cue.lines[0]):
            speaker = short(name[1])
            cue.lines[0] = cue.lines[0][name.end() :]
        cue.speaker = speaker


def spoken_text(name: str, text: str) -> Document:
    """Reads a text in which each turn stands under a line with its speaker and its time."""
    text = _OTTERS_FOOTER.sub("", text)
    headings = _turn_headings(text)
    ends = [*(heading.start() for heading in headings[1:]), len(text)]
    cues = []
    for heading, end in zip(headings, ends, strict=True):
        speaker = short((heading["speaker"] or "").strip("[] "))
        cues.append(_Cue(heading["time"], text[heading.end() : end].split(), speaker))
    preamble = Passage(text[: headings[0].start()])
    return _document(name, [preamble, *_turns(cues)])


def _turn_headings(text: str) -> list[re.Match[str]]:
    """Where turns are set apart by a free line, "Let us meet at 10:30" in the middle of one begins none."""
    headings = list(TURN_HEADING.finditer(text))
    set_apart = [headings[0], *filter(_follows_a_free_line, headings[1:])]
    return set_apart if len(set_apart) * 2 > len(headings) else headings


def _follows_a_free_line(heading: re.Match[str]) -> bool:
    just_before = heading.string[max(heading.start() - 20, 0) : heading.start()]
    return bool(_FREE_LINE.search(just_before))


def _turns(cues: list[_Cue]) -> list[Passage]:
    return as_turns(Passage(" ".join(cue.lines), cue.start, cue.speaker) for cue in cues if cue.lines)


def as_turns(parts: Iterable[Passage]) -> list[Passage]:
    """Joins what one speaker says in a row."""
    turns: list[Passage] = []
    for part in parts:
        if turns and turns[-1].speaker == part.speaker and _has_room(turns[-1].text, part.text):
            turns[-1].text += f" {part.text}"
        else:
            turns.append(Passage(part.text, part.place, part.speaker))
    return turns


def _has_room(turn: str, words: str) -> bool:
    """A sentence is not cut, unless it never ends, as in captions that have no full stops."""
    room = LONGEST if turn.endswith((".", "!", "?")) else LONGEST_UNFINISHED_TURN
    return len(turn) + len(words) < room


def _document(name: str, turns: list[Passage]) -> Document:
    title = title_of(name)
    compact_date = _COMPACT_DATE.search(title)
    time = date_in("-".join(compact_date.groups()) if compact_date else title)
    return Document(Genre.TRANSCRIPT, title, packed(turns), time=time)
