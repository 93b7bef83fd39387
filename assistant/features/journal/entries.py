"""Saving, changing and listing entries."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Select, delete, exists, func, select, update
from sqlalchemy.orm import Session, aliased

from assistant.base.clock import date_text, local_time, now
from assistant.base.errors import InvalidInput, Unavailable
from assistant.base.events import Events
from assistant.base.text import count_text, one_line, size_text, storable
from assistant.base.values import WorkStatus
from assistant.core.chats.eraser import Eraser
from assistant.core.search.index import replace_words
from assistant.features.journal import fingerprints
from assistant.features.journal.events import JOURNAL_TOPIC
from assistant.features.journal.evidence import ENTRY_KIND
from assistant.features.journal.reading import EntryReading
from assistant.features.journal.tables import (
    DAY_ONE,
    TYPED,
    ChangeKind,
    DailyReview,
    Deletion,
    Extraction,
    JournalChange,
    JournalEntry,
    Photo,
)
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database
from assistant.store.schema import find_row

MAX_BYTES = 2**20
END_OF_A_DAY = time(23, 59)
NO_WAY_BACK = {
    ChangeKind.ERASED: "The journal's last change erased an entry for good, and cannot be undone.",
    ChangeKind.IMPORTED: "The journal's last change was an import. Undo that with `assistant undo --import`.",
}
MOST_TAGS = 30
LONGEST_TAG = 60
Moods = dict[date, float | None]  # of the days that have entries; None where they lean neither way


class ListedEntry(NamedTuple):
    """An entry, with what has been read from it."""

    entry: JournalEntry
    reading: EntryReading


class JournalStats(msgspec.Struct, frozen=True):
    """How much has been written."""

    entries: int
    days: int
    streak: int  # of days in a row, up to today or yesterday
    first: date | None

    @property
    def text(self) -> str:
        if self.first is None:
            return "The journal is empty."
        counts = f"{count_text(self.entries, 'entry')} on {count_text(self.days, 'day')}"
        streak = f" {count_text(self.streak, 'day')} in a row now." if self.streak > 1 else ""
        return f"{counts}, since {date_text(self.first)}.{streak}"


class Entries:
    """Stores the journal's entries, and keeps what it takes to undo the last day's changes."""

    def __init__(
        self, database: Database, events: Events, eraser: Eraser, days_kept: Callable[[], int]
    ) -> None:
        """`days_kept` gives the journal's retention, which is 0 for ever."""
        self._days_kept = days_kept
        self._database = database
        self._eraser = eraser
        self._write = AnnouncedWrite(database, events, JOURNAL_TOPIC)

    async def add(self, text: str, source: str = TYPED, day: date | None = None) -> JournalEntry:
        """Saves an entry that was written just now. One for an earlier `day` goes at the end of that day."""
        written = now().astimezone()
        if day and day > written.date():
            raise InvalidInput("That day is still to come. Go to today, or to an earlier day.")
        if day and 0 < self._days_kept() <= (written.date() - day).days:
            kept = count_text(self._days_kept(), "day")
            raise InvalidInput(f"Entries are kept for {kept}, so one on that day would be deleted at once.")
        if day and day < written.date():
            written = local_time(datetime.combine(day, END_OF_A_DAY))
        entry = JournalEntry(source=source, raw_text=checked(text), **time_columns(written))

        def write(db: Session) -> None:
            db.add(entry)
            db.flush()
            db.add(JournalChange(kind=ChangeKind.ADDED, journal_entry_id=entry.id))

        await self._write(write)
        return entry

    async def get(self, entry_id: int) -> JournalEntry:
        """The entry with this id. Raises `Unavailable` where there is none."""
        entry = await self._database.read(lambda db: find_row(db, JournalEntry, entry_id))
        if entry is None:
            raise Unavailable("There is no such entry.")
        return entry

    async def edit(self, entry_id: int, text: str) -> None:
        text = checked(text)
        await self.get(entry_id)  # it raises for one that is gone
        await self._write(partial(_edit, entry_id, text))

    async def set_tags(self, entry_id: int, tags: Iterable[str]) -> None:
        """Gives the entry these tags, beside any that its text has."""
        names = (one_line(storable(tag).strip("# "), LONGEST_TAG) for tag in tags)
        distinct = list({name.casefold(): name for name in names if name}.values())
        if len(distinct) > MOST_TAGS:
            raise InvalidInput(f"An entry can have {MOST_TAGS} tags.")
        await self.get(entry_id)  # it raises for one that is gone

        def write(db: Session) -> None:
            entry = db.get_one(JournalEntry, entry_id)
            entry.tags = distinct
            replace_words(db, ENTRY_KIND, entry_id, entry.full_text)

        await self._write(write)

    async def set_mood(self, entry_id: int, mood: float | None) -> None:
        """Corrects the entry's mood, from -1 to 1. With None, it is again what its words suggest."""
        entry = await self.get(entry_id)

        def write(db: Session) -> None:
            db.execute(update(JournalEntry).filter_by(id=entry_id).values(own_mood=mood))
            its_review = update(DailyReview).filter_by(review_date=entry.local_date)
            db.execute(its_review.values(status=WorkStatus.PENDING))

        await self._write(write)

    async def erase(self, entry_id: int) -> None:
        """Erases an entry for good: from the backups too, and so that no import brings it back."""
        entry = await self.get(entry_id)
        await self._database.write(partial(_note_deletion, entry))
        await self._erase(entry)
        await self._database.write(lambda db: db.add(JournalChange(kind=ChangeKind.ERASED)))

    async def take_back(self, entry_id: int) -> JournalEntry:
        """Undoes the adding of an entry."""
        entry = await self.get(entry_id)
        if entry.edited_at:
            raise Unavailable("You have edited that entry since. To erase it, use the Journal page.")
        await self._erase(entry)
        return entry

    async def last_change(self) -> JournalChange | None:
        """The newest change of the past day."""
        assert JournalChange.lasts
        recent = select(JournalChange).where(JournalChange.created_at > now() - JournalChange.lasts)
        newest = recent.order_by(JournalChange.id.desc()).limit(1)
        return await self._database.read(lambda db: db.scalar(newest))

    async def undo(self) -> tuple[ChangeKind, JournalEntry]:
        """Reverses the last change of the past day. Returns the entry that it took back, or has restored."""
        change = await self.last_change()
        if change is None:
            raise Unavailable("The journal has no change of the last day to undo.")
        if change.journal_entry_id is None:
            raise Unavailable(NO_WAY_BACK[change.kind])
        entry = await self.get(change.journal_entry_id)
        if change.kind is ChangeKind.ADDED:
            await self._erase(entry)
        else:
            entry = await self._write(partial(_undo_edit, change))
        return change.kind, entry

    async def all(self, day: date | None = None) -> list[ListedEntry]:
        """Every entry, or those of one day, the oldest first."""
        entries = select(JournalEntry)
        return await self._listed(entries.filter_by(local_date=day) if day else entries)

    async def recent(self, count: int) -> list[ListedEntry]:
        """The last entries, the oldest first."""
        newest = select(JournalEntry.id).order_by(JournalEntry.received_at.desc(), JournalEntry.id.desc())
        return await self._listed(select(JournalEntry).where(JournalEntry.id.in_(newest.limit(count))))

    async def photos(self, entry_ids: Sequence[int]) -> dict[int, list[Photo]]:
        """The photos of each of these entries, without their contents."""
        if not entry_ids:
            return {}
        # By their range, since there may be more ids than one statement takes.
        in_range = select(Photo).where(Photo.journal_entry_id.between(min(entry_ids), max(entry_ids)))
        photos = await self._database.read(lambda db: db.scalars(in_range.order_by(Photo.id)).all())
        by_entry: dict[int, list[Photo]] = {entry_id: [] for entry_id in entry_ids}
        for photo in photos:
            if photo.journal_entry_id in by_entry:
                by_entry[photo.journal_entry_id].append(photo)
        return by_entry

    async def content_of(self, photo: Photo) -> bytes:
        """The photo's file. It is empty where the photo has been erased meanwhile."""
        content = await self._database.read(
            lambda db: db.scalar(select(Photo.content).filter_by(id=photo.id))
        )
        return content or b""

    async def moods(self, first: date, last: date) -> Moods:
        """The mood of each day from `first` to `last` that has entries."""
        day = DailyReview.review_date
        moods = select(day, DailyReview.mood).where(day.between(first, last))
        return await self._database.read(lambda db: dict(db.execute(moods).all()))

    async def latest_day(self) -> date | None:
        """The last day that has an entry."""
        return await self._database.read(lambda db: db.scalar(select(func.max(JournalEntry.local_date))))

    async def stats(self) -> JournalStats:
        return await self._database.read(_stats)

    async def _erase(self, entry: JournalEntry) -> None:
        # In a backup, the same id may be another entry's.
        row = (JournalEntry.id == entry.id) & (JournalEntry.created_at == entry.created_at)
        try:
            await self._eraser.erase(JournalEntry, row)
        finally:
            self._write.announce()

    async def _listed(self, entries: Select[Any]) -> list[ListedEntry]:
        oldest_first = entries.order_by(JournalEntry.received_at, JournalEntry.id)
        return await self._database.read(partial(with_readings, oldest_first))


def with_readings(entries: Select[Any], db: Session, *, limit: int | None = None) -> list[ListedEntry]:
    """The entries of this query, each with its reading."""
    query = entries.add_columns(Extraction.extraction_json).outerjoin(Extraction)
    rows = db.execute(query.limit(limit))
    return [ListedEntry(entry, msgspec.convert(reading or {}, EntryReading)) for entry, reading in rows]


def checked(text: str) -> str:
    """The text as an entry stores it. Raises `InvalidInput` for one that is empty or too long."""
    text = storable(text).replace("\0", "").strip()
    if not text:
        raise InvalidInput("The entry is empty.")
    size = len(text.encode())
    if size > MAX_BYTES:
        raise InvalidInput(f"The entry is too long: {size_text(size)}, and the limit is 1 MB.")
    return text


def time_columns(time: datetime) -> dict[str, Any]:
    """The values of the columns that say when an entry was written."""
    offset = (time.utcoffset() or timedelta()) // timedelta(minutes=1)
    return {"received_at": time, "utc_offset_minutes": offset, "local_date": time.date()}


def _edit(entry_id: int, text: str, db: Session) -> None:
    entry = db.get_one(JournalEntry, entry_id)
    # Also where nothing changes, or an Undo that is meant for this would take the entry before it.
    db.add(
        JournalChange(
            kind=ChangeKind.EDITED,
            journal_entry_id=entry_id,
            text_before=entry.raw_text,
            edited_at_before=entry.edited_at,
        )
    )
    if entry.raw_text != text:
        entry.raw_text = text
        entry.edited_at = now()


def _undo_edit(change: JournalChange, db: Session) -> JournalEntry:
    assert change.text_before
    entry = db.get_one(JournalEntry, change.journal_entry_id)
    entry.raw_text = change.text_before
    entry.edited_at = change.edited_at_before
    db.execute(delete(JournalChange).filter_by(id=change.id))
    return entry


def _note_deletion(entry: JournalEntry, db: Session) -> None:
    """Keeps its hashes: as it reads now, as it was imported, and of its id where its source has one."""
    from assistant.core.importing.ledger import tie_to_import_of

    digests = {fingerprints.of_letters(entry.time, entry.raw_text)}
    if entry.fingerprint:
        digests.add(entry.fingerprint)
    if entry.source == DAY_ONE and entry.source_message_id:
        digests.add(fingerprints.of_name(entry.source, entry.source_message_id))
    for digest in digests:
        if db.get(Deletion, digest) is None:
            deletion = Deletion(digest=digest)
            db.add(deletion)
            tie_to_import_of(db, JournalEntry, entry.id, deletion)


def _stats(db: Session) -> JournalStats:
    entries = db.scalars(select(func.count()).select_from(JournalEntry)).one()
    # Each day with entries has a row among the reviews, and those are fewer to count.
    days, first = db.execute(select(func.count(), func.min(DailyReview.review_date))).one()
    return JournalStats(entries, days, _streak(db), first)


def _streak(db: Session) -> int:
    today = now().astimezone().date()
    day = DailyReview.review_date
    newest = select(day).where(day <= today).order_by(day.desc()).limit(1)
    last = db.scalar(newest)
    if last is None or (today - last).days > 1:
        return 0
    earlier = aliased(DailyReview)
    follows_another = exists().where(earlier.review_date == func.date(day, "-1 day"))
    first = db.scalars(newest.where(~follows_another)).one()
    return (last - first).days + 1
