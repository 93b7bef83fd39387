"""Reads an entry with the word lists and the small models. It runs in a worker."""

import math
from collections.abc import Sequence

import msgspec

from assistant.base.text import capitalised
from assistant.features.journal import wordlists
from assistant.features.journal.classifier import emotions_in
from assistant.features.journal.emotions import valence_of
from assistant.features.journal.moments import moments_in, sentences_in, weight_of
from assistant.features.journal.reading import EntryFinding, EntryReading, combined_emotions
from assistant.features.journal.sentence_model import (
    PERSON,
    PLACE,
    SURE_OF_A_NAME,
    SentenceReading,
    sentence_model,
)

MOST_NAMES = 20
LEAST_MOOD = 0.1


def read_all(texts: list[str], folder: str | None) -> list[object]:
    """The reading of each text, as JSON. `folder` holds MiniLM, once that is downloaded."""
    return [msgspec.to_builtins(read_entry(text, folder)) for text in texts]


def weigh(sentence: str, folder: str | None) -> float:
    """The weight that a model's sentence would have as a moment."""
    [reading] = _read_sentences([sentence], folder)
    return weight_of(sentence, reading.matters)


def read_entry(text: str, folder: str | None) -> EntryReading:
    sentences = sentences_in(text)
    readings = _read_sentences(sentences, folder)
    people = _named(PERSON, sentences, readings)
    feelings = wordlists.feelings_in(sentences)
    valences = {feeling.evidence: valence_of(emotion) for emotion, feeling in feelings.items()}
    emotions = [msgspec.structs.replace(feeling, label=emotion) for emotion, feeling in feelings.items()]
    if folder:
        emotions = combined_emotions(emotions, emotions_in(text, folder))
    reading = EntryReading(
        mood=_mood_of(sentences, readings, valences),
        moments=moments_in(text, sentences, [each.matters for each in readings], set(valences)),
        emotions=emotions,
        feelings=list(feelings.values()),
        behaviors=wordlists.habits_in(sentences, [person.label for person in people]),
        people=people,
        places=_named(PLACE, sentences, readings),
        plans=wordlists.plans_in(sentences),
    )
    if wordlists.names_loss(text):  # beside a loss, no word counts as a glad one, and no task is listed
        reading.emotions = [emotion for emotion in emotions if valence_of(emotion.label) <= 0]
        reading.feelings = [feeling for emotion, feeling in feelings.items() if valence_of(emotion) <= 0]
        reading.mood = reading.mood if (reading.mood or 0) < 0 else None
        reading.plans = []
    return reading


def _read_sentences(sentences: Sequence[str], folder: str | None) -> list[SentenceReading]:
    if folder and sentence_model(folder).knows_language_of(" ".join(sentences)):
        return [sentence_model(folder).read(sentence) for sentence in sentences]
    return [SentenceReading()] * len(sentences)


def _named(kind: str, sentences: Sequence[str], readings: Sequence[SentenceReading]) -> list[EntryFinding]:
    """Each person or place once, with the first sentence that names it."""
    found: dict[str, EntryFinding] = {}
    for sentence, reading in zip(sentences, readings, strict=True):
        for its_kind, name in reading.names:
            lacks_its_capital = kind == PERSON and name.islower() and sentence[0].isupper()
            if its_kind == kind and len(name) > 1 and not lacks_its_capital:
                label = capitalised(name.lower() if name.isupper() else name)
                found.setdefault(label, EntryFinding(label, SURE_OF_A_NAME, sentence))
    return list(found.values())[:MOST_NAMES]


def _mood_of(
    sentences: Sequence[str], readings: Sequence[SentenceReading], named: dict[str, int]
) -> float | None:
    """The sentences' valence, by how much each matters. One that names a feeling counts in full."""
    total = 0.0
    shares = 0.0
    for sentence, reading in zip(sentences, readings, strict=True):
        share = 1.0 if sentence in named else 1 / (1 + math.exp(-reading.matters))
        total += share * named.get(sentence, reading.valence)
        shares += share
    mood = total / max(shares, 1)
    return round(mood, 2) if abs(mood) >= LEAST_MOOD else None
