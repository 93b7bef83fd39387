"""Whether a text holds lab results. Every request to a model is tested, so this loads nothing else."""

import re
from functools import cache

from assistant.base.paths import RESOURCES

_ONLY_MARKERS = r"ldl|hdl|hba1c|a1c|tsh|ferritin|cholesterol|triglycerides?|ha?emoglobin|creatinine|egfr|bilirubin|apo ?b|psa|crp|platelets?|ha?ematocrit|testosterone|glucose|blood sugar"
_CLINICAL_UNITS = (
    r"(?:[mµμunp]?g|[mµμunp]mol|m?i?u|meq) ?/ ?[dm]l|(?:[µμunp]g|[µμunp]mol|mmol|m?i?u|meq) ?/ ?l|mmol/mol"
)
_GAP = r"[\s:=,;\"(|<>]+"
_LINKING_WORDS = "is|was|of|at|level|came|back|result|reads|total|cholesterol|in|as"
_WITH_MARKER = rf"(?i)\b(?:{_ONLY_MARKERS})\b(?:{_GAP}(?:{_LINKING_WORDS}))*{_GAP}\d"
_WITH_UNIT = rf"(?i)\d[\s,;\"|]{{0,4}}(?:{_CLINICAL_UNITS})\b"


@cache
def _names() -> frozenset[str]:
    lines = (RESOURCES / "lab_markers.txt").read_text(encoding="utf-8").lower().splitlines()
    return frozenset(name for line in lines if ": " in line for name in line.partition(": ")[0].split("|"))


def mentions_results(text: str) -> bool:
    """Even one figure with a clinical unit may be one."""
    return figures_with_clinical_units(text) > 0 or names_a_result(text)


def has_words_of_a_report(text: str) -> bool:
    """In any order, since a PDF may hold its table column by column."""
    return bool(
        re.search(rf"(?i)\b(?:{_ONLY_MARKERS}|{_CLINICAL_UNITS}|ref\w*\.? (?:range|interval))\b", text)
    )


def figures_with_clinical_units(text: str) -> int:
    return len(re.findall(_WITH_UNIT, text))


def names_a_result(text: str) -> bool:
    """A name that is also a plain word, such as iron, counts where a figure is said of it."""
    said = re.finditer(
        r"(?i)(?: levels?| count| results?| values?)?(?: (?:is|was|are|were|of|at|came|back|in|as|reads|only|now|just)\b|:| ?=)+ ?[<>]? ?\d",
        text,
    )
    before = (text[max(each.start() - 50, 0) : each.start()].lower().split() for each in said)
    return bool(re.search(_WITH_MARKER, text)) or any(
        " ".join(words[-count:]) in _names() for words in before for count in (1, 2, 3, 4)
    )
