"""Tells an interest from a plain fact, and an article from an advert. It runs in a worker.

scripts/train_cards.py fits the two classifiers.
"""

import re
from functools import cache

import numpy as np

from assistant.base import wordings
from assistant.base.paths import RESOURCES
from assistant.core.language.linear_heads import Array, LinearHead

WEIGHTS = RESOURCES / "cards.npz"
SURE_OF_AN_ADVERT = 0.6  # the log of the odds; most items are none


@cache
def _head(name: str) -> LinearHead:
    return LinearHead(np.load(WEIGHTS), name)


def is_an_interest(memory: str, embedding: Array) -> bool:
    """Whether the user would want to read about it, as they would not about their dentist's name."""
    return _head("interest").log_odds(memory, embedding) > 0


def is_an_advert(gist: str, embedding: Array) -> bool:
    return _head("advert").log_odds(gist, embedding) > SURE_OF_AN_ADVERT


def topic_of(memory: str) -> str:
    """The memory without an opening such as "I am really into", which is like no article."""
    openings = wordings.any_of("library", "telling_of_an_interest")
    opening = re.match(f"{openings} ", memory.replace("’", "'"), re.IGNORECASE)
    return memory[opening.end() :] if opening else memory
