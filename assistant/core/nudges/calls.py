"""Telling a call by the window in front. The microphone tells of one behind it."""

import re
from functools import lru_cache

from assistant.privacy.browsers import is_browser

_FOR_CALLS = re.compile(r"\b(?:zoom|webex|facetime|jitsi|gotomeeting|chime|mumble|meet)\b|cpthost")
_ALSO_FOR_CHAT = re.compile(r"\b(?:teams|skype)\b|msteams")
_CHATTING = re.compile(r"^(?:\(\d+\) )?(?:chat|activity|calendar|teams|files|calls)\b.*\|")
_MAY_HOLD_CALLS = ("slack", "discord", "signal", "telegram", "whatsapp", "element")
_TITLES = re.compile(
    r"^meet [-–] |\b(?:google meet|zoom (?:meeting|webinar)|microsoft teams|jitsi meet|webex meeting"
    r"|bigbluebutton|huddle|voice connected|(?:video|voice) call)\b|meet\.google\.com"
)


@lru_cache(maxsize=64)
def looks_like_call(app: str | None, title: str) -> bool:
    app, title = (app or "").lower(), title.lower()
    may_hold_calls = is_browser(app) or any(each in app for each in _MAY_HOLD_CALLS)
    by_title = may_hold_calls and _TITLES.search(title)
    return bool(
        _FOR_CALLS.search(app) or ((by_title or _ALSO_FOR_CHAT.search(app)) and not _CHATTING.search(title))
    )
