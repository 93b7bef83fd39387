import re

from assistant.core.core import Core
from assistant.core.extension.feature import Feature, view
from assistant.core.extension.pages import Page
from assistant.core.search.service import MAX_QUERY
from assistant.core.tools.step import Call

_SAVED = r"(?:my (?:journal|diary|chats?|memor(?:y|ies)|reviews)|everything)"
_SEARCH = re.compile(
    rf"(?:\? *(?=[^\s?])|search: *|(?:search|look in|look through) {_SAVED}(?: for|:)? |find in {_SAVED}:? "
    r"|what did I (?:write|note|journal) (?:down )?about (?=\S))(.+)",
    re.IGNORECASE | re.DOTALL,
)


def read_opening(text: str) -> Call | None:
    found = _SEARCH.fullmatch(text[:MAX_QUERY])
    return Call("search", {"query": found[1].rstrip("?") or found[1]}) if found else None


def feature(core: Core) -> Feature:
    return Feature(
        pages=(Page("search", "Search", "search", view(f"{__package__}.page:SearchPage")),),
        openings=(read_opening,),
    )
