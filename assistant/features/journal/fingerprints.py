"""Hashes by which an entry is known again. They are stored, so their form must not change."""

import hashlib
from datetime import datetime


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def of_words(time: datetime, text: str, twin: int = 1) -> str:
    """The hash of an entry's minute and words.

    It goes by the clock on the wall, so that another export, or another time zone here, changes nothing.
    The same words can stand twice in one minute: `twin` says which of them it is.
    """
    words = " ".join(text.split())
    digest = _digest(f"{time:%Y-%m-%d %H:%M} {words}")
    return f"{digest}{twin}"


def of_letters(time: datetime, text: str) -> str:
    """A hash of an entry that stays the same after a change of case or punctuation."""
    letters = "".join(filter(str.isalnum, text.casefold()))
    return _digest(f"{time:%Y-%m-%d %H:%M} {letters or text}")


def of_name(source: str, name: str) -> str:
    """The hash of an entry's id in the program that it came from."""
    return _digest(f"{source} {name}")
