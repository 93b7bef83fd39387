"""Stores what the portrait of the user's style is made of, and makes it from that."""

import asyncio
import re
from functools import partial

from msgspec import Struct
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from assistant.base.errors import InvalidInput
from assistant.base.events import Events
from assistant.base.text import storable
from assistant.features.library.documents import LINKS, PROPERTIES
from assistant.features.library.tables import StoredDocument, StoredPassage, StoredSource, Weighting
from assistant.features.writing import style
from assistant.features.writing.dimensions import BY_KEY
from assistant.features.writing.events import STYLE_TOPIC
from assistant.features.writing.portrait import (
    MAX_SAMPLE,
    MeasuredWriter,
    Portrait,
    measure_writer,
    portrait_of,
)
from assistant.features.writing.style import LEAST_WORDS, Style
from assistant.features.writing.tables import Adjustment, RewriteEvent, WritingSample
from assistant.privacy.manager import PrivacyManager
from assistant.privacy.masking import mask
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database

MOST_PASSAGES = 600
EDITS_COUNTED = 50  # the newest
LEAST_EDITED_WORDS = 5
_BREAK_INSIDE_A_SENTENCE = re.compile(r"(?<=\S) *\r?\n(?=[a-z])")


class _OwnTexts(Struct, frozen=True):
    """Which of the user's texts are measured."""

    passage_ids: tuple[int, ...] = ()
    sample_ids: tuple[int, ...] = ()


class Portraits:
    """Learns the user's style from their sources, their samples, their edits and their own choices."""

    def __init__(self, database: Database, events: Events, privacy: PrivacyManager) -> None:
        self._database = database
        self._privacy = privacy
        self._write = AnnouncedWrite(database, events, STYLE_TOPIC)
        self._measured_texts = _OwnTexts()
        self._writer = MeasuredWriter()

    async def current(self) -> Portrait:
        """The portrait as it is now. The texts are measured again only if they are other ones."""
        own_texts = await self._database.read(_own_texts)
        if own_texts != self._measured_texts:
            texts = await self._database.read(partial(_read_texts, own_texts))
            self._writer = await asyncio.to_thread(measure_writer, texts)
            self._measured_texts = own_texts
        edits, by_hand = await self._database.read(_edits_and_adjustments)
        return portrait_of(self._writer, edits, by_hand, len(own_texts.sample_ids))

    async def set_by_hand(self, key: str, value: float | None) -> None:
        """Fixes a dimension at a value, or with None lets it be measured again."""

        def adjust(db: Session) -> None:
            db.execute(delete(Adjustment).filter_by(dimension=key))
            if value is not None:
                db.add(Adjustment(dimension=key, value=value))

        dimension = BY_KEY.get(key)
        if dimension is None:
            raise InvalidInput(f"There is no dimension “{key}”. Choose from: {', '.join(BY_KEY)}.")
        if value is not None and not dimension.low <= value <= dimension.high:
            raise InvalidInput(f"{dimension.title} goes from {dimension.low} to {dimension.high}.")
        await self._write(adjust)

    async def add_sample(self, text: str) -> None:
        """Keeps a text of the user's to be measured, with any secret in it masked."""

        def add_once(db: Session) -> None:
            db.execute(delete(WritingSample).filter_by(text=sample))
            db.add(WritingSample(text=sample))

        if len(text) > MAX_SAMPLE:
            raise InvalidInput(f"A sample can have {MAX_SAMPLE:,} characters. Add more as a source.")
        sample = mask(storable(_BREAK_INSIDE_A_SENTENCE.sub(" ", text)))
        measured = await asyncio.to_thread(measure_writer, [sample])
        if not measured.style:
            raise InvalidInput(f"It takes at least {LEAST_WORDS} words, in whole sentences.")
        await self._write(add_once)

    async def note_edit(self, action: str, offered: str, edited: str) -> None:
        """Keeps how the user's edit of an action's result changed each dimension."""
        before = style.measure(style.prose_sentences(offered))
        after = style.measure(style.prose_sentences(edited))
        if offered == edited or min(before.words, after.words) < LEAST_EDITED_WORDS or self._privacy.is_on:
            return
        deltas = {key: round(after.style[key] - value, 2) for key, value in before.style.items()}
        edit = RewriteEvent(action=action, words=before.words, dimension_deltas=deltas)
        await self._write(lambda db: db.add(edit))

    async def forget_edits(self) -> None:
        await self._write(lambda db: db.execute(delete(RewriteEvent)))

    async def forget_samples(self) -> None:
        """Erases the samples, from the backups too."""
        await self._write.erase([delete(WritingSample)])


def _own_texts(db: Session) -> _OwnTexts:
    """Chooses passages from all over the sources that the user wrote, and every sample."""
    own_prose = (
        select(StoredPassage.id)
        .join(StoredDocument)
        .join(StoredSource)
        .where(StoredSource.weighting == Weighting.OWN)
        .where(StoredDocument.is_no_lab_report())
        .where(StoredPassage.place.not_in((PROPERTIES, LINKS)), StoredPassage.speaker == "")
        .order_by(StoredPassage.id)
    )
    passage_ids = db.scalars(own_prose).all()
    stride = len(passage_ids) // MOST_PASSAGES + 1
    return _OwnTexts(tuple(passage_ids[::stride]), tuple(db.scalars(select(WritingSample.id))))


def _read_texts(own_texts: _OwnTexts, db: Session) -> list[str]:
    samples = db.scalars(select(WritingSample.text)).all()
    passages = db.scalars(select(StoredPassage.text).where(StoredPassage.id.in_(own_texts.passage_ids))).all()
    return [*samples, *passages]


def _edits_and_adjustments(db: Session) -> tuple[list[Style], Style]:
    newest = select(RewriteEvent.dimension_deltas).order_by(RewriteEvent.id.desc()).limit(EDITS_COUNTED)
    by_hand = {adjustment.dimension: adjustment.value for adjustment in db.scalars(select(Adjustment))}
    return list(db.scalars(newest)), by_hand
