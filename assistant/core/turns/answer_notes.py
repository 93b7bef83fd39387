"""The small print below an answer from the user's own data, where the answer alone would mislead."""

import re
from collections.abc import Sequence

from assistant.base.clock import now
from assistant.base.text import listed
from assistant.core.chats.snapshot import Turn
from assistant.core.language.sentences import sentences_of
from assistant.core.turns.disclose import Disclosure, Use
from assistant.privacy.labels import MASK

WAS_MASKED = "Passwords and codes are masked as they are read, so look in the original"
LARGEST_IN_WORDS = 12  # a source may have "three", or 14:00 for 2 pm
MOST_NAMED = 3
_FIGURE = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_CITATION = re.compile(r"\[\d+\]")


def note_on_masking(turn: Turn) -> str:
    """Explains a "[masked]" that the answer has from a source. In Markdown, its brackets may be escaped."""
    is_in_a_source = any(MASK in citation.excerpt for citation in turn.cited)
    return WAS_MASKED if is_in_a_source and MASK in turn.answer.replace("\\", "") else ""


def note_on_figures(turn: Turn, earlier: Sequence[Turn], disclosure: Disclosure) -> str:
    """Names the figures that the model gives as facts of the user's, and that nothing it has read holds."""
    if not disclosure.passages:
        return ""
    of_sources = _values_in(" ".join(citation.line for citation in disclosure.passages))
    known = of_sources | _values_in(" ".join(_all_else_read(turn, earlier, disclosure)))
    unknown = []
    for sentence in sentences_of(turn.answer):
        is_from_sources = _CITATION.search(sentence) or _values_in(sentence) & of_sources
        if disclosure.use is Use.ALONE or is_from_sources:
            unknown += [figure for figure in _FIGURE.findall(sentence) if _values_in(figure) - known]
    named = list(dict.fromkeys(unknown))[:MOST_NAMED]
    return f"Check {listed(named)}, which no source states" if named else ""


def _all_else_read(turn: Turn, earlier: Sequence[Turn], disclosure: Disclosure) -> list[str]:
    today = now().astimezone().date()
    texts = [str(today), *(citation.excerpt for citation in disclosure.told)]
    for each in (*earlier, turn):
        texts.append(each.question)
        texts += [attachment.text for attachment in each.attachments]
        texts += [step.report for step in each.steps]
        texts += [citation.line for citation in each.cited]
    return texts


def _values_in(text: str) -> set[float]:
    values = {float(figure.replace(",", "")) for figure in _FIGURE.findall(text)}
    return {value for value in values if value > LARGEST_IN_WORDS}
