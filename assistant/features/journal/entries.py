"""Saving, changing and listing entries."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any

from sqlalchemy import Select, delete, exists, func, select
from sqlalchemy.orm import Session, aliased

from assistant.base.clock import now
from assistant.base.errors import InvalidInput, Unavailable
from assistant.base.events import Changed, Events
from assistant.base.text import size_text, storable
from assistant.core.chats.eraser import Eraser
from assistant.features.journal import fingerprints
from assistant.features.journal.events import JOURNAL_TOPIC
from assistant.features.journal.tables import (
    Change,
    ChangeKind,
    DailyReview,
    Deletion,
    Extraction,
    JournalEntry,
    Photo,
    Signal,
    SignalType,
)
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database
from assistant.store.schema import find_row

MAX_BYTES = 2**20
TYPED, COMMAND, COMMAND_LINE = "typed", "command", "command line"
NO_WAY_BACK = {
    ChangeKind.ERASED: "The journal's last change erased an entry for good, and cannot be undone.",
    ChangeKind.IMPORTED: "The journal's last change was an import. Undo that with `assistant undo --import`.",
}
RECURRING = (SignalType.THEME, SignalType.EMOTION, SignalType.BEHAVIOR, SignalType.NEED, SignalType.PATTERN)
Listed = tuple[JournalEntry, list[dict[str, Any]]]  # with its emotions


def checked(text: str) -> str:
    if not (text := storable(text).replace("\0", "").strip()):
        raise InvalidInput("The entry is empty.")
    if (size := len(text.encode())) > MAX_BYTES:
        raise InvalidInput(f"The entry is too long: {size_text(size)}, and the limit is 1 MB.")
    return text


def placed(time: datetime) -> dict[str, Any]:
    """The columns that say when."""
    offset = (time.utcoffset() or timedelta()) // timedelta(minutes=1)
    return {"received_at": time, "utc_offset_minutes": offset, "local_date": time.date()}


def _note_deletion(entry: JournalEntry, db: Session) -> None:
    """As it was imported, as it reads now, and by its id where its source has one."""
    from assistant.core.importing.ledger import tie_to_import_of
    from assistant.features.journal.formats import DAY_ONE

    hashes = {entry.fingerprint, fingerprints.of_letters(entry.time, entry.raw_text)}
    if entry.source == DAY_ONE and entry.source_message_id:
        hashes.add(fingerprints.of_name(entry.source, entry.source_message_id))
    for digest in (each for each in hashes if each and not db.get(Deletion, each)):
        db.add(deletion := Deletion(digest=digest))
        tie_to_import_of(db, JournalEntry, entry.id, deletion)


@dataclass(frozen=True)
class Stats:
    entries: int
    days: int
    streak: int  # of days in a row, up to today or yesterday
    first: date | None


class Entries:
    def __init__(self, database: Database, events: Events, eraser: Eraser) -> None:
        self._database = database
        self._events = events
        self._eraser = eraser
        self._write = AnnouncedWrite(database, events, JOURNAL_TOPIC)

    async def add(self, text: str, source: str = TYPED) -> JournalEntry:
        entry = JournalEntry(source=source, raw_text=checked(text), **placed(now().astimezone()))

        def add(db: Session) -> None:
            db.add(entry)
            db.flush()
            db.add(Change(kind=ChangeKind.ADDED, journal_entry_id=entry.id))

        await self._write(add)
        return entry

    async def get(self, entry_id: int) -> JournalEntry:
        if not (entry := await self._database.read(lambda db: find_row(db, JournalEntry, entry_id))):
            raise Unavailable("There is no such entry.")
        return entry

    async def edit(self, entry_id: int, text: str) -> None:
        text = checked(text)
        await self.get(entry_id)

        def change(db: Session) -> None:
            entry = db.get_one(JournalEntry, entry_id)
            # Also where nothing changes, or an Undo that is meant for this would take the entry before it.
            before = {"text_before": entry.raw_text, "edited_at_before": entry.edited_at}
            db.add(Change(kind=ChangeKind.EDITED, journal_entry_id=entry_id, **before))
            if entry.raw_text != text:
                entry.raw_text = text
                entry.edited_at = now()

        await self._write(change)

    async def erase(self, entry_id: int) -> None:
        """For good, from the backups too."""
        entry = await self.get(entry_id)
        await self._database.write(partial(_note_deletion, entry))
        await self._erase(entry)
        await self._database.write(lambda db: db.add(Change(kind=ChangeKind.ERASED)))

    async def take_back(self, entry_id: int) -> JournalEntry:
        """Undoes the adding of an entry."""
        entry = await self.get(entry_id)
        if entry.edited_at:
            raise Unavailable("You have edited that entry since. To erase it, use the Journal page.")
        await self._erase(entry)
        return entry

    async def _erase(self, entry: JournalEntry) -> None:
        row = (JournalEntry.id == entry.id) & (JournalEntry.created_at == entry.created_at)
        try:
            await self._eraser.erase(JournalEntry, row)
        finally:
            self._events.publish(Changed(JOURNAL_TOPIC))

    async def last_change(self) -> Change | None:
        assert Change.lasts
        newest = select(Change).where(Change.created_at > now() - Change.lasts).order_by(Change.id.desc())
        return await self._database.read(lambda db: db.scalar(newest.limit(1)))

    async def undo(self) -> tuple[ChangeKind, JournalEntry]:
        """Reverses the last change of the past day. Returns the entry that it took back, or has restored."""
        if (change := await self.last_change()) is None:
            raise Unavailable("The journal has no change of the last day to undo.")
        if change.journal_entry_id is None:
            raise Unavailable(NO_WAY_BACK[change.kind])
        entry = await self.get(change.journal_entry_id)
        if change.kind is ChangeKind.ADDED:
            await self._erase(entry)
            return change.kind, entry

        def restore(db: Session) -> JournalEntry:
            assert change.text_before
            edited = db.get_one(JournalEntry, entry.id)
            edited.raw_text = change.text_before
            edited.edited_at = change.edited_at_before
            db.execute(delete(Change).filter_by(id=change.id))
            return edited

        return change.kind, await self._write(restore)

    async def _listed(self, chosen: Select[Any]) -> list[Listed]:
        rows = chosen.add_columns(Extraction.extraction_json).outerjoin(Extraction)
        found = await self._database.read(lambda db: db.execute(rows).all())
        return [(entry, (reading or {}).get("emotions", [])) for entry, reading in found]

    async def all(self, day: date | None = None) -> list[Listed]:
        """The oldest first."""
        chosen = select(JournalEntry).order_by(JournalEntry.received_at, JournalEntry.id)
        return await self._listed(chosen.filter_by(local_date=day) if day else chosen)

    async def recent(self, count: int) -> list[Listed]:
        newest = select(JournalEntry.id).order_by(JournalEntry.received_at.desc(), JournalEntry.id.desc())
        chosen = select(JournalEntry).where(JournalEntry.id.in_(newest.limit(count)))
        return await self._listed(chosen.order_by(JournalEntry.received_at, JournalEntry.id))

    async def photos(self, entry_ids: Sequence[int]) -> dict[int, list[Photo]]:
        """Of each of these entries, without their contents."""
        chosen = select(Photo).where(
            Photo.journal_entry_id.between(min(entry_ids, default=0), max(entry_ids, default=0))
        )
        found: dict[int, list[Photo]] = {each: [] for each in entry_ids}
        for photo in await self._database.read(lambda db: db.scalars(chosen.order_by(Photo.id)).all()):
            found.get(photo.journal_entry_id, []).append(photo)
        return found

    async def content_of(self, photo: Photo) -> bytes:
        """Empty where it has been erased meanwhile."""
        return (
            await self._database.read(lambda db: db.scalar(select(Photo.content).filter_by(id=photo.id)))
            or b""
        )

    async def moods(self, first: date, last: date) -> dict[date, float | None]:
        """Of each day that has entries."""
        days = select(DailyReview.review_date, DailyReview.mood).where(
            DailyReview.review_date.between(first, last)
        )
        return await self._database.read(lambda db: dict(db.execute(days).all()))

    async def recurring(
        self, first: date, last: date, most: int = 8
    ) -> Sequence[tuple[str, str | None, int]]:
        """A signal's label and status, and on how many days it came."""
        days = func.count(Signal.review_date.distinct())
        found = select(Signal.label, Signal.status, days).where(Signal.review_date.between(first, last))
        found = (
            found.where(Signal.signal_type.in_(RECURRING))
            .group_by(Signal.label, Signal.status)
            .having(days > 1)
        )
        found = found.order_by(days.desc(), Signal.label).limit(most)
        return await self._database.read(lambda db: db.execute(found).all())

    async def latest_day(self) -> date | None:
        return await self._database.read(lambda db: db.scalar(select(func.max(JournalEntry.local_date))))

    async def stats(self) -> Stats:
        def count(db: Session) -> Stats:
            today, day = now().astimezone().date(), DailyReview.review_date  # each day with entries has one
            days, first = db.execute(select(func.count(), func.min(day))).one()
            before = aliased(DailyReview)
            follows = exists().where(before.review_date == func.date(day, "-1 day"))
            newest = select(day).where(day <= today).order_by(day.desc()).limit(1)
            last, begun = db.scalar(newest), db.scalar(newest.where(~follows))
            streak = (last - begun).days + 1 if last and begun and (today - last).days <= 1 else 0
            return Stats(db.scalar(select(func.count()).select_from(JournalEntry)) or 0, days, streak, first)

        return await self._database.read(count)
