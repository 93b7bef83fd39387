"""Finds the stretches of an entry that matter most. It runs in a worker."""

import re
from collections.abc import Sequence

from assistant.core.language.sentences import sentences_of
from assistant.features.journal.reading import LONGEST_QUOTE, Moment
from assistant.features.journal.wordlists import says

MOST_SENTENCES = 300
WORDS_FOR_A_MOMENT = 60  # a longer entry may have more moments
LEAST_MOMENTS = 2
MOST_MOMENTS = 5

# In words.
FULL_SENTENCE = 12  # a shorter one seldom stands by itself
FRAGMENT = 8
LONGEST_STRETCH = 60

# What adds to the weight of a sentence.
FOR_FULLNESS = 2.0
FOR_A_FEELING = 1.0
FOR_A_LIFE_EVENT = 2.0  # the small model underrates these in a short sentence
FOR_A_FIRST = 0.5
AGAINST_FICTION = 2.0
AGAINST_A_FURTHER_ONE = 0.7  # of the same entry, which is mostly a detail of the first
# How much a neighbour must matter by itself to be quoted too.
JOINS_A_SHORT_ONE = -1.5
JOINS_A_FULL_ONE = 0.0
_RUN_OF_WORDS = re.compile(r"\S+(?:\s+\S+){0,29}")


def sentences_in(text: str) -> list[str]:
    """The entry's sentences. One that runs on with no full stop is cut into several."""
    sentences: list[str] = []
    for sentence in _with_denials_joined(text):
        is_run_on = len(sentence) > LONGEST_QUOTE
        sentences += _RUN_OF_WORDS.findall(sentence) if is_run_on else [sentence]
    return [sentence[:LONGEST_QUOTE] for sentence in sentences[:MOST_SENTENCES]]


def _with_denials_joined(text: str) -> list[str]:
    """Without "I am not.", the sentence before it would say the opposite of what is meant."""
    sentences = sentences_of(text)[:MOST_SENTENCES]
    spans: list[tuple[int, int]] = []
    for sentence, (start, end) in zip(sentences, spans_of(sentences, text), strict=True):
        opening, _, _ = sentence.partition(",")
        if spans and len(opening.split()) < FRAGMENT and says("takes_back", opening):
            start, _ = spans.pop()
        spans.append((start, end))
    return [text[start:end] for start, end in spans]


def weight_of(sentence: str, matters: float, *, names_a_feeling: bool = False) -> float:
    """How much the sentence deserves a place in a review, given the sentence model's score of it."""
    weight = matters + FOR_FULLNESS * min(len(sentence.split()) / FULL_SENTENCE, 1)
    if says("fiction", sentence):
        return round(weight - AGAINST_FICTION, 2)
    if names_a_feeling:
        weight += FOR_A_FEELING
    if says("life_event", sentence):
        weight += FOR_A_LIFE_EVENT
    if says("first", sentence):
        weight += FOR_A_FIRST
    return round(weight, 2)


def moments_in(text: str, sentences: Sequence[str], matters: Sequence[float], felt: set[str]) -> list[Moment]:
    """The weightiest sentences, each with the neighbours that it needs. `felt` are those with a feeling."""
    weights = [
        weight_of(sentence, score, names_a_feeling=sentence in felt)
        for sentence, score in zip(sentences, matters, strict=True)
    ]
    count = min(LEAST_MOMENTS + len(text.split()) // WORDS_FOR_A_MOMENT, MOST_MOMENTS)
    spans = spans_of(sentences, text)
    free = set(range(len(sentences)))
    moments: list[Moment] = []
    while free and len(moments) < count:
        peak = max(sorted(free), key=weights.__getitem__)
        needs_its_lead = sentences[peak] in felt or says("refers_back", sentences[peak])
        stretch = _stretch_around(peak, sentences, matters, free, needs_its_lead=needs_its_lead)
        free -= set(stretch)
        quote = text[spans[stretch[0]][0] : spans[stretch[-1]][1]]
        weight = weights[peak] - (AGAINST_A_FURTHER_ONE if moments else 0)
        if (
            says("life_event", quote)
            and not says("life_event", sentences[peak])
            and not says("fiction", quote)
        ):
            weight += FOR_A_LIFE_EVENT
        moments.append(Moment(quote, round(weight, 2)))
    return moments


def with_what_it_needs(quote: str, text: str) -> str:
    """Whole sentences of the text, with the one before them where they are few words or refer back to it."""
    start = text.find(quote)
    earlier = [span for span in spans_of(sentences_in(text), text) if span[1] <= start]
    stands_alone = len(quote.split()) >= FULL_SENTENCE and not says("refers_back", quote)
    if stands_alone or not earlier:
        return quote
    return text[earlier[-1][0] : start + len(quote)]


def spans_of(sentences: Sequence[str], text: str) -> list[tuple[int, int]]:
    """Where each of the text's sentences starts and ends in it."""
    spans = []
    end = 0
    for sentence in sentences:
        start = text.index(sentence, end)
        end = start + len(sentence)
        spans.append((start, end))
    return spans


def _stretch_around(
    peak: int, sentences: Sequence[str], matters: Sequence[float], free: set[int], *, needs_its_lead: bool
) -> list[int]:
    """The indexes of the sentences that are quoted with this one. A feeling needs what led to it."""
    stretch = [peak]
    while True:
        length = sum(len(sentences[index].split()) for index in stretch)
        before = stretch[0] - 1
        fitting = [
            index
            for index in (before, stretch[-1] + 1)
            if index in free and length + len(sentences[index].split()) <= LONGEST_STRETCH
        ]
        if not fitting:
            return stretch
        joining = max(fitting, key=matters.__getitem__)
        lacks_its_lead = needs_its_lead if stretch[0] == peak else says("refers_back", sentences[stretch[0]])
        if before in fitting and lacks_its_lead:
            joining = before
        elif matters[joining] < _least_to_join(length):
            return stretch
        stretch = sorted([*stretch, joining])


def _least_to_join(length: int) -> float:
    """The shorter a quote is so far, the less a neighbour has to matter."""
    if length < FRAGMENT:
        return -float("inf")
    return JOINS_A_SHORT_ONE if length < FULL_SENTENCE else JOINS_A_FULL_ONE
