"""From a day's entries, and what was read from them, to that day's signals."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from assistant.base.text import one_line
from assistant.core.search.words import sentences_of
from assistant.features.journal.emotions import NEUTRAL, valence_of
from assistant.features.journal.reading import SURE_ENOUGH, Finding, Reading
from assistant.features.journal.tables import Signal, SignalType
from assistant.features.journal.wordlists import names_loss

Read = Sequence[tuple[str, Reading]]  # each entry's text, and its reading
MOST = {SignalType.TENSION: 2, SignalType.TOMORROW_ATTENTION: 2, SignalType.PATTERN: 3}
MOST_OTHERS, MOST_SENTENCES, LONGEST_QUOTE = 4, 2000, 300
VALENCES = {1: "positive", 0: "neutral", -1: "negative"}
KINDS = {
    SignalType.THEME: "domains",
    SignalType.EMOTION: "emotions",
    SignalType.BEHAVIOR: "behaviors",
    SignalType.NEED: "needs",
    SignalType.PATTERN: "possible_patterns",
}
_TORN = re.compile(
    r"\b(?:want(?:ed)?|wish|love|should|know|meant|planned|promised|glad|happy|proud|excited)\b.{3,120}\b(?:but|yet)\b"
    r"|\b(?:torn|part of me|mixed feelings|on the (?:one|other) hand|can(?:no|['’])t decide)\b",
    re.IGNORECASE,
)
_TOMORROW = re.compile(r"\btomorrow\b", re.IGNORECASE)
_TO_DO = re.compile(r"\b(?:I (?:still |really )?(?:need|have|ought) to|I must|don['’]t forget)\b", re.I)


_NO_PLAN = re.compile(
    r"(?i)\b(?:not|never|no|nothing|dread\w*|to be|must be)\b|(?<!don)n['’]t\b|don['’]t(?! forget)"
)


def _signal(kind: SignalType, label: str, evidence: str, confidence: float, strength: float) -> Signal:
    quote = evidence[:LONGEST_QUOTE]
    return Signal(
        signal_type=kind, label=label, evidence=quote, confidence=confidence, strength=round(strength, 2)
    )


def _gathered(kind: SignalType, read: Read) -> Iterator[Signal]:
    """Its strength is the share of the day's entries that have it."""
    same: dict[tuple[str, str | None], list[Finding]] = defaultdict(list)
    for each in (finding for _, reading in read for finding in getattr(reading, KINDS[kind])):
        if kind is not SignalType.EMOTION or (each.label != NEUTRAL and each.confidence >= SURE_ENOUGH):
            same[each.label, getattr(each, "status", None)].append(each)
    for (label, status), findings in same.items():
        best = max(findings, key=lambda each: each.confidence)
        signal = _signal(kind, label, best.evidence, best.confidence, min(len(findings) / len(read), 1))
        signal.status, signal.valence = status, getattr(best, "valence", None)
        if kind is SignalType.EMOTION:
            signal.valence = VALENCES[valence_of(label)]
        yield signal


def _tensions(sentences: list[str], emotions: list[Signal]) -> Iterator[Signal]:
    for sentence in filter(_TORN.search, sentences):
        yield _signal(SignalType.TENSION, "pulled two ways", sentence, 0.6, 0.7)
    good, bad = (next((it for it in emotions if it.valence == VALENCES[sign]), None) for sign in (1, -1))
    if good and bad and good.evidence != bad.evidence:
        confidence = min(good.confidence, bad.confidence)
        yield _signal(SignalType.TENSION, f"{good.label} and {bad.label}", bad.evidence, confidence, 0.5)


def _for_tomorrow(sentences: list[str], found: list[Signal]) -> Iterator[Signal]:
    """What the writer has in view themselves; failing that, what was left open."""
    sentences = [each for each in sentences if not _NO_PLAN.search(each)]
    planned = [(each, 1.0) for each in filter(_TOMORROW.search, sentences)]
    planned += [(each, 0.7) for each in filter(_TO_DO.search, sentences) if not _TOMORROW.search(each)]
    for sentence, strength in planned:
        yield _signal(SignalType.TOMORROW_ATTENTION, one_line(sentence, 60), sentence, 0.7, strength)
    left_open = [each for each in found if each.status in ("unmet", "activated")]
    for each in () if planned else left_open[:1]:
        yield _signal(SignalType.TOMORROW_ATTENTION, each.label, each.evidence, each.confidence, 0.4)


def _strongest(kind: SignalType, signals: Iterator[Signal]) -> list[Signal]:
    distinct = {(each.label, each.evidence): each for each in signals}.values()
    return sorted(distinct, key=lambda it: (-it.strength, -it.confidence))[: MOST.get(kind, MOST_OTHERS)]


def signals_of(read: Read) -> list[Signal]:
    found = [each for kind in KINDS for each in _strongest(kind, _gathered(kind, read))]
    sentences = [each[:LONGEST_QUOTE] for text, _ in read for each in sentences_of(text)][:MOST_SENTENCES]
    emotions = [each for each in found if each.signal_type is SignalType.EMOTION]
    is_grave = any(names_loss(text) for text, _ in read)  # such a day gets no list of things to do
    return [
        *found,
        *_strongest(SignalType.TENSION, _tensions(sentences, emotions)),
        *([] if is_grave else _strongest(SignalType.TOMORROW_ATTENTION, _for_tomorrow(sentences, found))),
    ]
