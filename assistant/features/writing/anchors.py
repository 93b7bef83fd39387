"""Keeping a comment on its words while the text around them, or the words themselves, are edited."""

import re
from bisect import bisect_left, bisect_right
from difflib import SequenceMatcher
from itertools import accumulate

from assistant.features.writing.diff import parts_of, shared_end, shared_start

LEAST_LIKENESS = 0.55  # of reworded words; below it, a comment lets go of them
MOST_COMPARED = 1000  # characters
Span = tuple[int, int]  # where a passage starts and ends, in characters


class TextEdit:
    """One change of a text, which tells where each passage of the old text stands in the new."""

    def __init__(self, before: str, after: str) -> None:
        self._before = before
        self._after = after
        self._parts = parts_of(before, after)
        # Where each part begins in either text, and last where that text ends.
        self._old_offsets = [0, *accumulate(len(part.old) for part in self._parts)]
        self._new_offsets = [0, *accumulate(len(part.new) for part in self._parts)]

    def move(self, span: Span, first_quote: str) -> Span:
        """Returns the passage's new span. `first_quote` is how it read when the comment was made.

        An empty span has lost its words. It finds them again once they are pasted or restored.
        """
        old_start, old_end = span
        start = self._new_start(old_start)
        end = self._new_end(old_end)
        quote = self._before[old_start:old_end]
        in_its_place = self._after[start:end] if old_start < old_end else ""
        if quote and in_its_place == quote:
            return start, end
        for words in (first_quote, quote):
            if words and self._stand_in_a_new_place(words, quote):
                return self._nearest(words, start)
        if not _is_reworded(quote, in_its_place):
            return start, start
        start += len(in_its_place) - len(in_its_place.lstrip())
        return start, start + len(in_its_place.strip())

    def _new_start(self, old_start: int) -> int:
        """Words that are typed just before a passage stay outside it."""
        index = bisect_right(self._old_offsets, old_start) - 1
        if index < 0:
            return 0
        if index >= len(self._parts):
            return len(self._after)
        part = self._parts[index]
        from_start = old_start - self._old_offsets[index]
        from_end = len(part.old) - from_start
        if from_start < shared_start(part.old, part.new):
            return self._new_offsets[index] + from_start
        if from_end <= shared_end(part.old, part.new):
            return self._new_offsets[index + 1] - from_end
        return self._new_offsets[index]

    def _new_end(self, old_end: int) -> int:
        """Words that are typed just after a passage stay outside it."""
        index = bisect_left(self._old_offsets, old_end) - 1
        if index < 0:
            return 0
        if index >= len(self._parts):
            return len(self._after)
        part = self._parts[index]
        from_start = old_end - self._old_offsets[index]
        from_end = len(part.old) - from_start
        if from_start <= shared_start(part.old, part.new):
            return self._new_offsets[index] + from_start
        if from_end < shared_end(part.old, part.new):
            return self._new_offsets[index + 1] - from_end
        return self._new_offsets[index + 1]

    def _stand_in_a_new_place(self, words: str, quote: str) -> bool:
        """Whether the words stand in more places than they did outside the passage, which read `quote`."""
        other_places = self._before.count(words)
        if words == quote:
            other_places -= 1
        return self._after.count(words) > other_places

    def _nearest(self, words: str, place: int) -> Span:
        spans = (match.span() for match in re.finditer(re.escape(words), self._after))
        return min(spans, key=lambda span: abs(span[0] - place))


def _is_reworded(quote: str, in_its_place: str) -> bool:
    """Whether what now stands there is still the passage, rather than other words."""
    if quote in in_its_place or in_its_place in quote:
        return True
    matcher = SequenceMatcher(None, quote[:MOST_COMPARED], in_its_place[:MOST_COMPARED])
    return matcher.ratio() >= LEAST_LIKENESS
