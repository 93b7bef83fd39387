"""The passages that fit a question."""

import re
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.core.evidence.citation import Citation
from assistant.core.evidence.source import Item
from assistant.core.search.words import STOP_WORDS, indexed_form, terms_of
from assistant.features.library.data import LIBRARY_DATA
from assistant.features.library.quotes import Quote, quotes_of
from assistant.features.library.wiki.tables import Page

if TYPE_CHECKING:
    from assistant.core.core import Core

CATEGORIES = frozenset({LIBRARY_DATA})
LOOKED_AT, MOST, OF_ONE_DOCUMENT, NEAR_THE_BEST = 30, 4, 2, 0.7
# Pairs of a cosine and a share of the question's words, either of which is enough. A question that does not
# name the sources needs more: it may be about anything.
WHEN_ASKED, UNASKED = ((0.4, 0), (0.25, 0.5), (0, 1)), ((0.55, 0), (0.4, 0.5), (0.25, 1))
_ONLY_FILING = re.compile(r"(?:(?:Tags|Alias(?:es)?|Categories|Type|Created): .*\n?)+")


def passages(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    return {
        it.passage.id: Item(
            f"{it.passage.speaker}: {it.text}" if it.passage.speaker else it.text,
            it.document.dated_at.astimezone(),
            it.categories,
            " · ".join(dict.fromkeys([it.document.title, *[it.heading] * bool(it.heading)])),
            label=it.where,
        )
        for it in quotes_of(db, [(each, "") for each in ids])
    }


def pages(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    rows = db.scalars(select(Page).where(Page.id.in_(ids)))
    return {
        it.id: Item(it.notes, it.created_at.astimezone(), CATEGORIES, it.title, label=f"Wiki, {it.title}")
        for it in rows
    }


def _share(terms: Sequence[str], quote: Quote) -> float:
    text = indexed_form(
        f" {quote.document.title} {quote.document.author} {quote.passage.place} {quote.passage.speaker} "
        f"{quote.text}"
    )
    return sum(indexed_form(each[: max(len(each) - 2, 5)]).strip() in text for each in terms) / max(
        len(terms), 1
    )


async def fitting(core: "Core", question: str, *, is_asked: bool, has_model: bool) -> list[Citation]:
    likeness = await core.search.likeness(question, "source")
    terms = [each for each in terms_of(question) if each not in STOP_WORDS]
    best = sorted(likeness, key=lambda it: -(2 * likeness[it][0] + likeness[it][1]))[:LOOKED_AT]
    scored, bars = [], WHEN_ASKED if is_asked else UNASKED
    is_alone = is_asked or not has_model
    for quote in await core.database.read(partial(quotes_of, wanted=[(each, "") for each in best])):
        (cosine, by_words), share = (
            likeness[quote.passage.id],
            _share(terms, quote) * bool(likeness[quote.passage.id][1]),
        )
        is_unmeasured = not cosine and (share >= 0.6 if is_asked else share >= 0.75 and len(terms) > 1)
        has_all = share == 1 and len(terms) > 1
        if (
            is_unmeasured
            or (has_all and is_alone)
            or any(cosine >= least and share >= words for least, words in bars)
        ):
            scored.append((2 * cosine + share / 2 + by_words / 2, has_all, quote))
    scored = [each for each in scored if not _ONLY_FILING.fullmatch(each[2].text)] or scored
    kept, bar = list[Quote](), NEAR_THE_BEST * max((each[0] for each in scored), default=0)
    for score, has_all, quote in sorted(scored, key=lambda it: -it[0] * it[2].source.weighting.factor):
        has_room = len(kept) < MOST and sum(it.document is quote.document for it in kept) < OF_ONE_DOCUMENT
        kept += [quote] * (
            (has_all or score >= bar) and has_room and all(it.text != quote.text for it in kept)
        )
    return [Citation("source", it.passage.id, it.where, it.text, it.categories) for it in kept]
