"""Groups new items into stories, sums each up, and scores it for the user. It runs in a worker."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from assistant.features.library.briefs.inputs import BriefLine, Cluster, Interest, NewItem, RankingInputs
from assistant.features.library.briefs.interests import (
    Embed,
    is_a_subject,
    is_an_advert,
    is_an_interest,
    is_tied,
    topic_of,
)
from assistant.features.library.wiki.names import FULL_SENTENCE_WORDS, pattern_for, quotable_sentences
from assistant.inference.minilm import loaded

Vector = np.ndarray[Any, Any]


# From which cosine two texts count as related.
SAME_STORY = 0.55
ALIKE = 0.3  # from here a dismissal counts

# What adds to a story's score, and what is taken from it.
LEAST_STRENGTH = 0.33  # of a tie to an interest
FOR_NAME_IN_TEXT = 0.15
FOR_NAME_IN_TITLE = 0.25
FOR_VOICES = 0.1
FOR_FRESHNESS = 0.1
AGAINST_THE_LIKE = 1.2
MOST_LIKENESS_COUNTED = 0.6
AGAINST_ITS_REASON = 0.1  # for each dismissal
WORTH_A_CARD = 0.3

MOST_ANCHORS = 4
MOST_ITEMS_TIED = 2  # of a story, which are held against each interest
MOST_ITEMS_SUMMED_UP = 8  # each further item gives its first full sentence
MOST_SENTENCES_COMPARED = 6  # of one item
AGAINST_REPEATING = 0.5


class _Fit(NamedTuple):
    """How well a story fits one of the user's interests."""

    strength: float
    interest: Interest

    @property
    def after_dismissals(self) -> float:
        return self.strength - AGAINST_ITS_REASON * self.interest.dismissals


def rank(given: object, folder: str | None) -> object:
    """The worker's entry. Gives clusters of several items, and single ones worth a card; the best first.

    `folder` holds the model for meaning. Until that is downloaded there are none, since words alone
    tell neither an advert nor a real tie.
    """
    inputs = msgspec.convert(given, RankingInputs)
    if not folder:
        return []
    embed = cache(loaded(Path(folder)).embed)
    inputs.items = [item for item in inputs.items if not is_an_advert(item.gist, embed)]
    inputs.interests = list(_real_interests(inputs.interests, embed))
    ranker = _Ranker(inputs, embed)
    return msgspec.to_builtins(ranker.clusters())


def _real_interests(interests: list[Interest], embed: Embed) -> Iterator[Interest]:
    """A page that only keeps house can still be named in a brief, but is no reason for a card."""
    for interest in interests:
        if interest.page_id is None:
            if interest.is_sure or is_an_interest(interest.text, embed):
                yield replace(interest, text=topic_of(interest.text))
        elif interest.is_sure or is_a_subject(interest.name, embed):
            yield interest
        else:
            yield replace(interest, is_the_users=False)


class _Ranker:
    """One ranking of the new items."""

    def __init__(self, inputs: RankingInputs, embed: Embed) -> None:
        self._inputs = inputs
        self._embed = embed
        self._vectors = {item.id: self._embed(item.gist) for item in inputs.items}
        self._interest_vectors = np.array([self._embed(interest.text) for interest in inputs.interests])

    def clusters(self) -> list[Cluster]:
        clusters = []
        for story in self._stories():
            if cluster := self._cluster_of(story):
                clusters.append(cluster)
        return sorted(clusters, key=lambda cluster: -cluster.score)

    def _stories(self) -> list[list[NewItem]]:
        """An item joins the story that it is most like on average. Briefs that exist keep their items."""
        items = self._inputs.items
        brief_ids = sorted({item.brief_id for item in items if item.brief_id})
        stories = [[item for item in items if item.brief_id == brief_id] for brief_id in brief_ids]
        means = [self._mean(story) for story in stories]
        for item in items:
            if item.brief_id:
                continue
            vector = self._vectors[item.id]
            cosines = np.array(means) @ vector if stories else np.zeros(1)
            nearest = int(cosines.argmax())
            if cosines[nearest] >= SAME_STORY:
                stories[nearest].append(item)
                means[nearest] = self._mean(stories[nearest])
            else:
                stories.append([item])
                means.append(vector)
        return stories

    def _mean(self, story: list[NewItem]) -> Vector:
        mean: Vector = np.mean([self._vectors[item.id] for item in story], axis=0)
        return mean

    def _cluster_of(self, story: list[NewItem]) -> Cluster | None:
        """None for a single item that is not worth a card."""
        centre = _direction_of([self._vectors[item.id] for item in story])
        story = sorted(story, key=partial(self._most_central_first, centre))
        fits = self._fits(story, centre)
        reasons = [fit for fit in fits if fit.interest.is_the_users]
        best = reasons[0] if reasons else _Fit(0, Interest(""))
        relevance = self._relevance(story, centre, best)
        carriers_by_voice = {item.voice: item.carriers for item in story}
        voices = math.log2(sum(carriers_by_voice.values()))
        freshness = 1 / (1 + min(item.age_days for item in story))
        # Tuned weights change the order, and not what is worth a card.
        untuned_score = relevance + FOR_VOICES * voices + FOR_FRESHNESS * freshness
        is_worth_a_card = bool(reasons) and untuned_score >= WORTH_A_CARD
        if len(story) == 1 and not is_worth_a_card:
            return None
        return Cluster(
            brief_id=next((item.brief_id for item in story if item.brief_id), None),
            lines=self._summary(story, centre),
            anchors=[fit.interest.page_id for fit in fits if fit.interest.page_id][:MOST_ANCHORS],
            score=relevance + self._inputs.voices_weight * voices + self._inputs.freshness_weight * freshness,
            is_worth_a_card=is_worth_a_card,
            memory_id=best.interest.memory_id,
            page_id=best.interest.page_id,
            signals=[relevance, voices, freshness],
        )

    def _most_central_first(self, centre: Vector, item: NewItem) -> tuple[float, int, int]:
        """Of two that are about as central, the fuller comes first."""
        cosine = round(float(self._vectors[item.id] @ centre), 3)
        return -cosine, -len(item.gist), item.id

    def _fits(self, story: list[NewItem], centre: Vector) -> list[_Fit]:
        """The interests that the story is about, the best first."""
        if not self._inputs.interests:
            return []
        titles = "\n".join(item.title for item in story)
        texts = "\n".join(text for item in story for _, text in item.passages)
        cosines = map(float, self._interest_vectors @ centre)
        leading = story[:MOST_ITEMS_TIED]
        fits = []
        for interest, cosine in zip(self._inputs.interests, cosines, strict=True):
            bonus = _bonus_for_name(interest, titles, texts)
            if interest.is_a_person:  # names that sound alike have nothing in common
                is_about_it = bonus > 0 and " " in interest.name
            else:
                is_about_it = any(is_tied(interest.text, item.gist, self._embed) for item in leading)
            if is_about_it:
                fits.append(_Fit(max(cosine, LEAST_STRENGTH) + bonus, interest))
        return sorted(fits, key=lambda fit: -fit.after_dismissals)

    def _relevance(self, story: list[NewItem], centre: Vector, best: _Fit) -> float:
        """The story's best fit, by its most trusted source, less what speaks against it."""
        cosines = [float(self._embed(text) @ centre) for text in self._inputs.dismissed]
        likeness = sum(max(cosine - ALIKE, 0) for cosine in cosines)
        penalty = AGAINST_THE_LIKE * min(likeness, MOST_LIKENESS_COUNTED)
        penalty += AGAINST_ITS_REASON * best.interest.dismissals
        return best.strength * max(item.weight for item in story) - penalty

    def _summary(self, story: list[NewItem], centre: Vector) -> list[BriefLine]:
        """Of each item, the sentence that is nearest to the story and least like those before it."""
        said: list[Vector] = []

        def worth(line: BriefLine) -> float:
            vector = self._embed(line.quote)
            repetition = max((float(vector @ earlier) for earlier in said), default=0)
            return float(vector @ centre) - AGAINST_REPEATING * repetition

        lines = []
        for item in story[:MOST_ITEMS_SUMMED_UP]:
            best = max(_candidate_lines(item), key=worth)
            lines.append(best)
            said.append(self._embed(best.quote))
        return lines + [_candidate_lines(item)[0] for item in story[MOST_ITEMS_SUMMED_UP:]]


def _candidate_lines(item: NewItem) -> list[BriefLine]:
    """The item's first full sentences, or else its very first one."""
    lines = []
    for passage_id, text in item.passages:
        lines += [BriefLine(item.id, passage_id, sentence) for sentence in quotable_sentences(text)]
    full = [line for line in lines if len(line.quote.split()) >= FULL_SENTENCE_WORDS]
    return full[:MOST_SENTENCES_COMPARED] or lines[:1]


def _bonus_for_name(interest: Interest, titles: str, texts: str) -> float:
    """What a story gains by naming the interest."""
    if not interest.name or interest.name.casefold() not in f"{titles} {texts}".casefold():
        return 0
    pattern = pattern_for(interest.name)
    if " " not in interest.name and not interest.is_theme:
        pattern = re.compile(pattern.pattern)  # a single word must have its capital: "Rust" is not rust
    if pattern.search(titles):
        return FOR_NAME_IN_TITLE
    return FOR_NAME_IN_TEXT if pattern.search(texts) else 0


def _direction_of(vectors: Sequence[Vector]) -> Vector:
    """Their sum, at a length of one."""
    total: Vector = np.sum(vectors, axis=0)
    return total / max(float(np.linalg.norm(total)), 1e-9)
