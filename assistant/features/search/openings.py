"""The openings that make what follows a search, such as “?” and “search my journal for”."""

import re

from assistant.core.search.service import MAX_QUERY
from assistant.core.tools.step import Call

_SAVED = r"(?:my (?:journal|diary|chats?|memor(?:y|ies)|reviews)|everything)"
_SEARCH = re.compile(
    rf"(?:\? *(?=[^\s?])|search: *|(?:search|look in|look through) {_SAVED}(?: for|:)? |find in {_SAVED}:? "
    r"|what did I (?:write|note|journal) (?:down )?about (?=\S))(.+)",
    re.IGNORECASE | re.DOTALL,
)


def read_opening(text: str) -> Call | None:
    """Return the search that a text asks for, if it begins with one of the openings."""
    match = _SEARCH.fullmatch(text[:MAX_QUERY])
    if match is None:
        return None
    query = match[1]
    return Call("search", {"query": query.rstrip("?") or query})
