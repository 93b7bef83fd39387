"""Reads a recorded trace of the desktop, which has one JSON object on each line, into samples."""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache, partial
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Annotated, Any, TextIO

import msgspec

from assistant.base.clock import local_time
from assistant.base.errors import InvalidInput
from assistant.base.text import one_line, size_text
from assistant.base.values import EmotionState
from assistant.core.nudges.calls import looks_like_call
from assistant.core.senses.activity import Sample
from assistant.privacy.manager import PrivacyManager
from assistant.privacy.masking import mask
from assistant.privacy.sensors import MAX_TITLE

MAX_BYTES = 10**9
MAX_LINE = 100_000
MASKED_OF_TITLE = MAX_TITLE * 8  # characters; a secret that the cut would halve is still seen whole
QUOTED_IN_ERROR = 40  # characters
COARSE_SECONDS = 5
YEARS = range(1971, 9000)
# What each key's value must be, as an error says it.
EXPECTED = {
    "time": "given, as text",
    "idle_seconds": "given, as a number from 0 on",
    "app": "text",
    "title": "text",
    "fullscreen": "true or false",
    "emotion": "text",
}


class _Line(msgspec.Struct):
    """One line of a trace."""

    time: str
    idle_seconds: Annotated[float, msgspec.Meta(ge=0, le=1e9)] | None
    app: str | None = None
    title: str | None = None
    fullscreen: bool | None = None
    emotion: str | None = None


def is_coarse(first: list[Sample]) -> bool:
    """Whether a trace's first samples lie too far apart to show a stillness of a few seconds."""
    steps = [(later.time - earlier.time).total_seconds() for earlier, later in pairwise(first)]
    return bool(steps) and median(steps) >= COARSE_SECONDS


def open_trace(file: Path) -> TextIO:
    """Opens a trace's file, and refuses one that is too large or cannot be read."""
    try:
        size = file.stat().st_size
        if size > MAX_BYTES:
            raise InvalidInput(f"{file} is too large: {size_text(size)}, and the limit is 1 GB.")
        return file.open(encoding="utf-8-sig", errors="surrogateescape")
    except OSError as cause:
        raise InvalidInput(f"{file} cannot be read: {cause.strerror}.") from None


def samples_of(trace: TextIO, privacy: PrivacyManager) -> Iterator[Sample]:
    """Yields the samples as the desktop would give them: with secrets masked, and blind where excluded."""

    @lru_cache(maxsize=4096)
    def allowed_title(app: str, title: str) -> str | None:
        if privacy.excludes(app) or privacy.excludes_title(title):
            return None
        return one_line(mask(title[:MASKED_OF_TITLE]), MAX_TITLE)

    read_line = partial(trace.readline, MAX_LINE + 1)
    for number, text in enumerate(iter(read_line, ""), 1):
        if not text.strip():
            continue
        try:
            line = _line_of(text)
            time = _time_of(line.time)
            emotion = _emotion_of(line.emotion)
        except ValueError as cause:
            raise InvalidInput(f"The trace cannot be read at line {number}: {cause}.") from None
        app = one_line(line.app or "", MAX_TITLE)
        title = allowed_title(app, line.title or "")
        if title is None or line.idle_seconds is None:
            yield Sample(time, is_blind=True)
            continue
        yield Sample(
            time,
            app=app or None,
            title=title,
            idle_seconds=int(line.idle_seconds),
            fullscreen=bool(line.fullscreen),
            emotion=emotion,
            in_call=looks_like_call(app, title),
        )


def _line_of(text: str) -> _Line:
    if len(text) > MAX_LINE:
        raise ValueError(f"it is longer than {MAX_LINE:,} characters")
    try:
        given = msgspec.json.decode(text, type=dict[str, Any])
    except UnicodeError:
        raise ValueError("it is not UTF-8 text") from None
    except (msgspec.MsgspecError, RecursionError) as cause:
        raise ValueError(f"it is not one JSON object ({cause})") from None
    fields = {key.strip().lower(): value for key, value in given.items()}
    try:
        return msgspec.convert(fields, _Line, strict=False)
    except msgspec.ValidationError as cause:
        key = next((name for name in EXPECTED if f"{name}`" in str(cause)), "time")
        raise ValueError(f"“{key}” must be {EXPECTED[key]}") from None


def _time_of(text: str) -> datetime:
    """Reads an ISO time. One with no offset is on this machine's clock."""
    try:
        time = datetime.fromisoformat(text.strip().upper())
        if time.year in YEARS:
            return time if time.tzinfo else local_time(time)
    except (ValueError, OverflowError):
        pass
    quoted = one_line(text, QUOTED_IN_ERROR)
    raise ValueError(f"the time “{quoted}” is not like 2030-01-31T15:00:00+01:00")


def _emotion_of(text: str | None) -> EmotionState | None:
    name = (text or "").strip().upper()
    if name in ("", "NONE", "UNKNOWN"):
        return None
    if name not in EmotionState.__members__:
        quoted = one_line(name, QUOTED_IN_ERROR)
        raise ValueError(f"the emotion “{quoted}” is not {', '.join(EmotionState)} or null")
    return EmotionState(name)
