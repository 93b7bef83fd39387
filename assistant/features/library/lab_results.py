"""Finds lab results in sources. Whichever file a passage with some is in, it has their category too."""

import re
from collections.abc import Sequence

from assistant.base.categories import Category
from assistant.features.health.data import LAB_DATA
from assistant.features.health.labs.mentions import figures_with_clinical_units, names_a_result
from assistant.features.library.data import LIBRARY_DATA
from assistant.features.library.documents import LabResults

_VERDICT = r"(?:negative|positive|(?:non[ -]?)?reactive|(?:not )?detected)"
# Results that are no figures: a table's header, or a test for an infection with its verdict.
_TABLE = re.compile(
    r"(?i)\bresults?\b[^\n.]{0,40}\b(?:ref(?:erence)?\.?|normal) (?:range|interval)"
    rf"|\b(?:ab|ag|antibod\w+|antigen|pcr|rna|hiv|hbsag)\b[ |,;:\t]+{_VERDICT}\b"
)
_ENDS_IN_VERDICT = re.compile(rf"(?im)[\w)][:|\t -]+{_VERDICT}[ |.]*$")
_OF_A_CLINIC = re.compile(r"(?i)\b(?:clinic|lab|laboratory|patient|specimen|serology|swab|screen|results?)\b")
# Cheap, and true of every text that the slower tests could take.
_MAY_HOLD = re.compile(r"(?i)\d|negative|positive|reactive|detected|range")
WHOLE_FROM = 0.2  # where this share of its passages holds results, a document is a lab report


def holds_lab_results(text: str) -> bool:
    if not _MAY_HOLD.search(text):
        return False
    if _lists_verdicts(text) or _TABLE.search(text):
        return True
    return figures_with_clinical_units(text) > 1 or names_a_result(text)


def _lists_verdicts(text: str) -> bool:
    return bool(_OF_A_CLINIC.search(text)) and len(_ENDS_IN_VERDICT.findall(text)) > 1


def lab_results_in(passages: Sequence[str]) -> LabResults:
    """How much of a document with these passages consists of lab results."""
    holding = sum(map(holds_lab_results, passages))
    if not holding:
        return LabResults.NONE
    return LabResults.WHOLE if holding >= WHOLE_FROM * len(passages) else LabResults.SOME


def categories_of(passage: str, extent: str | None) -> frozenset[Category]:
    """The categories of a passage, given the extent of lab results that its document's facts state."""
    if extent == LabResults.WHOLE or (extent == LabResults.SOME and holds_lab_results(passage)):
        return frozenset({LIBRARY_DATA, LAB_DATA})
    return frozenset({LIBRARY_DATA})
