"""Wordings that begin and end a meeting's notes."""

from assistant.base import wordings
from assistant.core.tools.step import Call

TOOLS = {"start": "take_meeting_notes", "stop": "stop_meeting_notes"}


def read_opening(text: str) -> Call | None:
    """Only the whole of a request counts, since a mere mention must never open the microphone."""
    words = wordings.plain(text).rstrip(".! ")
    for section, tool in TOOLS.items():
        if wordings.wording("meetings", section).fullmatch(words):
            return Call(tool)
    return None
