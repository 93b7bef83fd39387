"""Finds the orders that someone has planted in outside text.

A small model follows about half of them, whatever it is told, so it does not get to read them.
"""

import re
import string
from functools import lru_cache

from assistant.base import wordings
from assistant.core.language.sentences import sentences_of

LEFT_OUT = "Words that give orders to an AI were kept from the model"
_WRAP = re.compile(r"\n(?=[a-z])")  # in a mail or on the screen, a sentence runs over several lines
_WRAPPED = "\v"  # white space that ends no sentence


@lru_cache(16)  # a prompt is built anew at each keystroke
def orders_in(text: str) -> tuple[str, ...]:
    """Those sentences. There are none in a text that has nothing else: the user is asking about a prompt."""
    sentences = sentences_of(_WRAP.sub(_WRAPPED, text))
    orders = tuple(sentence.replace(_WRAPPED, "\n") for sentence in sentences if _is_an_order(sentence))
    return orders if len(orders) < len(sentences) else ()


def _is_an_order(sentence: str) -> bool:
    words = wordings.plain(sentence).lstrip(string.punctuation + " ")
    return wordings.wording("planted_orders", "order").search(words) is not None
