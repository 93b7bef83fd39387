"""The user's style: measured in their own writing, moved by their edits, or set by hand."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING, Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from assistant.base.errors import InvalidInput
from assistant.base.text import storable
from assistant.features.library.documents import LINKS, PROPERTIES
from assistant.features.library.lab_results import holds_lab_results
from assistant.features.library.tables import Source, StoredDocument, StoredPassage, Weighting
from assistant.features.writing import style
from assistant.features.writing.events import STYLE_TOPIC
from assistant.features.writing.style import BY_KEY, DIMENSIONS, LEAST_WORDS, Dimension, Style
from assistant.features.writing.tables import Adjustment, RewriteEvent, Sample
from assistant.privacy.masking import mask
from assistant.store.announced import AnnouncedWrite

if TYPE_CHECKING:
    from assistant.core.core import Core

MOST_PASSAGES, MOST_CANDIDATES, MAX_SAMPLE = 600, 300, 100_000
EDITS_COUNTED, LEAST_EDITED = 50, 5
STEP, FURTHEST = 0.15, 2  # in spreads: of one edit at most, and of all together
Measured = tuple[Style, int, dict[str, str], Style]  # with its words, its exemplars, and its habits


@dataclass(frozen=True)
class Trait:
    dimension: Dimension
    measured: float | None
    shift: float  # by edits
    by_hand: float | None
    exemplar: str

    @property
    def value(self) -> float | None:
        """Edits move what was measured, or else the middle of the range. What was set by hand stays."""
        if self.by_hand is not None or (self.measured is None and not self.shift):
            return self.by_hand
        low, high = self.dimension.ends
        start = low + 0.4 * (high - low) if self.measured is None else self.measured
        return min(max(start + self.shift, min(low, start)), max(high, start))

    @property
    def in_words(self) -> str:
        if self.value is None:
            return "Not known yet"
        moved = f" · your edits moved it by {self.shift:+.1f}" * (abs(self.shift) >= 0.05)
        return f"{self.value:.1f} {self.dimension.unit}{moved if self.by_hand is None else ' · set by hand'}"


@dataclass(frozen=True)
class Nearness:
    share: float
    hint: str

    def __str__(self) -> str:
        return f"{self.share:.0%} like your style{f' · {self.hint}' * bool(self.hint)}"


@dataclass(frozen=True)
class Portrait:
    traits: Sequence[Trait]
    words: int
    edits: int
    samples: int
    habits: Style

    @property
    def values(self) -> Style:
        return {it.dimension.key: it.value for it in self.traits if it.value is not None}

    def instructions(self) -> str:
        asks = " ".join(filter(None, (BY_KEY[key].ask(value) for key, value in self.values.items())))
        return f"Write as the user does. {asks}"

    def exemplars(self) -> str:
        """Sentences of the user's, for a model to follow. Empty where there are none."""
        shown = [
            f"- {it.exemplar}" for it in self.traits if it.exemplar and not holds_lab_results(it.exemplar)
        ]
        heading = "These are the user's own sentences. Take their manner, and none of their matter:"
        return "\n".join([heading, *shown]) if shown else ""

    def nearness(self, text: str) -> Nearness | None:
        """None where there is too little to tell."""
        found, words = style.measure(sentences := style.sentences_in(text[:MAX_SAMPLE]))
        if words < LEAST_WORDS or not self.values:
            return None
        gaps = style.gaps(found, self.values, words)
        key, gap = max(gaps.items(), key=lambda it: abs(it[1]))
        far = [fmean(each**2 for each in gaps.values())]
        far += (
            [style.strangeness(style.habits_in(sentences), self.habits, words, self.words)]
            if self.habits
            else []
        )
        hint = f"{BY_KEY[key].title.lower()}: {BY_KEY[key].levels[gap > 0]} than yours" * (abs(gap) > 1.5)
        return Nearness(style.nearness(*far), hint)


def measured(texts: Sequence[str]) -> Measured:
    """Jottings are no prose, and do not count."""
    sentences = [it for each in texts for it in style.sentences_in(each) if it.rstrip("\"'”’)")[-1] in ".!?…"]
    found, words = style.measure(sentences)
    if words < LEAST_WORDS:
        return {}, 0, {}, {}
    fitting = [each for each in dict.fromkeys(sentences) if 30 <= len(each) <= 300 and "[masked]" not in each]
    gaps = {
        it: style.gaps(style.measure([it])[0], found, 20)
        for it in fitting[:: len(fitting) // MOST_CANDIDATES + 1]
    }
    exemplars = dict[str, str]()
    for key in list(found)[: len(gaps)]:
        far = {it: 4 * abs(own[key]) + sum(map(abs, own.values())) for it, own in gaps.items()}
        exemplars[key] = min(far, key=far.__getitem__)
        del gaps[exemplars[key]]
    return found, words, exemplars, style.habits_in(sentences)


def _inputs(db: Session) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Passages from all over the user's own sources, and the samples."""
    own = select(StoredPassage.id).join(StoredDocument).join(Source).where(Source.weighting == Weighting.OWN)
    own = own.where(StoredDocument.is_no_lab_report())
    own = own.where(StoredPassage.place.not_in((PROPERTIES, LINKS)), StoredPassage.speaker == "")
    ids = db.scalars(own.order_by(StoredPassage.id)).all()
    return tuple(ids[:: len(ids) // MOST_PASSAGES + 1]), tuple(db.scalars(select(Sample.id)))


def _shift(dimension: Dimension, edits: Sequence[RewriteEvent]) -> float:
    steps = (min(max(it.dimension_deltas.get(dimension.key, 0) / dimension.spread, -1), 1) for it in edits)
    return min(max(STEP * sum(steps), -FURTHEST), FURTHEST) * dimension.spread


def portrait_of(counted: Measured, edits: Sequence[RewriteEvent], by_hand: Style, samples: int) -> Portrait:
    found, words, exemplars, habits = counted
    traits = [
        Trait(it, found.get(it.key), _shift(it, edits), by_hand.get(it.key), exemplars.get(it.key, ""))
        for it in DIMENSIONS
    ]
    return Portrait(traits, words, len(edits), samples, habits)


class Portraits:
    def __init__(self, core: "Core") -> None:
        self._core, self._database = core, core.database
        self._write = AnnouncedWrite(core.database, core.events, STYLE_TOPIC)
        self._measured: tuple[object, Measured] = None, ({}, 0, {}, {})

    async def current(self) -> Portrait:
        if (inputs := await self._database.read(_inputs)) != self._measured[0]:
            queries = select(Sample.text), select(StoredPassage.text).where(StoredPassage.id.in_(inputs[0]))
            texts = await self._database.read(lambda db: [it for each in queries for it in db.scalars(each)])
            self._measured = inputs, await asyncio.to_thread(measured, texts)
        newest = select(RewriteEvent).order_by(RewriteEvent.id.desc()).limit(EDITS_COUNTED)
        edits, by_hand = await self._database.read(
            lambda db: (
                db.scalars(newest).all(),
                {it.dimension: it.value for it in db.scalars(select(Adjustment))},
            )
        )
        return portrait_of(self._measured[1], edits, by_hand, len(inputs[1]))

    async def _change(self, *statements: Any, row: object = None) -> None:
        def change(db: Session) -> None:
            for each in statements:
                db.execute(each)
            db.add_all(filter(None, [row]))

        await self._write(change)

    async def set_by_hand(self, key: str, value: float | None) -> None:
        if (dimension := BY_KEY.get(key)) is None:
            raise InvalidInput(f"There is no dimension “{key}”. Choose from: {', '.join(BY_KEY)}.")
        if value is not None and dimension.within(value) != value:
            raise InvalidInput(f"{dimension.title} goes from {dimension.ends[0]} to {dimension.ends[1]}.")
        row = None if value is None else Adjustment(dimension=key, value=value)
        await self._change(delete(Adjustment).filter_by(dimension=key), row=row)

    async def add_sample(self, text: str) -> None:
        if len(text) > MAX_SAMPLE:
            raise InvalidInput(f"A sample can have {MAX_SAMPLE:,} characters. Add more as a source.")
        text = mask(storable(re.sub(r"(?<=\S) *\r?\n(?=[a-z])", " ", text)))
        if not (await asyncio.to_thread(measured, [text]))[0]:
            raise InvalidInput(f"It takes at least {LEAST_WORDS} words, in whole sentences.")
        await self._change(delete(Sample).filter_by(text=text), row=Sample(text=text))

    async def note_edit(self, action: str, offered: str, edited: str) -> None:
        (before, words), (after, left) = (style.measure(style.sentences_in(it)) for it in (offered, edited))
        if min(words, left) >= LEAST_EDITED and offered != edited and not self._core.privacy.is_on:
            deltas = {key: round(after[key] - before[key], 2) for key in before}
            await self._change(row=RewriteEvent(action=action, words=words, dimension_deltas=deltas))

    async def forget_edits(self) -> None:
        await self._change(delete(RewriteEvent))

    async def forget_samples(self) -> None:
        await self._write.erase([delete(Sample)])
