"""What has changed between two texts, word by word."""

import re
from bisect import bisect_left
from difflib import SequenceMatcher

from msgspec import Struct

# A word or a mark, with the space before it. In Chinese and Japanese, each character counts as a word.
_WORD = re.compile(r"\s*(?:[\u3040-\u9fff]|[^\W\u3040-\u9fff]+(?:['’]\w+)*|\S)|\s+")
# In words. Comparing takes their square, so a long change is compared roughly, and a longer one not at all.
EXACT_UP_TO = 1500
COMPARED_UP_TO = 20_000


class DiffPart(Struct, frozen=True):
    """A stretch of the first text, and what stands in its place in the second."""

    old: str
    new: str

    @property
    def is_changed(self) -> bool:
        return self.old != self.new


def parts_of(before: str, after: str) -> list[DiffPart]:
    """The difference between two texts. Its `old` parts spell the first, and its `new` parts the second."""
    if before == after:
        return [DiffPart(before, after)]
    head = _words_at_both_starts(before, after)
    before = before.removeprefix(head)
    after = after.removeprefix(head)
    tail = _words_at_both_ends(before, after)
    middle = _compared(before.removesuffix(tail), after.removesuffix(tail))
    parts = [DiffPart(head, head), *middle, DiffPart(tail, tail)]
    return [part for part in parts if part.old or part.new]


def shared_start(one: str, other: str) -> int:
    """The number of characters with which both texts begin."""

    def differ_up_to(index: int) -> bool:
        return one[: index + 1] != other[: index + 1]

    # On a long draft, halving is far quicker than a loop over its characters.
    return bisect_left(range(min(len(one), len(other))), True, key=differ_up_to)


def shared_end(one: str, other: str) -> int:
    """The number of characters with which both texts end."""
    return shared_start(one[::-1], other[::-1])


def _words_at_both_starts(one: str, other: str) -> str:
    whole_words, _, _ = one[: shared_start(one, other)].rpartition(" ")
    return whole_words


def _words_at_both_ends(one: str, other: str) -> str:
    ending = one[len(one) - shared_end(one, other) :]
    _, space, whole_words = ending.partition(" ")
    return space + whole_words


def _compared(before: str, after: str) -> list[DiffPart]:
    old_words = _WORD.findall(before)
    new_words = _WORD.findall(after)
    size = max(len(old_words), len(new_words))
    if size > COMPARED_UP_TO:
        return [DiffPart(before, after)]
    matcher = SequenceMatcher(None, old_words, new_words, autojunk=size > EXACT_UP_TO)
    return [
        DiffPart("".join(old_words[old_start:old_end]), "".join(new_words[new_start:new_end]))
        for _, old_start, old_end, new_start, new_end in matcher.get_opcodes()
    ]
