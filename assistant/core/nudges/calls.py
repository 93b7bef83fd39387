"""Tells from the window in front whether the user is in a call. The microphone tells of one behind it."""

import re
from functools import cache, lru_cache

from assistant.base import wordings
from assistant.privacy.browsers import is_browser


@lru_cache(maxsize=64)
def looks_like_call(app: str | None, title: str) -> bool:
    app = (app or "").lower()
    title = title.lower()
    if _pattern("apps_for_calls").search(app):
        return True
    if _pattern("titles_of_chats").search(title):
        return False
    if _pattern("apps_for_calls_and_chats").search(app):
        return True
    may_hold_calls = is_browser(app) or _pattern("apps_that_may_hold_calls").search(app)
    return bool(may_hold_calls and _pattern("titles_of_calls").search(title))


@cache
def _pattern(section: str) -> re.Pattern[str]:
    return re.compile(wordings.any_of("calls", section))
