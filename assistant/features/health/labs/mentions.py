"""Tells whether a text holds lab results. Every request to a model is tested, so this loads nothing else."""

import re
from functools import cache

from assistant.base.paths import RESOURCES
from assistant.base.wordings import any_of

MOST_WORDS_OF_A_NAME = 4
LONGEST_NAME = 50  # characters


def mentions_results(text: str) -> bool:
    """Whether the text may hold a result. Even one figure with a clinical unit may be one."""
    return figures_with_clinical_units(text) > 0 or names_a_result(text)


def has_words_of_a_report(text: str) -> bool:
    """Whether it has a marker, a unit or a heading anywhere, since a PDF may be stored column by column."""
    return bool(_pattern("report_word").search(text))


def figures_with_clinical_units(text: str) -> int:
    """Counts figures such as "5.4 mmol/L"."""
    return len(_pattern("figure_with_unit").findall(text))


def names_a_result(text: str) -> bool:
    """Whether a marker stands with a figure. A plain word such as iron counts if the figure is said of it."""
    if _pattern("marker_with_figure").search(text):
        return True
    for figure in _pattern("figure_said").finditer(text):
        before = text[max(figure.start() - LONGEST_NAME, 0) : figure.start()]
        if _ends_with_a_marker(before):
            return True
    return False


def _ends_with_a_marker(text: str) -> bool:
    words = text.lower().split()
    endings = (" ".join(words[-count:]) for count in range(1, MOST_WORDS_OF_A_NAME + 1))
    return not _marker_names().isdisjoint(endings)


@cache
def _pattern(section: str) -> re.Pattern[str]:
    return re.compile(any_of("health_lab_mentions", section), re.IGNORECASE)


@cache
def _marker_names() -> frozenset[str]:
    known = []
    for line in (RESOURCES / "lab_markers.txt").read_text(encoding="utf-8").lower().splitlines():
        names, _, note = line.partition(": ")
        if note:  # the heading of a body system has none
            known += names.split("|")
    return frozenset(known)
