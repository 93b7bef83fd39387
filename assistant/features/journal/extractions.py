"""The stored readings of the entries: which are still to be made, and keeping those that have been."""

from collections.abc import Callable, Sequence
from functools import partial

import msgspec
from sqlalchemy import Select, select, update
from sqlalchemy.orm import Session

from assistant.base.events import Events
from assistant.base.values import WorkStatus
from assistant.features.journal.events import JOURNAL_TOPIC
from assistant.features.journal.reading import EntryReading
from assistant.features.journal.tables import DailyReview, Depth, Extraction, JournalEntry
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database

LOCAL_NAMES = {Depth.WORDS: "word lists", Depth.CLASSIFIER: "word lists and the small models"}
LOCAL_VERSION = "local-3"
PROMPT_VERSION = "extract-2"
NEWEST_FOR_MODEL = 200  # years of imported entries would keep a model busy for days
Readings = Sequence[tuple[JournalEntry, EntryReading]]


class Extractions:
    """The database's side of the jobs that read entries. A job's key is an entry's id, as text."""

    def __init__(self, database: Database, events: Events, describe: Callable[[BaseException], str]) -> None:
        """`describe` gives what may be stored of a failure."""
        self._database = database
        self._describe = describe
        self._write = AnnouncedWrite(database, events, JOURNAL_TOPIC)

    async def has_entries(self) -> bool:
        entry_id = await self._database.read(lambda db: db.scalar(select(JournalEntry.id).limit(1)))
        return entry_id is not None

    async def due_locally(self, depth: Depth, limit: int) -> list[str]:
        """The keys of the entries that have not been read this deeply."""
        due = select(Extraction.journal_entry_id).where(Extraction.depth < depth)
        return await self._keys(due.order_by(Extraction.depth.desc(), Extraction.id.desc()).limit(limit))

    async def due_for_model(self, limit: int) -> list[str]:
        """The keys of the newest entries that the small models have read, and no capable one."""
        newest = select(JournalEntry.id).order_by(JournalEntry.received_at.desc()).limit(NEWEST_FOR_MODEL)
        depth = Extraction.depth + 0  # keeps SQLite from going by this column's index
        return await self._keys(
            select(Extraction.journal_entry_id)
            .where(Extraction.journal_entry_id.in_(newest), depth == Depth.CLASSIFIER)
            .order_by(Extraction.journal_entry_id.desc())
            .limit(limit)
        )

    async def entries(self, keys: Sequence[str]) -> Sequence[JournalEntry]:
        """Those of these entries that still exist."""
        chosen = select(JournalEntry).where(JournalEntry.id.in_(map(int, keys)))
        return await self._database.read(lambda db: db.scalars(chosen).all())

    async def store_local(self, readings: Readings, depth: Depth) -> None:
        await self._database.write(partial(_store, readings, depth, LOCAL_NAMES[depth], LOCAL_VERSION))

    async def reading_of(self, entry: JournalEntry) -> EntryReading:
        stored = select(Extraction.extraction_json).filter_by(journal_entry_id=entry.id)
        return msgspec.convert(await self._database.read(lambda db: db.scalar(stored)) or {}, EntryReading)

    async def store_from_model(self, entry: JournalEntry, reading: EntryReading, model: str) -> None:
        await self._write(partial(_store, [(entry, reading)], Depth.MODEL, model, PROMPT_VERSION))

    async def note_failure(self, keys: Sequence[str], error: Exception) -> None:
        failed = update(Extraction).where(Extraction.journal_entry_id.in_(map(int, keys)))
        failed = failed.values(status=WorkStatus.FAILED, error_message=self._describe(error))
        await self._database.write(lambda db: db.execute(failed))

    async def _keys(self, due: Select[int]) -> list[str]:
        entry_ids = await self._database.read(lambda db: db.scalars(due).all())
        return [str(entry_id) for entry_id in entry_ids]


def _store(readings: Readings, depth: Depth, model: str, version: str, db: Session) -> None:
    """Stores the readings, and makes the reviews of their days due."""
    entry_ids = [entry.id for entry, _ in readings]
    rows = select(Extraction, JournalEntry.raw_text).join(JournalEntry).where(JournalEntry.id.in_(entry_ids))
    current = {(extraction.journal_entry_id, text): extraction for extraction, text in db.execute(rows)}
    for entry, reading in readings:
        extraction = current.get((entry.id, entry.raw_text))
        if extraction is None:
            continue  # the entry was changed or erased while it was read
        extraction.extraction_json = extraction.extraction_json | msgspec.to_builtins(reading)
        extraction.mood = reading.mood
        extraction.depth = depth
        extraction.model = model
        extraction.prompt_version = version
        extraction.status = WorkStatus.DONE
        extraction.error_message = None
    is_of_their_days = DailyReview.review_date.in_({entry.local_date for entry, _ in readings})
    db.execute(update(DailyReview).where(is_of_their_days).values(status=WorkStatus.PENDING))
