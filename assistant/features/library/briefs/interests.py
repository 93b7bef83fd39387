"""Tells an interest from a plain fact, an article from an advert, and a real tie from a shared word.

It runs in a worker. scripts/train_cards.py fits the classifiers.
"""

import re
from collections.abc import Callable
from functools import cache

import numpy as np

from assistant.base import wordings
from assistant.base.paths import RESOURCES
from assistant.core.language.linear_heads import Array, LinearHead
from assistant.core.language.sentences import sentences_of
from assistant.core.language.stems import stem
from assistant.core.search.words import terms_of

WEIGHTS = RESOURCES / "cards.npz"
SURE_OF_AN_ADVERT = 0.3  # the log of the odds; most items are none
MAY_BE_AN_INTEREST = -0.7  # likewise; an article is seldom tied to a plain fact anyway
LEAST_TIE = 0.315  # a cosine
SHARE_OF_ITS_WORDS = 0.4
SHORTEST_PART = 3  # letters of a compound word
_WORD = re.compile(r"\w+")
Embed = Callable[[str], Array]


@cache
def _head(name: str) -> LinearHead:
    return LinearHead(np.load(WEIGHTS), name)


def is_an_interest(memory: str, embed: Embed) -> bool:
    """Whether the user would want to read about it, as they would not about their dentist, or a bore."""
    odds = _head("interest").log_odds(memory, embed(memory))
    return odds > max(MAY_BE_AN_INTEREST, _head("dislike").log_odds(memory, embed(memory)))


def is_a_subject(title: str, embed: Embed) -> bool:
    """Whether a page of this title shows an interest, as "Inbox" and "Shopping list" do not."""
    return _head("subject").log_odds(title, embed(title)) > 0


def is_an_advert(gist: str, embed: Embed) -> bool:
    """An advert may read like an article up to its one sentence that sells."""
    as_a_whole = _head("advert").log_odds(gist, embed(gist))
    pitch = max(_head("pitch").log_odds(sentence, embed(sentence)) for sentence in sentences_of(gist))
    return (as_a_whole + pitch) / 2 > SURE_OF_AN_ADVERT


def is_tied(interest: str, gist: str, embed: Embed) -> bool:
    """Whether the item is like the interest, both with and without the interest's own words.

    A shared word alone is no tie: the bridge club is nothing to an engineer who builds bridges.
    """
    with_its_words = float(embed(gist) @ embed(interest))
    if with_its_words < LEAST_TIE:
        return False
    its_stems = [stem(term) for term in terms_of(interest)]
    rest = _WORD.sub(lambda word: "" if _is_part_of(its_stems, word[0]) else word[0], gist)
    without_them = float(embed(rest) @ embed(interest))
    return SHARE_OF_ITS_WORDS * with_its_words + (1 - SHARE_OF_ITS_WORDS) * without_them >= LEAST_TIE


def _is_part_of(stems: list[str], word: str) -> bool:
    """As "bees" is of "beekeeping"."""
    part = stem(word)
    return part in stems or (len(part) >= SHORTEST_PART and any(whole.startswith(part) for whole in stems))


def topic_of(memory: str) -> str:
    """The memory without an opening such as "I am really into", which is like no article."""
    openings = wordings.any_of("library", "telling_of_an_interest")
    opening = re.match(f"{openings} ", memory.replace("’", "'"), re.IGNORECASE)
    return memory[opening.end() :] if opening else memory
