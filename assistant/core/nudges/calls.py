"""Telling a call by the window in front. The microphone tells of one behind it."""

import re
from functools import lru_cache

_APPS = re.compile(
    r"\b(?:zoom|teams|webex|skype|facetime|jitsi|gotomeeting|chime|mumble|meet)\b|msteams|cpthost"
)
_TITLES = re.compile(
    r"^meet\s*[-–:]|\b(?:google meet|zoom (?:meeting|webinar)|microsoft teams|jitsi meet|webex|whereby"
    r"|bigbluebutton|huddle|voice connected|(?:video|voice) call)\b|meet\.google\.com"
)


@lru_cache(maxsize=64)
def looks_like_call(app: str | None, title: str) -> bool:
    return bool(_APPS.search((app or "").lower()) or _TITLES.search(title.lower()))
