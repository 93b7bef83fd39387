"""What is read from an entry. Each finding quotes the words that it rests on."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, TypeVar

import msgspec

from assistant.features.journal.emotions import GROUP_OF, NEUTRAL, valence_of

Valence = Literal["positive", "negative", "neutral"]
NeedStatus = Literal["activated", "unmet", "fulfilled", "unclear"]
SURE_ENOUGH = 0.7  # the least confidence of an emotion that counts for the mood and the reviews
LONGEST_QUOTE = 300
MOST_PATTERNS = 3
MOST_OF_A_KIND = 6


class EntryFinding(msgspec.Struct):
    """One thing that an entry shows, such as a domain of life or an emotion."""

    label: str
    confidence: Annotated[float, msgspec.Meta(ge=0, le=1)]
    evidence: str


class Behavior(EntryFinding):
    """Something that the writer did."""

    valence: Valence


class Need(EntryFinding):
    """Something that the writer wanted, lacked or had."""

    status: NeedStatus


class EntryReading(msgspec.Struct):
    """All that has been read from one entry. It is stored as JSON, with these names."""

    summary: str = ""
    domains: list[EntryFinding] = []
    emotions: list[EntryFinding] = []
    behaviors: list[Behavior] = []
    needs: list[Need] = []
    possible_patterns: list[EntryFinding] = []

    @property
    def mood(self) -> float | None:
        """From -1 to 1: the valence of its emotions, by their confidence. None where none is sure enough."""
        sure = [emotion for emotion in self.emotions if emotion.confidence >= SURE_ENOUGH]
        if not sure:
            return None
        weighted = sum(valence_of(emotion.label) * emotion.confidence for emotion in sure)
        total = sum(emotion.confidence for emotion in sure)
        return round(weighted / max(total, 1), 2)


F = TypeVar("F", bound=EntryFinding)


def clearly_felt(emotions: Iterable[EntryFinding]) -> list[EntryFinding]:
    """The emotions that are worth showing: sure enough, and not neutral."""
    return [emotion for emotion in emotions if emotion.label != NEUTRAL and emotion.confidence >= SURE_ENOUGH]


def combined_emotions(named: list[EntryFinding], classified: list[EntryFinding]) -> list[EntryFinding]:
    """Both lists as one. The writer's own word for a feeling displaces the classifier's of that group."""
    displaced = {GROUP_OF[emotion.label] for emotion in named}
    if named:
        displaced.add(NEUTRAL)
    others = [emotion for emotion in classified if GROUP_OF[emotion.label] not in displaced]
    return _surest([*named, *others])


def combined(by_model: EntryReading, local: EntryReading) -> EntryReading:
    """Both readings as one. The model's goes first, and its emotions replace the local ones."""
    return EntryReading(
        summary=by_model.summary or local.summary,
        domains=_surest([*by_model.domains, *local.domains]),
        emotions=_surest(by_model.emotions or local.emotions),
        behaviors=_surest([*by_model.behaviors, *local.behaviors]),
        needs=_surest([*by_model.needs, *local.needs]),
        possible_patterns=_surest([*by_model.possible_patterns, *local.possible_patterns], MOST_PATTERNS),
    )


def _surest(findings: Sequence[F], most: int = MOST_OF_A_KIND) -> list[F]:
    """Of two with the same label, the first stays."""
    by_label: dict[str, F] = {}
    for finding in findings:
        by_label.setdefault(finding.label, finding)
    return sorted(by_label.values(), key=lambda finding: finding.confidence, reverse=True)[:most]
