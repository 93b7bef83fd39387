"""Wordings that ask the sources themselves."""

import re
from functools import partial

from assistant.base import wordings
from assistant.core.commands.router import Route
from assistant.core.tools.step import Call

LONGEST_QUESTION = 2000
_pattern = partial(wordings.any_of, "library_openings")
_ASKED = re.compile(_pattern("asked"), re.IGNORECASE | re.DOTALL)
_PICKS = re.compile(rf"(?i){_pattern('picks')}(?: today)?\W*")
_ACTIONS = re.compile(rf"(?i){_pattern('action_items')}\W*")


def read_opening(text: str) -> Call | Route | None:
    """Reads a request for the action items or the picks, or a question to the sources."""
    if _ACTIONS.fullmatch(text):
        return Call("show_action_items")
    if _PICKS.fullmatch(text):
        return Call("show_picks")
    if asked_of_sources(text):
        return Route()  # it is no command, whatever it sounds like
    return None


def asked_of_sources(text: str) -> str:
    """The question without the words that name the sources. Empty where the text does not name them."""
    if len(text) > LONGEST_QUESTION:
        return ""
    asked = _ASKED.fullmatch(text.strip())
    if asked is None:
        return ""
    return asked[1] or asked[2]
