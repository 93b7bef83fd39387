"""Picks from each item that a search has found the passages that are worth reading beside the query."""

from collections.abc import Sequence

from msgspec import Struct

from assistant.core.search.inquiry import says
from assistant.core.search.items import Hit
from assistant.core.search.words import passages_of, share_of_terms

MOST_READ = 36  # passages for one query; each takes the re-ranker about 4 ms
WITH_A_SECOND_PASSAGE = 6  # the best items


class Candidate(Struct, frozen=True):
    """A passage of a hit, with what the search knows of it."""

    hit: Hit
    place: int  # of the hit, from 0
    text: str
    cosine: float  # 0 where its meaning has not been indexed
    share_of_terms: float

    @property
    def likeness(self) -> float:
        return 2 * self.cosine + self.share_of_terms


def candidates_in(hits: Sequence[Hit], terms: Sequence[str]) -> list[Candidate]:
    """The likeliest passage of each hit, in their order. Of the first few, there are two."""
    candidates = []
    for place, hit in enumerate(hits):
        best_first = sorted(_passages(hit, place, terms), key=lambda candidate: -candidate.likeness)
        candidates += best_first[: 2 if place < WITH_A_SECOND_PASSAGE else 1]
    return candidates[:MOST_READ]


def texts_to_rerank(candidates: Sequence[Candidate], question: str) -> list[str]:
    """Each with its title, or its date: only that tells when what an entry speaks of happened."""
    if says("asking_when", question) and says("of_the_past", question):
        return [f"{each.hit.citation.label}: {each.text}" for each in candidates]
    return [": ".join(filter(None, (each.hit.item.title, each.text))) for each in candidates]


def _passages(hit: Hit, place: int, terms: Sequence[str]) -> list[Candidate]:
    """The index cuts an item with its title, so a passage takes the cosine of the one at about its place."""
    texts = [text for text in passages_of(hit.item.text) if text]
    cosines = hit.cosines or (0.0,)
    return [
        Candidate(
            hit,
            place,
            text,
            cosines[number * len(cosines) // len(texts)],
            share_of_terms(terms, f"{hit.item.title} {text}"),
        )
        for number, text in enumerate(texts)
    ]
