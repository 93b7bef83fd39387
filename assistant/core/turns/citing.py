"""Puts right how a model's answer cites the passages that it was given."""

import re
from collections.abc import Sequence

from assistant.core.evidence.citation import Citation
from assistant.core.search.words import share_of_terms, telling_terms

# Code is matched only to be passed over, and so is an index such as that of "row[7]".
_CODE_OR_CITATION = re.compile(r"(?s)```.*?```|`[^`\n]*`| ?(?<!\w)\[(\d{1,2})\](?!\()")
_BEFORE_ONE_LINE = re.compile(r"\A(\[\d+\]) (?=[A-Z])([^\n]+)\Z")
_ONE_LINE_AND_ITS_SOURCE = re.compile(r"([^\n\[]+)\[(\d+)\](\.?)")
LEAST_TERMS = 2  # of an answer that shows by its words where it comes from
PLAINLY_MORE = 0.4  # of those terms, in another passage than the cited one


def with_citations_mended(answer: str, passages: Sequence[Citation]) -> str:
    answer = without_copied_labels(answer, passages)
    answer = without_false_citations(answer, len(passages))
    return _citing_its_true_source(answer, passages)


def _citing_its_true_source(answer: str, passages: Sequence[Citation]) -> str:
    """A small model often gives the number of the passage that it has read last."""
    match = _ONE_LINE_AND_ITS_SOURCE.fullmatch(answer)
    if match is None or not 1 <= int(match[2]) <= len(passages):
        return answer
    statement, number, stop = match.groups()
    terms = telling_terms(statement)
    shares = [share_of_terms(terms, passage.excerpt) for passage in passages]
    if len(terms) < LEAST_TERMS or max(shares) < shares[int(number) - 1] + PLAINLY_MORE:
        return answer
    return f"{statement}[{shares.index(max(shares)) + 1}]{stop}"


def without_copied_labels(answer: str, passages: Sequence[Citation]) -> str:
    """A small model may begin with a source's heading, as it was given. Only its number stays."""
    heading, _, rest = answer.partition("\n")
    for number, passage in enumerate(passages, 1):
        if rest.strip() and heading.strip() == f"[{number}] {passage.label}":
            return f"{rest.strip()} [{number}]"
    return answer


def without_false_citations(answer: str, given: int) -> str:
    """Drops each "[7]" that is the number of none of the passages that a model was `given`.

    One that stands before an answer of one line goes after it, where a reader expects it.
    """

    def kept(match: re.Match[str]) -> str:
        return "" if match[1] and not 1 <= int(match[1]) <= given else match[0]

    if not given:
        return answer
    return _BEFORE_ONE_LINE.sub(r"\2 \1", _CODE_OR_CITATION.sub(kept, answer))
