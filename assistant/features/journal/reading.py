"""What is read from an entry. Each finding quotes the words that it rests on."""

from typing import Annotated

import msgspec

from assistant.features.journal.emotions import GROUP_OF, NEUTRAL

LONGEST_QUOTE = 400
MOST_EMOTIONS = 6
# The weights from which a moment is worth a place in a review, and is probably one of its week's events.
NOTABLE = 1.3
MAIN_EVENT = 1.8


class EntryFinding(msgspec.Struct):
    """One thing that an entry shows, such as a person or an emotion."""

    label: str
    confidence: Annotated[float, msgspec.Meta(ge=0, le=1)]
    evidence: str


class Moment(msgspec.Struct):
    """A stretch of an entry that may belong in a review."""

    quote: str
    weight: float  # how much it matters
    told: str = ""  # a model's sentence for it, which has passed the checks

    def overlaps(self, other: "Moment", entry: str) -> bool:
        start = entry.find(self.quote)
        other_start = entry.find(other.quote)
        return start < other_start + len(other.quote) and other_start < start + len(self.quote)


class EntryReading(msgspec.Struct):
    """All that has been read from one entry. It is stored as JSON, with these names."""

    mood: float | None = None  # from -1 to 1; None where its words lean neither way
    moments: list[Moment] = []
    emotions: list[EntryFinding] = []  # with the labels of GoEmotions
    feelings: list[EntryFinding] = []  # each under the writer's own word for it
    behaviors: list[EntryFinding] = []
    people: list[EntryFinding] = []
    places: list[EntryFinding] = []
    plans: list[EntryFinding] = []
    # Only a model finds these.
    unmet_needs: list[EntryFinding] = []
    tensions: list[EntryFinding] = []
    patterns: list[EntryFinding] = []


def combined_emotions(named: list[EntryFinding], classified: list[EntryFinding]) -> list[EntryFinding]:
    """Both lists as one. The writer's own word for a feeling displaces the classifier's of that group."""
    displaced = {GROUP_OF[emotion.label] for emotion in named}
    if named:
        displaced.add(NEUTRAL)
    others = [emotion for emotion in classified if GROUP_OF[emotion.label] not in displaced]
    surest_first = sorted([*named, *others], key=lambda emotion: emotion.confidence, reverse=True)
    return surest_first[:MOST_EMOTIONS]
