"""Lab results are lab results in any file, so a passage that holds some has their category too."""

import re
from collections.abc import Sequence

from assistant.base.values import Category
from assistant.features.health.labs.mentions import mentions_results
from assistant.features.library.documents import LabResults

_VERDICT = r"(?:negative|positive|(?:non[ -]?)?reactive|(?:not )?detected)"
# Results that are no figures: a table's header, or a test for an infection with its verdict.
_TABLE = re.compile(
    r"(?i)\bresults?\b[^\n.]{0,40}\b(?:ref(?:erence)?\.?|normal) (?:range|interval)"
    rf"|\b(?:ab|ag|antibod\w+|antigen|pcr|rna|hiv|hbsag)\b[ |,;:\t]+{_VERDICT}\b"
)
# Cheap, and true of every text that the slower tests could take.
_MAY_HOLD = re.compile(r"(?i)\d|negative|positive|reactive|detected|range")
WHOLE_FROM = 0.2  # of a document's passages


def holds_lab_results(text: str) -> bool:
    return bool(_MAY_HOLD.search(text)) and (bool(_TABLE.search(text)) or mentions_results(text))


def lab_results_in(passages: Sequence[str]) -> LabResults:
    holding = sum(map(holds_lab_results, passages))
    if not holding:
        return LabResults.NONE
    return LabResults.WHOLE if holding >= WHOLE_FROM * len(passages) else LabResults.SOME


def categories_of(passage: str, extent: str | None) -> frozenset[Category]:
    """`extent` is what its document's facts say."""
    if extent == LabResults.WHOLE or (extent == LabResults.SOME and holds_lab_results(passage)):
        return frozenset({Category.LIBRARY, Category.LABS})
    return frozenset({Category.LIBRARY})
