"""Cutting a request into its words, numbers and marks."""

import re
from typing import NamedTuple

_TOKEN = re.compile(r"\d+|[^\W\d_]+|\S")
_PLAIN_MARKS = str.maketrans("‘’“”–—", "''\"\"--")


class Token(NamedTuple):
    """A run of letters, a run of digits, or one mark."""

    word: str  # in lower case
    start: int
    end: int
    is_glued: bool  # no space stands before it

    @property
    def is_mark(self) -> bool:
        return not self.word[0].isalnum()


def tokens_of(text: str) -> list[Token]:
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text):
        is_glued = bool(tokens) and tokens[-1].end == match.start()
        tokens.append(Token(match[0].lower().translate(_PLAIN_MARKS), match.start(), match.end(), is_glued))
    return tokens
