"""The fixed openings of the journal's commands, such as "journal:" and "dear diary"."""

import re
from functools import partial

from assistant.base import wordings
from assistant.core.tools.step import Call

_pattern = partial(wordings.any_of, "journal_openings")
_ADD = re.compile(rf"{_pattern('adding')}\s*(\S.*)", re.IGNORECASE | re.DOTALL)
_SHOW = re.compile(rf"(?:show(?: me)? )?{_pattern('showing')}[.?!]?")


def read_opening(text: str) -> Call | None:
    """The call that the text asks for, if it begins like one of these commands."""
    if adding := _ADD.fullmatch(text):
        return Call("add_journal_entry", {"text": adding[1]})
    if showing := _SHOW.fullmatch(text[:100].lower().replace("’", "'")):
        return Call("show_journal", {"what": showing[1] or showing[2] or showing[3]})
    return None
