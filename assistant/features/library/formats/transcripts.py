"""WebVTT, SRT, and the text that Zoom and Otter save, as the turns of their speakers."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from assistant.base.errors import InvalidInput
from assistant.features.library.documents import Document, Genre, Passage
from assistant.features.library.formats.notes import date_in
from assistant.features.library.formats.passages import LONGEST, packed, short, title_of
from assistant.features.library.kinds import TURN_HEADING

_TIMING = re.compile(r"(?m)^[ \t]*((?:\d+:)?\d\d?:\d\d)(?:[.,]\d+)? *-->.*$")
_NO_CUE = re.compile(r"(?ms)(?:\A|\n\n)(?:WEBVTT|STYLE|REGION)\b.*?(?=\n\n|\Z)")
_COMMENT = re.compile(r"(?s)\n\nNOTE\s(.*?)(?=\n\n|\Z)")
_ID_OF_THE_NEXT = re.compile(r"\n\n[^\n]*\n\Z|\n\d+\n\Z")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s([^<>]{1,80})>")
_TAG = re.compile(r"</?(?:[vcibu]|ruby|rt|lang|font)\b[^<>]*>|<[\d:.]+>|\{\\an\d\}")
_NAMED = re.compile(r"(?:- |>> )?([^\W\d][^:.!?\n]{0,40}(?:\.[^:.!?\n]{1,30})?): +(?=\S)")
_FREE_LINE = re.compile(r"\n[ \t]*\n\Z")
_OTTERS_FOOTER = re.compile(r"(?i)\s*Transcribed by \S*otter\.ai\S*\s*\Z")


@dataclass
class _Cue:
    start: str
    lines: list[str]
    speaker: str = ""


def subtitles(name: str, text: str) -> Document:
    """WebVTT or SRT. Writers of both break the rules, so a cue is all that stands between two timings."""
    parts = _TIMING.split(text)[1:]
    if not parts:
        raise InvalidInput("It is no transcript that can be read.")
    comments = [Passage(each) for each in _COMMENT.findall(text)]
    cues = [cue for start, body in zip(parts[::2], parts[1::2], strict=True) for cue in _cues_in(start, body)]
    if _rolls(cues):
        _drop_repeats(cues)
    if not any(each.speaker for each in cues):
        _find_names(cues)
    return _document(name, [*comments, *_turns(cues)])


def _cues_in(start: str, body: str) -> Iterator[_Cue]:
    """One for each voice in it."""
    start = re.sub(r"^00:(?=\d+:)", "", start)
    body = _NO_CUE.sub("", _COMMENT.sub("", body))
    without_id = _ID_OF_THE_NEXT.sub("", body)
    unvoiced, *voiced = _VOICE.split(without_id if without_id.strip() else body)
    for speaker, words in [("", unvoiced), *zip(voiced[::2], voiced[1::2], strict=True)]:
        lines = [" ".join(each.split()) for each in html.unescape(_TAG.sub("", words)).split("\n")]
        if any(lines):
            yield _Cue(start, [*filter(None, lines)], short(html.unescape(speaker)))


def _rolls(cues: list[_Cue]) -> bool:
    """Live captions show each line again, above the next."""
    repeats = sum(later.lines[0] == earlier.lines[-1] for earlier, later in pairwise(cues))
    return repeats * 2 >= len(cues) and any(len(each.lines) > 1 for each in cues)


def _drop_repeats(cues: list[_Cue]) -> None:
    shown: list[str] = []
    for cue in cues:
        repeated = next((n for n in range(len(cue.lines), 0, -1) if cue.lines[:n] == shown[-n:]), 0)
        shown = cue.lines
        cue.lines = cue.lines[repeated:]


def _find_names(cues: list[_Cue]) -> None:
    """Zoom writes "Name: words". Where few cues do, a colon is only a colon."""
    spoken = [each for each in cues if each.lines]
    named = Counter(bool(_NAMED.match(each.lines[0])) for each in spoken)
    if named[True] * 4 < len(spoken):
        return
    speaker = ""
    for cue in spoken:
        if found := _NAMED.match(cue.lines[0]):
            speaker = short(found[1])
            cue.lines[0] = cue.lines[0][found.end() :]
        cue.speaker = speaker


def spoken_text(name: str, text: str) -> Document:
    """Each turn stands under a line with its speaker and its time."""
    text = _OTTERS_FOOTER.sub("", text)
    headings = list(TURN_HEADING.finditer(text))
    # Where turns are set apart by a free line, "Let us meet at 10:30" in the middle of one begins none.
    set_apart = [
        headings[0],
        *(it for it in headings[1:] if _FREE_LINE.search(text, max(it.start() - 20, 0), it.start())),
    ]
    headings = set_apart if len(set_apart) * 2 > len(headings) else headings
    ends = [*(each.start() for each in headings[1:]), len(text)]
    cues = [
        _Cue(
            heading["time"], text[heading.end() : end].split(), short((heading["speaker"] or "").strip("[] "))
        )
        for heading, end in zip(headings, ends, strict=True)
    ]
    return _document(name, [Passage(text[: headings[0].start()]), *_turns(cues)])


def _turns(cues: list[_Cue]) -> list[Passage]:
    turns: list[Passage] = []
    for cue in (each for each in cues if each.lines):
        words = " ".join(cue.lines)
        if turns and turns[-1].speaker == cue.speaker and _goes_on(turns[-1].text, words):
            turns[-1].text += f" {words}"
        else:
            turns.append(Passage(words, cue.start, cue.speaker))
    return turns


def _goes_on(turn: str, words: str) -> bool:
    """A sentence is not cut, unless it never ends, as in captions that have no full stops."""
    room = LONGEST if turn.endswith((".", "!", "?")) else 3 * LONGEST
    return len(turn) + len(words) < room


def _document(name: str, turns: list[Passage]) -> Document:
    title = title_of(name)
    compact = re.search(r"(20\d\d)(\d\d)(\d\d)", title)
    return Document(
        Genre.TRANSCRIPT, title, packed(turns), time=date_in("-".join(compact.groups()) if compact else title)
    )
