"""A piece of the user's data that an answer draws on."""

import re
from dataclasses import dataclass

from assistant.base.categories import Category

# Code is matched only to be passed over, and so is an index such as that of "row[7]".
_CODE_OR_CITATION = re.compile(r"(?s)```.*?```|`[^`\n]*`| ?(?<!\w)\[(\d{1,2})\](?!\()")
_BEFORE_ONE_LINE = re.compile(r"\A(\[\d+\]) (?=[A-Z])([^\n]+)\Z")


@dataclass(frozen=True)
class Citation:
    """An excerpt of a stored item, with what is needed to open the item and to decide who may read it."""

    kind: str  # of its `EvidenceSource`
    ref_id: int
    label: str
    excerpt: str  # empty for one that an answer's own words draw on, and that is not listed beside them
    categories: frozenset[Category] = frozenset()

    @property
    def line(self) -> str:
        """The excerpt after its label, which is in square brackets unless it begins with a number in them."""
        label = self.label if self.label.startswith("[") else f"[{self.label}]"
        return f"{label} {self.excerpt}"


def without_false_citations(answer: str, given: int) -> str:
    """Drops each "[7]" that is the number of none of the passages that a model was `given`.

    One that stands before an answer of one line goes after it, where a reader expects it.
    """

    def kept(match: re.Match[str]) -> str:
        return "" if match[1] and not 1 <= int(match[1]) <= given else match[0]

    if not given:
        return answer
    return _BEFORE_ONE_LINE.sub(r"\2 \1", _CODE_OR_CITATION.sub(kept, answer))
