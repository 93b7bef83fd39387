"""What is read from an entry. Each finding quotes the words that it rests on."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

import msgspec

from assistant.base.text import one_line
from assistant.features.journal.emotions import GROUP_OF, NEUTRAL, valence_of

Confidence = Annotated[float, msgspec.Meta(ge=0, le=1)]
SURE_ENOUGH = 0.7  # of an emotion, for the mood and the reviews
MOST_PATTERNS, MOST_OF_A_KIND = 3, 6
_ADVICE = re.compile(
    r"\b(?:should|ought to|try to|must|consider|recommend\w*|advis\w+|suggest (?:you|that))\b", re.I
)
_DIAGNOSIS = re.compile(
    r"depress|disorder|syndrome|adhd|ptsd|\bocd|bipolar|burn-?out|insomnia|addict|autis|trauma|narciss|diagnos",
    re.I,
)


class Finding(msgspec.Struct):
    label: str
    confidence: Confidence
    evidence: str


class Behavior(Finding):
    valence: Literal["positive", "negative", "neutral"]


class Need(Finding):
    status: Literal["activated", "unmet", "fulfilled", "unclear"]


class Reading(msgspec.Struct):
    summary: str = ""
    domains: list[Finding] = []
    emotions: list[Finding] = []
    behaviors: list[Behavior] = []
    needs: list[Need] = []
    possible_patterns: list[Finding] = []

    @property
    def mood(self) -> float | None:
        weights = [
            (valence_of(each.label), each.confidence)
            for each in self.emotions
            if each.confidence >= SURE_ENOUGH
        ]
        total = sum(weight for _, weight in weights)
        return round(sum(sign * weight for sign, weight in weights) / max(total, 1), 2) if total else None


KINDS = ("domains", "emotions", "behaviors", "needs", "possible_patterns")


def _as_written(quote: str, text: str) -> str:
    """As the entry spells it; empty where it is not there. Case, spacing and quote marks may differ."""
    words = quote.strip().strip("\"“”'‘’….").split()
    pattern = r"\s+".join(re.sub("['‘’\"“”]", "['‘’\"“”]", re.escape(each)) for each in words[:80])
    found = re.search(pattern, text, re.IGNORECASE) if len("".join(words)) >= 3 and len(words) <= 80 else None
    return found[0] if found else ""


def _oversteps(said: str, text: str) -> bool:
    """It gives advice, or names a condition that the writer did not."""
    return bool(_ADVICE.search(said)) or any(
        it.lower() not in text.lower() for it in _DIAGNOSIS.findall(said)
    )


def grounded(reading: Reading, text: str) -> Reading:
    """Without what a model made up."""
    kept = Reading("" if _oversteps(reading.summary, text) else one_line(reading.summary, 300))
    for kind in KINDS:
        for each in getattr(reading, kind):
            each.evidence, each.label = _as_written(each.evidence, text), one_line(each.label, 120)
            each.label = each.label if kind == "possible_patterns" else each.label.lower()
            is_known = kind != "emotions" or each.label in GROUP_OF
            if each.evidence and each.label and is_known and not _oversteps(each.label, text):
                getattr(kept, kind).append(each)
    return kept


def joined(first: Reading, second: Reading) -> Reading:
    """Of two with the same label, the first's stays."""
    both = Reading(first.summary or second.summary)
    for kind in KINDS:
        findings: Sequence[Finding] = [*getattr(first, kind), *getattr(second, kind)]
        distinct: dict[str, Finding] = {}
        for each in findings:
            distinct.setdefault(each.label, each)
        most = MOST_PATTERNS if kind == "possible_patterns" else MOST_OF_A_KIND
        setattr(both, kind, sorted(distinct.values(), key=lambda each: -each.confidence)[:most])
    return both


def with_named(named: list[Finding], classified: list[Finding]) -> list[Finding]:
    """The writer's own word for a feeling goes before the classifier's label of the same group."""
    taken = {NEUTRAL, *(GROUP_OF[each.label] for each in named)} if named else set()
    others = [each for each in classified if GROUP_OF[each.label] not in taken]
    return sorted([*named, *others], key=lambda each: -each.confidence)[:MOST_OF_A_KIND]
