"""Reading a recorded trace: one JSON object a line."""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache, partial
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Annotated, Any, TextIO

import msgspec

from assistant.base.errors import InvalidInput
from assistant.base.text import one_line, size_text
from assistant.base.values import EmotionState
from assistant.core.nudges.calls import looks_like_call
from assistant.core.senses.activity import Sample
from assistant.privacy.manager import PrivacyManager
from assistant.privacy.masking import mask
from assistant.privacy.sensors import MAX_TITLE

MAX_BYTES, MAX_LINE = 10**9, 100_000
COARSE_SECONDS = 5
YEARS = range(1971, 9000)
EXPECTED = {
    "time": "given, as text",
    "idle_seconds": "given, as a number from 0 on",
    "app": "text",
    "title": "text",
    "fullscreen": "true or false",
    "emotion": "text",
}


class _Line(msgspec.Struct):
    time: str
    idle_seconds: Annotated[float, msgspec.Meta(ge=0, le=1e9)] | None
    app: str | None = None
    title: str | None = None
    fullscreen: bool | None = None
    emotion: str | None = None


def is_coarse(first: list[Sample]) -> bool:
    steps = [(later.time - one.time).total_seconds() for one, later in pairwise(first)]
    return bool(steps) and median(steps) >= COARSE_SECONDS


def open_trace(file: Path) -> TextIO:
    try:
        if (size := file.stat().st_size) > MAX_BYTES:
            raise InvalidInput(f"{file} is too large: {size_text(size)}, and the limit is 1 GB.")
        return file.open(encoding="utf-8-sig", errors="surrogateescape")
    except OSError as cause:
        raise InvalidInput(f"{file} cannot be read: {cause.strerror}.") from None


def samples_of(trace: TextIO, privacy: PrivacyManager) -> Iterator[Sample]:
    """As the desktop would have given them: with secrets masked, and blind to what is excluded."""

    @lru_cache(maxsize=4096)
    def allowed_title(app: str, title: str) -> str | None:
        is_excluded = privacy.excludes(app) or privacy.excludes_title(title)
        return None if is_excluded else one_line(mask(title[: MAX_TITLE * 8]), MAX_TITLE)

    for number, text in enumerate(iter(partial(trace.readline, MAX_LINE + 1), ""), 1):
        if not text.strip():
            continue
        try:
            line = _line_of(text)
            time, emotion = _time_of(line.time), _emotion_of(line.emotion)
        except ValueError as cause:
            raise InvalidInput(f"The trace cannot be read at line {number}: {cause}.") from None
        app = one_line(line.app or "", MAX_TITLE)
        if (title := allowed_title(app, line.title or "")) is None or line.idle_seconds is None:
            yield Sample(time, is_blind=True)
        else:
            idle, in_call = int(line.idle_seconds), looks_like_call(app, title)
            yield Sample(time, app or None, title, idle, bool(line.fullscreen), False, emotion, in_call)


def _line_of(text: str) -> _Line:
    if len(text) > MAX_LINE:
        raise ValueError(f"it is longer than {MAX_LINE:,} characters")
    try:
        given = msgspec.json.decode(text, type=dict[str, Any])
    except UnicodeError:
        raise ValueError("it is not UTF-8 text") from None
    except (msgspec.MsgspecError, RecursionError) as cause:
        raise ValueError(f"it is not one JSON object ({cause})") from None
    try:
        return msgspec.convert({key.strip().lower(): it for key, it in given.items()}, _Line, strict=False)
    except msgspec.ValidationError as cause:
        key = next((name for name in EXPECTED if f"{name}`" in str(cause)), "time")
        raise ValueError(f"“{key}” must be {EXPECTED[key]}") from None


def _time_of(text: str) -> datetime:
    """With no offset, it is on this machine's clock."""
    try:
        time = datetime.fromisoformat(text.strip().upper())
        if time.year in YEARS:
            return time if time.tzinfo else time.astimezone()
    except (ValueError, OverflowError):
        pass
    raise ValueError(f"the time “{one_line(text, 40)}” is not like 2030-01-31T15:00:00+01:00")


def _emotion_of(text: str | None) -> EmotionState | None:
    if (name := (text or "").strip().upper()) in ("", "NONE", "UNKNOWN"):
        return None
    if name not in EmotionState.__members__:
        raise ValueError(f"the emotion “{one_line(name, 40)}” is not {', '.join(EmotionState)} or null")
    return EmotionState(name)
