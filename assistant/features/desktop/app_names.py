"""Finding an application by what the user calls it."""

import re
import time
from difflib import SequenceMatcher
from functools import lru_cache

from assistant.native.applications import Application, installed

GOOD, EXACT = 0.7, 0.9
FRESH_SECONDS = 5


@lru_cache(1)
def _installed(_period: int) -> list[Application]:
    return installed()


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", name).casefold())


def _likeness(wanted: list[str], name: str) -> float:
    words, joined = _words(name), "".join(wanted)
    if not words:
        return 0
    if joined == "".join(words):
        return 1
    if set(wanted) <= set(words):
        return 0.9 + 0.05 * len(wanted) / len(words)
    initials = (
        "".join(word[0] for word in words[:count]) + "".join(words[count:])
        for count in range(2, len(words) + 1)
    )
    if joined in initials or (len(joined) >= 3 and any(word.startswith(joined) for word in words)):
        return 0.85
    misspelt = max(SequenceMatcher(None, joined, each).ratio() for each in ("".join(words), *words))
    return misspelt * 0.9 if misspelt >= 0.8 else 0


def best_match(name: str) -> tuple[Application, float] | None:
    if not (wanted := _words(name)):
        return None

    def score(app: Application) -> float:
        weighted = (((app.name,), 1), (app.aliases, 0.95), (app.keywords, 0.8))
        return max(_likeness(wanted, each) * weight for names, weight in weighted for each in names)

    scored = ((app, score(app)) for app in _installed(int(time.monotonic() / FRESH_SECONDS)))
    best = max(scored, key=lambda pair: (pair[1], -len(pair[0].name)), default=None)
    return best if best and best[1] >= GOOD else None
