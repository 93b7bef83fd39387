"""Wordings that ask the sources themselves."""

import re
from functools import partial

from assistant.base import wordings
from assistant.core.commands.router import Route
from assistant.core.search.inquiry import asked_of
from assistant.core.tools.step import Call

CALLED = "notes sources library vault feeds highlights documents transcripts newsletters wiki read"
_pattern = partial(wordings.any_of, "library_openings")
_PICKS = re.compile(rf"(?i){_pattern('picks')}(?: today)?\W*")
_ACTIONS = re.compile(rf"(?i){_pattern('action_items')}\W*")


def read_opening(text: str) -> Call | Route | None:
    """Reads a request for the action items or the picks, or a question to the sources."""
    if _ACTIONS.fullmatch(text):
        return Call("show_action_items")
    if _PICKS.fullmatch(text):
        return Call("show_picks")
    if asked_of(text, CALLED.split()):
        return Route()  # it is no command, whatever it sounds like
    return None
