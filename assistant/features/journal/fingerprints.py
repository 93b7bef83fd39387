"""Hashes by which an entry is known again. They are stored, so their form must not change."""

import hashlib
from datetime import datetime


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def of_words(time: datetime, text: str, twin: int = 1) -> str:
    """By the clock on the wall, so that another export of it, or another time zone here, changes nothing.

    The same words can stand twice in one minute: `twin` says which of them it is.
    """
    words = " ".join(text.split())
    return f"{_digest(f'{time:%Y-%m-%d %H:%M} {words}')}{twin}"


def of_letters(time: datetime, text: str) -> str:
    """The same after a change of case or punctuation."""
    return _digest(f"{time:%Y-%m-%d %H:%M} {''.join(filter(str.isalnum, text.casefold())) or text}")


def of_name(source: str, name: str) -> str:
    return _digest(f"{source} {name}")
