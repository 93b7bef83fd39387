"""Wordings that ask the sources themselves."""

import re

from assistant.core.commands.router import Route
from assistant.core.tools.step import Call

LONGEST_QUESTION = 2000
_SOURCES = (
    r"(?:my|the) (?:notes|sources|library|vault|feeds|highlights|documents|transcripts|newsletters|wiki)"
)
_ASKED = re.compile(
    rf"(?:what (?:do|does|did) {_SOURCES} (?:say|have|know)(?: about| on)?|(?:ask|search|check) {_SOURCES}(?: about| for)?"
    rf"|(?:according to|in|from) {_SOURCES}|what (?:have|did) I read about|is there anything in {_SOURCES} (?:about|on))[:,]? (.+)"
    rf"|((?:wh|how|is|are|do|did|was)\w* .+?),? (?:according to|in) {_SOURCES}\W*",
    re.IGNORECASE | re.DOTALL,
)
_PICKS = re.compile(
    r"(?i)(?:what(?:['’]?s| is) (?:new in my feeds|worth (?:reading|my time))|what should I read|(?:show )?(?:my|today['’]?s) picks)(?: today)?\W*"
)
_ACTIONS = re.compile(r"(?i)(?:what are |show |list )?(?:my|the) (?:open )?action items\W*")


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
