"""English words without their endings, so that "walks" and "walked" compare as equal."""

import threading
from functools import cache

import Stemmer

_one_at_a_time = threading.Lock()  # a stemmer keeps state between words


def stem(word: str) -> str:
    """The Snowball stem of a word, in lower case. It is for comparing, and need not be a word."""
    with _one_at_a_time:
        return str(_english().stemWord(word.casefold()))


@cache
def _english() -> Stemmer.Stemmer:
    return Stemmer.Stemmer("english")
