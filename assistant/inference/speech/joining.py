"""Joins what was transcribed phrase by phrase."""

import re

from assistant.inference.speech.languages import UNSPACED

_FULL_STOP = re.compile(r"(?<![ap]\.m)\.+$")


def joined(before: str, after: str) -> str:
    """Joins two phrases into one text.

    Whisper ends each phrase with a full stop. The next one's first letter shows whether that was right.
    """
    if not before:
        return after
    after = after.lstrip(". …")
    if not after:
        return before
    if after[0].islower():
        before = without_full_stop(before)
    if UNSPACED.match(before[-1]) and UNSPACED.match(after[0]):
        return before + after
    return f"{before} {after}"


def without_full_stop(text: str) -> str:
    return _FULL_STOP.sub("", text)
