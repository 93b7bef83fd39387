"""What the library gives to Search, and the choice of the passages that may answer a question."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.core.evidence.citation import Citation
from assistant.core.evidence.source import Item
from assistant.core.language.stems import stem
from assistant.core.search.service import Search
from assistant.core.search.words import indexed_form, stop_words, terms_of
from assistant.features.library.data import LIBRARY_DATA
from assistant.features.library.quotes import Quote, whole_passages
from assistant.features.library.wiki.tables import WikiPage
from assistant.store.database import Database

MOST_LOOKED_AT = 30
MOST_CITED = 4
MOST_OF_ONE_DOCUMENT = 2
NEAR_THE_BEST = 0.7  # of the best score
_ONLY_FILING = re.compile(r"(?:(?:Tags|Alias(?:es)?|Categories|Type|Created): .*\n?)+")


class _Bar(NamedTuple):
    """One way for a passage to fit: it reaches both of these."""

    cosine: float
    word_share: float


BARS_WHEN_ASKED = (_Bar(0.4, 0), _Bar(0.25, 0.5), _Bar(0, 1))
# A question that does not name the sources needs more: it may be about anything.
BARS_UNASKED = (_Bar(0.55, 0), _Bar(0.4, 0.5), _Bar(0.25, 1))
# For a passage whose meaning has not been indexed, the words alone decide.
UNMEASURED_SHARE_WHEN_ASKED = 0.6
UNMEASURED_SHARE_UNASKED = 0.75


def passage_items(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    """The passages with these ids, as Search indexes and shows them."""
    return {quote.passage.id: _passage_item(quote) for quote in whole_passages(db, ids)}


def _passage_item(quote: Quote) -> Item:
    speaker = quote.passage.speaker
    text = f"{speaker}: {quote.text}" if speaker else quote.text
    title = quote.document.title
    if quote.heading and quote.heading != title:
        title = f"{title} · {quote.heading}"
    return Item(text, quote.document.dated_at.astimezone(), quote.categories, title, label=quote.where)


def page_items(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    """The user's notes on the wiki pages with these ids, as Search indexes and shows them."""
    categories = frozenset({LIBRARY_DATA})
    return {
        page.id: Item(
            page.notes, page.created_at.astimezone(), categories, page.title, label=f"Wiki, {page.title}"
        )
        for page in db.scalars(select(WikiPage).where(WikiPage.id.in_(ids)))
    }


class _PassageMatch(NamedTuple):
    """How well one passage matches a question."""

    quote: Quote
    cosine: float  # 0 where its meaning has not been indexed
    keyword_score: float
    word_share: float  # of the question's terms, those that it has
    term_count: int  # of the question

    @property
    def score(self) -> float:
        return 2 * self.cosine + self.word_share / 2 + self.keyword_score / 2

    @property
    def weighted_score(self) -> float:
        return self.score * self.quote.source.weighting.factor

    @property
    def has_all_words(self) -> bool:
        return self.word_share == 1 and self.term_count > 1

    def fits(self, *, is_asked: bool, has_model: bool) -> bool:
        if self.has_all_words and (is_asked or not has_model):
            return True
        if not self.cosine and self._fits_by_words(is_asked=is_asked):
            return True
        bars = BARS_WHEN_ASKED if is_asked else BARS_UNASKED
        return any(self.cosine >= bar.cosine and self.word_share >= bar.word_share for bar in bars)

    def _fits_by_words(self, *, is_asked: bool) -> bool:
        if is_asked:
            return self.word_share >= UNMEASURED_SHARE_WHEN_ASKED
        return self.word_share >= UNMEASURED_SHARE_UNASKED and self.term_count > 1


class PassageFinder:
    """Finds the stored passages that may answer a question."""

    def __init__(self, database: Database, search: Search) -> None:
        self._database = database
        self._search = search

    async def fitting(self, question: str, *, is_asked: bool, has_model: bool) -> list[Citation]:
        """The best few. `is_asked` says that the question names the sources."""
        matches = await self._matches(question)
        fitting = [match for match in matches if match.fits(is_asked=is_asked, has_model=has_model)]
        telling = [match for match in fitting if not _ONLY_FILING.fullmatch(match.quote.text)]
        return [
            Citation("source", quote.passage.id, quote.where, quote.text, quote.categories)
            for quote in _best_of(telling or fitting)
        ]

    async def _matches(self, question: str) -> list[_PassageMatch]:
        likeness = await self._search.likeness(question, "source")

        def rough_score(passage_id: int) -> float:
            cosine, keyword_score = likeness[passage_id]
            return 2 * cosine + keyword_score

        best_ids = sorted(likeness, key=rough_score, reverse=True)[:MOST_LOOKED_AT]
        terms = [term for term in terms_of(question) if term not in stop_words()]
        matches = []
        for quote in await self._database.read(partial(whole_passages, passage_ids=best_ids)):
            cosine, keyword_score = likeness[quote.passage.id]
            word_share = _word_share(terms, quote) if keyword_score else 0
            matches.append(_PassageMatch(quote, cosine, keyword_score, word_share, len(terms)))
        return matches


def _word_share(terms: Sequence[str], quote: Quote) -> float:
    """The share of the terms that the passage or its whereabouts have, with whichever ending."""
    if not terms:
        return 0
    document = quote.document
    passage = quote.passage
    text = indexed_form(f"{document.title} {document.author} {passage.place} {passage.speaker} {quote.text}")
    stems = {stem(word) for word in re.findall(r"\w+", text)}
    present = [term for term in terms if stem(term) in stems or indexed_form(term).strip() in text]
    return len(present) / len(terms)


def _best_of(matches: Sequence[_PassageMatch]) -> list[Quote]:
    """Those near the best, without repeats, and not too many of one document."""
    least_score = NEAR_THE_BEST * max((match.score for match in matches), default=0)
    kept: list[Quote] = []
    for match in sorted(matches, key=lambda match: -match.weighted_score):
        is_good = match.has_all_words or match.score >= least_score
        is_repeat = any(quote.text == match.quote.text for quote in kept)
        of_its_document = [quote for quote in kept if quote.document is match.quote.document]
        if is_good and not is_repeat and len(of_its_document) < MOST_OF_ONE_DOCUMENT:
            kept.append(match.quote)
    return kept[:MOST_CITED]
