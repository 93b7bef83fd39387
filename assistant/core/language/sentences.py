"""Splitting a text into sentences."""

import re

_NOT_AFTER_AN_ABBREVIATION = (
    r"(?<!(?<![\w'’])[A-Z]\.)"  # an initial
    r"(?<!\b(?:Dr|Mr|Ms|St|vs)\.)"
    r"(?<!\bMrs\.)"
    r"(?<!\b(?:e\.g|i\.e)\.)"
)
_CLOSING_MARKS = "[\"'”’)]"
_SENTENCE_END = re.compile(
    rf"[.!?…]{_NOT_AFTER_AN_ABBREVIATION}{_CLOSING_MARKS}*(?=\s)"
    r"|[。\uff01\uff1f]+[」』”)]*"  # Chinese and Japanese put no space after theirs
    r"|\n"
)


def sentences_of(text: str) -> list[str]:
    """The text's sentences, each a part of it with its own closing marks. A line's end also ends one."""
    pieces = []
    start = 0
    for end in _SENTENCE_END.finditer(text):
        pieces.append(text[start : end.end()].strip())
        start = end.end()
    pieces.append(text[start:].strip())
    return [piece for piece in pieces if piece]
