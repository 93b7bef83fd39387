"""From a day's entries, and what was read from them, to that day's signals."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from assistant.base.text import one_line
from assistant.core.language.sentences import sentences_of
from assistant.features.journal.emotions import valence_of
from assistant.features.journal.reading import (
    LONGEST_QUOTE,
    Behavior,
    EntryFinding,
    EntryReading,
    Need,
    clearly_felt,
)
from assistant.features.journal.tables import ReviewSignal, SignalType
from assistant.features.journal.wordlists import names_loss, says

MOST_OF_A_TYPE = {
    SignalType.THEME: 4,
    SignalType.EMOTION: 4,
    SignalType.BEHAVIOR: 4,
    SignalType.NEED: 4,
    SignalType.PATTERN: 3,
    SignalType.TENSION: 2,
    SignalType.TOMORROW_ATTENTION: 2,
}
MOST_SENTENCES = 2000
PLAN_LABEL_LENGTH = 60
VALENCES = {1: "positive", 0: "neutral", -1: "negative"}


class ReadEntry(Struct, frozen=True):
    """An entry's text, with what has been read from it."""

    text: str
    reading: EntryReading
    read_by: str  # the name of the model, or of the local reader


def signals_of(entries: Sequence[ReadEntry]) -> list[ReviewSignal]:
    """The strongest signals of each type in one day's entries. They are not yet tied to a review."""
    signals = []
    for signal_type, findings in _findings_by_type(entries).items():
        signals += _strongest(signal_type, _merged(signal_type, findings, len(entries)))
    sentences = _sentences_in(entries)
    signals += _strongest(SignalType.TENSION, _tensions(sentences, signals))
    is_grave = any(names_loss(entry.text) for entry in entries)
    if not is_grave:  # such a day gets no list of things to do
        signals += _strongest(SignalType.TOMORROW_ATTENTION, _plans(sentences) or _left_open(signals))
    return signals


def _findings_by_type(entries: Sequence[ReadEntry]) -> dict[SignalType, list[EntryFinding]]:
    findings: dict[SignalType, list[EntryFinding]] = defaultdict(list)
    for entry in entries:
        findings[SignalType.THEME] += entry.reading.domains
        findings[SignalType.EMOTION] += clearly_felt(entry.reading.emotions)
        findings[SignalType.BEHAVIOR] += entry.reading.behaviors
        findings[SignalType.NEED] += entry.reading.needs
        findings[SignalType.PATTERN] += entry.reading.possible_patterns
    return findings


def _sentences_in(entries: Sequence[ReadEntry]) -> list[str]:
    sentences = []
    for entry in entries:
        sentences += sentences_of(entry.text)
    return [sentence[:LONGEST_QUOTE] for sentence in sentences[:MOST_SENTENCES]]


def _merged(
    signal_type: SignalType, findings: Sequence[EntryFinding], entry_count: int
) -> Iterator[ReviewSignal]:
    """One signal for all findings that say the same. Its strength is the share of entries that have it."""
    alike: dict[tuple[str, str | None], list[EntryFinding]] = defaultdict(list)
    for finding in findings:
        status: str | None = finding.status if isinstance(finding, Need) else None
        alike[finding.label, status].append(finding)
    for (label, status), group in alike.items():
        surest = max(group, key=lambda finding: finding.confidence)
        share = min(len(group) / entry_count, 1)
        signal = _signal(signal_type, label, surest.evidence, confidence=surest.confidence, strength=share)
        signal.status = status
        if isinstance(surest, Behavior):
            signal.valence = surest.valence
        elif signal_type is SignalType.EMOTION:
            signal.valence = VALENCES[valence_of(label)]
        yield signal


def _tensions(sentences: Sequence[str], signals: Sequence[ReviewSignal]) -> list[ReviewSignal]:
    """Sentences that pull two ways, and a glad and a heavy emotion that rest on different words."""
    tensions = [
        _signal(SignalType.TENSION, "pulled two ways", sentence, confidence=0.6, strength=0.7)
        for sentence in sentences
        if says("torn", sentence)
    ]
    glad = _first_emotion(signals, "positive")
    heavy = _first_emotion(signals, "negative")
    if glad and heavy and glad.evidence != heavy.evidence:
        label = f"{glad.label} and {heavy.label}"
        confidence = min(glad.confidence, heavy.confidence)
        tensions.append(
            _signal(SignalType.TENSION, label, heavy.evidence, confidence=confidence, strength=0.5)
        )
    return tensions


def _first_emotion(signals: Sequence[ReviewSignal], valence: str) -> ReviewSignal | None:
    for signal in signals:
        if signal.signal_type is SignalType.EMOTION and signal.valence == valence:
            return signal
    return None


def _plans(sentences: Sequence[str]) -> list[ReviewSignal]:
    """What the writer has in view themselves."""

    def plan(sentence: str, strength: float) -> ReviewSignal:
        label = one_line(sentence, PLAN_LABEL_LENGTH)
        return _signal(SignalType.TOMORROW_ATTENTION, label, sentence, confidence=0.7, strength=strength)

    plans = []
    for sentence in sentences:
        if says("no_plan", sentence):
            continue
        if says("tomorrow", sentence):
            plans.append(plan(sentence, strength=1.0))
        elif says("to_do", sentence):
            plans.append(plan(sentence, strength=0.7))
    return plans


def _left_open(signals: Sequence[ReviewSignal]) -> list[ReviewSignal]:
    """The first need that was not met, as a point for tomorrow."""
    for need in signals:
        if need.status in ("unmet", "activated"):
            point = _signal(
                SignalType.TOMORROW_ATTENTION,
                need.label,
                need.evidence,
                confidence=need.confidence,
                strength=0.4,
            )
            return [point]
    return []


def _strongest(signal_type: SignalType, signals: Iterable[ReviewSignal]) -> list[ReviewSignal]:
    distinct = {(signal.label, signal.evidence): signal for signal in signals}
    ranked = sorted(distinct.values(), key=lambda signal: (signal.strength, signal.confidence), reverse=True)
    return ranked[: MOST_OF_A_TYPE[signal_type]]


def _signal(
    signal_type: SignalType, label: str, evidence: str, *, confidence: float, strength: float
) -> ReviewSignal:
    return ReviewSignal(
        signal_type=signal_type,
        label=label,
        evidence=evidence[:LONGEST_QUOTE],
        confidence=confidence,
        strength=round(strength, 2),
    )
