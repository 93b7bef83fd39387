"""Finding an application by what the user calls it."""

import time
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from assistant.core.launcher.matching import Words, is_by_initials, words_of
from assistant.native.applications import Application, installed

FRESH_SECONDS = 5  # for so long the list of applications is used again

# Scores run from 0 to 1.
GOOD = 0.7  # a lower one is no match
EXACT = 0.9  # every word that the user said is in the name
WHOLE_NAME_BONUS = 0.05  # on top of that, by the share of the name's words that they said
ABBREVIATED = 0.85
LEAST_SIMILARITY = 0.8  # of a misspelt name
MISSPELT_WEIGHT = 0.9
ALIAS_WEIGHT = 0.95
KEYWORD_WEIGHT = 0.8
SHORTEST_PREFIX = 3


class AppMatch(NamedTuple):
    """An application, and how well the user's words fit it."""

    application: Application
    score: float


def best_match(name: str) -> AppMatch | None:
    """The installed application that fits the name best, if any fits well. A tie goes to the shorter name."""
    wanted = words_of(name)
    if not wanted:
        return None
    period = int(time.monotonic() / FRESH_SECONDS)
    matches = [AppMatch(application, _score(wanted, application)) for application in _installed(period)]
    best = max(matches, key=lambda match: (match.score, -len(match.application.name)), default=None)
    return best if best and best.score >= GOOD else None


@lru_cache(1)
def _installed(_period: int) -> list[Application]:
    return installed()


def _score(wanted: Words, application: Application) -> float:
    scores = [_likeness(wanted, application.name)]
    scores += [ALIAS_WEIGHT * _likeness(wanted, alias) for alias in application.aliases]
    scores += [KEYWORD_WEIGHT * _likeness(wanted, keyword) for keyword in application.keywords]
    return max(scores)


def _likeness(wanted: Words, name: str) -> float:
    words = words_of(name)
    if not words:
        return 0
    wanted_letters = "".join(wanted)
    name_letters = "".join(words)
    if wanted_letters == name_letters:
        return 1
    if set(wanted) <= set(words):
        return EXACT + WHOLE_NAME_BONUS * len(wanted) / len(words)
    if _is_abbreviation(wanted_letters, words):
        return ABBREVIATED
    similarity = max(SequenceMatcher(None, wanted_letters, part).ratio() for part in (name_letters, *words))
    return similarity * MISSPELT_WEIGHT if similarity >= LEAST_SIMILARITY else 0


def _is_abbreviation(letters: str, words: Words) -> bool:
    """Whether the letters begin one of the words, or give the first ones as initials, as "vscode" does."""
    if len(letters) >= SHORTEST_PREFIX and any(word.startswith(letters) for word in words):
        return True
    return is_by_initials(letters, words)
