"""Finds, in all that the user has saved, the few passages that may answer a question."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from assistant.base import wordings
from assistant.base.clock import now
from assistant.base.text import one_line
from assistant.core.evidence.citation import Citation
from assistant.core.language.sentences import sentences_of
from assistant.core.search.filters import Filters
from assistant.core.search.inquiry import WORDINGS, Inquiry, says, specific_terms
from assistant.core.search.items import Hit
from assistant.core.search.named_days import NamedDays
from assistant.core.search.passages import Candidate, candidates_in, texts_to_rerank
from assistant.core.search.ranking import Days
from assistant.core.search.reranking import Reranker, blended
from assistant.core.search.service import Search
from assistant.core.search.words import share_of_terms, telling_terms

LOOKED_AT = 60  # hits, of which some are no evidence
MOST_PASSAGES = 6
MOST_CHARACTERS = 1400  # of them all; a small model takes a second to read 120
MOST_OF_ONE_TITLE = 2
# The re-ranker's score that the best passage needs. A question about the user is seldom about anything else,
# and one about the world is seldom in the past tense.
FITS = -4.5
FITS_THE_PAST = -6.5
FITS_THE_USER = -7.5
# How far below the best another may lie, to go to a model, and to be shown as an answer.
WORTH_READING = 9.0
WORTH_SHOWING = 2.5
LEAST_WORTH_READING = -9.0
ANSWERS = 0.0  # below this, a passage is only on the same matter
NEAR_IN_MEANING = 0.35  # as a cosine
SAME_MATTER = 0.6  # of the question's terms
ADDS_SOMETHING = 0.5
# Until the re-ranker is downloaded, a passage must reach one of these pairs of cosine and share of the terms.
BARS = ((0.55, 0), (0.4, 0.5), (0, 1))
BARS_FOR_THE_USER = ((0.4, 0), (0.25, 0.5), (0, 0.6))
OF_A_PERIOD = 12  # items, spread evenly over it
OF_EACH_IN_A_PERIOD = 220  # characters
LONG_PERIOD_DAYS = 10  # from then on, reviews stand beside the entries


class Findings(Struct, frozen=True):
    """The passages for a question, the best first. Those of a whole period are in the order of time."""

    passages: Sequence[Citation] = ()
    plainest: Sequence[Citation] = ()  # those that fit about as well as the best
    is_sure: bool = False  # that the best one answers the question
    is_a_period: bool = False
    is_of_named_days: bool = False  # the question names days of the past, and the passages are about those


class Finder:
    """Takes candidates from the search, and lets the re-ranker say whether any of them fits."""

    def __init__(self, search: Search, reranker: Reranker) -> None:
        self._search = search
        self._reranker = reranker

    async def find(self, inquiry: Inquiry) -> Findings:
        from assistant.core.search.dates import find_days  # it loads the grammar

        subject = _with_periods_spelt_out(inquiry.subject)
        days, rest = find_days(subject, now().astimezone())
        if days and _asks_about_all_of_it(rest, inquiry):
            return Findings(await self._of_period(days), is_a_period=True)
        hits = await self._search.ranked(subject, LOOKED_AT, Filters(inquiry.kinds))
        if days and says("of_the_past", subject):
            return await self._of_named_days(NamedDays(*days, subject, rest), hits, inquiry)
        candidates = candidates_in(_evidence_in(hits, inquiry), telling_terms(subject))
        return self._fitting(candidates, await self._scores(candidates, inquiry), inquiry)

    async def _of_named_days(self, days: NamedDays, hits: list[Hit], inquiry: Inquiry) -> Findings:
        if days.is_one_day and inquiry.is_about_the_user:  # its entries need none of the question's words
            of_the_day = await self._search.of_days((days.first, days.last), MOST_PASSAGES)
            hits = hits + _new_among(of_the_day, hits, inquiry.kinds)
        hits = list(filter(days.are_told_of_in, _evidence_in(hits, inquiry)))
        candidates = candidates_in(hits, telling_terms(days.question))
        scores = await self._scores(candidates, inquiry)
        if scores and inquiry.is_about_the_user:
            scores = _raised_by_date(days, candidates, scores)
        return replace(self._fitting(candidates, scores, inquiry), is_of_named_days=True)

    async def has_writings(self) -> bool:
        return await self._search.has_writings()

    async def best_sentence(self, question: str, passage: str) -> str:
        """The one that names the subject scores best alone. A later one may answer, as "She is 4" does."""
        sentences = sentences_of(passage)
        alone = await self._reranker.scores(question, sentences) if len(sentences) > 1 else None
        if alone is None:
            return max(sentences, key=partial(share_of_terms, telling_terms(question)))
        naming, *later = sentences[alone.index(max(alone)) :]
        if not says("asking_for_a_detail", question):
            return naming
        together = await self._reranker.scores(question, [f"{naming} {other}" for other in later])
        if together and max(together) > max(alone) + ADDS_SOMETHING:
            return later[together.index(max(together))]
        return naming

    async def _scores(self, candidates: list[Candidate], inquiry: Inquiry) -> list[float] | None:
        return await self._reranker.scores(inquiry.subject, texts_to_rerank(candidates, inquiry.subject))

    def _fitting(self, candidates: list[Candidate], scores: list[float] | None, inquiry: Inquiry) -> Findings:
        if scores is None:
            passages = _cited(_fitting_by_search_alone(candidates, inquiry))
            return Findings(passages, passages)
        best = max(scores)
        if best < _least_fitting(inquiry) and not _fits_in_other_words(candidates, scores, inquiry):
            return Findings()
        worth = blended(candidates, scores)
        ranked = sorted(range(len(scores)), key=lambda at: -worth[at] - candidates[at].hit.item.trust)

        least = max(best - WORTH_READING, LEAST_WORTH_READING)
        readable = [candidates[at] for at in ranked if scores[at] >= least]
        plainest = [candidates[at] for at in ranked if scores[at] >= max(best - WORTH_SHOWING, least)]
        if says("asking_for_the_latest", inquiry.question):
            plainest.sort(key=_time_of, reverse=True)
        later = _told_later(plainest[0], readable, inquiry)
        is_general = says("of_any_one", inquiry.subject) and not inquiry.is_about_the_user
        is_sure = best > ANSWERS and not (later or is_general)
        return Findings(_cited(readable), _cited([plainest[0], *later, *plainest[1:]]), is_sure)

    async def _of_period(self, days: Days) -> list[Citation]:
        hits = [hit for hit in await self._search.of_days(days, OF_A_PERIOD) if hit.item.text]
        is_long = (days[1] - days[0]).days >= LONG_PERIOD_DAYS
        kept = [hit for hit in hits if not hit.item.sums_up or (is_long and len(hit.item.sums_up) > 1)]
        room = max(OF_EACH_IN_A_PERIOD, MOST_CHARACTERS // max(len(kept), 1))
        return [replace(hit, excerpt=one_line(hit.item.text, room)).citation for hit in kept]


def _time_of(candidate: Candidate) -> datetime:
    return candidate.hit.item.time


def _told_later(best: Candidate, others: Sequence[Candidate], inquiry: Inquiry) -> list[Candidate]:
    """A day that was set may have been moved since. The newest word on the same matter comes first."""
    if not says("asking_when", inquiry.subject):
        return []
    newer = [each for each in others if _time_of(each).date() > _time_of(best).date()]
    return sorted((each for each in newer if each.share_of_terms > SAME_MATTER), key=_time_of, reverse=True)


def _raised_by_date(days: NamedDays, candidates: Sequence[Candidate], scores: Sequence[float]) -> list[float]:
    """The re-ranker knows no dates, and so underrates what the user wrote on the very days that are named.

    Of those, a passage with all of the question's terms is worth showing. Of a single day, any is read.
    """
    terms = specific_terms(days.rest)
    worth_showing = max(max(scores) - WORTH_SHOWING, FITS_THE_USER)

    def raised(candidate: Candidate, score: float) -> float:
        if not (candidate.hit.source.tells_of_days and days.include(_time_of(candidate).date())):
            return score
        if share_of_terms(terms, candidate.text) == 1:
            return max(score, worth_showing)
        return max(score, FITS_THE_USER) if days.is_one_day else score

    return list(map(raised, candidates, scores))


def _least_fitting(inquiry: Inquiry) -> float:
    if inquiry.is_about_the_user:
        return FITS_THE_USER
    return FITS_THE_PAST if says("of_the_past", inquiry.subject) else FITS


def _fits_in_other_words(candidates: Sequence[Candidate], scores: Sequence[float], inquiry: Inquiry) -> bool:
    """The re-ranker scores "I adopted a cat" low for "do I have pets?". It counts if both models pick it."""
    if not inquiry.is_about_the_user or says("for_advice", inquiry.subject):
        return False
    best = candidates[scores.index(max(scores))]
    is_nearest = best.cosine == max(each.cosine for each in candidates)
    return is_nearest and best.cosine >= NEAR_IN_MEANING and max(scores) >= LEAST_WORTH_READING


def _with_periods_spelt_out(question: str) -> str:
    """The grammar does not know "my week". In "my week in Rome", it is another one."""
    for said, period in wordings.table(WORDINGS, "own_period").items():
        before, found, after = question.lower().partition(said)
        if found and _has_only_overview_words(after):
            return f"{before}my life {period}{after}"
    return question


def _has_only_overview_words(text: str) -> bool:
    return wordings.words(WORDINGS, "overview_words").issuperset(telling_terms(text))


def _asks_about_all_of_it(rest: str, inquiry: Inquiry) -> bool:
    """As "how was my mood in May?" does. "What happened in 1969?" finds nothing, and so goes on."""
    asks_for_a_summary = bool(telling_terms(rest)) or inquiry.is_about_the_user
    return asks_for_a_summary and _has_only_overview_words(rest)


def _new_among(more: Sequence[Hit], hits: Sequence[Hit], kinds: Sequence[str]) -> list[Hit]:
    """Those of `more` that are no hits yet, and of these kinds if any are given."""
    found = {(hit.source.kind, hit.ref_id) for hit in hits}
    allowed = [hit for hit in more if not kinds or hit.source.kind in kinds]
    return [hit for hit in allowed if (hit.source.kind, hit.ref_id) not in found]


def _evidence_in(hits: Sequence[Hit], inquiry: Inquiry) -> list[Hit]:
    narrowed = [_as_evidence(hit, inquiry) for hit in hits]
    return [hit for hit in narrowed if hit.item.text and not hit.item.sums_up]


def _as_evidence(hit: Hit, inquiry: Inquiry) -> Hit:
    """The hit with only those of its words that may answer this question."""
    item = hit.item
    is_of_this_chat = hit.source.holds_chats and item.thread == inquiry.chat_id
    is_of_own_past = inquiry.is_about_the_user and says("of_the_past", inquiry.subject)
    if is_of_this_chat or (hit.source.is_a_log and not is_of_own_past):
        return replace(hit, item=replace(item, text=""))
    text = item.evidence_if_named if inquiry.kinds else item.evidence
    return hit if text is None else replace(hit, item=replace(item, text=text))


def _fitting_by_search_alone(candidates: Sequence[Candidate], inquiry: Inquiry) -> list[Candidate]:
    bars = BARS_FOR_THE_USER if inquiry.is_about_the_user else BARS
    fitting = [
        each
        for each in candidates
        if any(each.cosine >= cosine and each.share_of_terms >= share for cosine, share in bars)
    ]
    return sorted(fitting, key=lambda each: -each.likeness - each.hit.item.trust)


def _cited(best_first: Sequence[Candidate]) -> list[Citation]:
    """As many as there is room for, without repeats. Two passages of one item become one citation."""
    kept: list[Candidate] = []
    for candidate in best_first:
        title = candidate.hit.item.title
        is_a_repeat = any(each.text == candidate.text for each in kept)
        is_one_too_many = title and sum(each.hit.item.title == title for each in kept) >= MOST_OF_ONE_TITLE
        has_room = sum(len(each.text) for each in (*kept, candidate)) <= MOST_CHARACTERS
        if has_room and not (is_a_repeat or is_one_too_many) and len(kept) < MOST_PASSAGES:
            kept.append(candidate)
    by_place: dict[int, list[Candidate]] = {}
    for candidate in kept:
        by_place.setdefault(candidate.place, []).append(candidate)
    return [
        replace(of_item[0].hit, excerpt=" … ".join(each.text for each in of_item)).citation
        for of_item in by_place.values()
    ]
