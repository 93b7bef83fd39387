"""The stretches of a text that can be taken for one sentence, wherever a sentence is held to end.

A struck claim and an answered action item are stored by their words. They must stay so when their document
is studied again, also if its sentences are then cut in other places.
"""

import re
from collections.abc import Iterator

from assistant.features.library.wiki.names import quotable_parts

MOST_PIECES = 12  # of one stretch; each ends at a mark
_POSSIBLE_END = re.compile(r"[.!?…][\"'”’)]*(?=\s)|[。\uff01\uff1f」』\n]")


def stretches_around(quote: str, text: str) -> set[str]:
    """The quote itself, and each stretch of the text that shares words with it."""
    stretches = {quote}
    quote_start = text.find(quote)
    if quote_start < 0:
        return stretches
    quote_end = quote_start + len(quote)
    for start, end in _spans(text):
        if start < quote_end and end > quote_start:
            stretches.add(text[start:end].strip())
    return stretches


def is_cut_from(part: str, whole: str) -> bool:
    """Whether `part` is a stretch of `whole`, as "Ask Mrs." is of "Ask Mrs. Lee.", and "Ask" is not."""
    return part in whole and any(whole[start:end].strip() == part for start, end in _spans(whole))


def _spans(text: str) -> Iterator[tuple[int, int]]:
    ends = sorted({0, *(end.end() for end in _POSSIBLE_END.finditer(text)), len(text)})
    for position, start in enumerate(ends):
        for end in ends[position + 1 : position + 1 + MOST_PIECES]:
            stretch = text[start:end]
            first_letter = end - len(stretch.lstrip())
            for part in quotable_parts(stretch.strip()):
                yield first_letter + part.start(), first_letter + part.end()
