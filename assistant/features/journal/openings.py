"""The fixed openings of the journal's commands, such as "journal:" and "dear diary"."""

import re

from assistant.core.tools.step import Call

_BOOK = r"(?:my |the )?(?:journal|diary)"
_ADD = re.compile(
    rf"(?:(?:journal|diary)(?: entry)?\s*[:,.]|journal that |journal (?=(?:I|we|my|today (?!$))\b)|dear (?:diary|journal)\b[:,.]?|note to self\b\s*[:,.]?"
    rf"|(?:add|write|put|note)(?: this)?(?: down)? (?:to|in) {_BOOK}\b(?: that\b)?[:,.]?)\s*(\S.*)",
    re.IGNORECASE | re.DOTALL,
)
_SHOW = re.compile(
    rf"(?:show(?: me)? )?(?:(today)'s (?:journal|entries)|{_BOOK}(?: for)? (today|recent|stats)|(?:my )?(recent) (?:journal )?entries)[.?!]?"
)


def read_opening(text: str) -> Call | None:
    """The call that the text asks for, if it begins like one of these commands."""
    if adding := _ADD.fullmatch(text):
        return Call("add_journal_entry", {"text": adding[1]})
    if showing := _SHOW.fullmatch(text[:100].lower().replace("’", "'")):
        return Call("show_journal", {"what": showing[1] or showing[2] or showing[3]})
    return None
