"""Reads and changes the stored timers and reminders."""

from collections.abc import Callable, Sequence

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import Unavailable
from assistant.base.events import Events
from assistant.core.tools.step import Call
from assistant.features.reminders import versions
from assistant.features.reminders.data import KEPT_FOR_UNDO
from assistant.features.reminders.events import REMINDERS_TOPIC
from assistant.features.reminders.schedule import Schedule
from assistant.features.reminders.tables import Reminder
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database

MAX_ACTIVE = 5000
SNOOZE_SECONDS = 600


def active_reminders(db: Session) -> list[Reminder]:
    """Those that ring come first, then the soonest, and last the timers that are paused."""

    def place(reminder: Reminder) -> tuple[bool, object]:
        time = reminder.rang_at or reminder.next_at
        return time is None, time or reminder.created_at

    return sorted(db.scalars(select(Reminder).where(Reminder.is_active())), key=place)


class Reminders:
    """Stores timers and reminders, and announces each change to the page and the alarm clock."""

    def __init__(self, database: Database, events: Events) -> None:
        self._database = database
        self._change = AnnouncedWrite(database, events, REMINDERS_TOPIC)

    async def active(self) -> list[Reminder]:
        """The active reminders as they stand now, also while no tray app keeps them up to date."""
        reminders = await self._database.read(active_reminders)
        moment = now()
        for reminder in reminders:
            if reminder.goes_on_repeating:
                reminder.due_at = Schedule(reminder, moment).next_after(moment) or reminder.due_at
        return reminders

    async def last_finished_timer(self) -> list[Reminder]:
        """The timer that was last marked as done, if there is one."""
        finished = select(Reminder).where(
            Reminder.timer_seconds.is_not(None), Reminder.canceled_at.is_(None), ~Reminder.is_active()
        )
        newest = finished.order_by(Reminder.answered_at.desc()).limit(1)
        return await self._database.read(lambda db: list(db.scalars(newest)))

    async def add(self, reminder: Reminder) -> None:
        """Stores a new reminder, which then has its id."""

        def add_if_room(db: Session) -> None:
            count = db.scalars(select(func.count(Reminder.reminder_id)).where(Reminder.is_active())).one()
            if count >= MAX_ACTIVE:
                raise Unavailable(f"There are {MAX_ACTIVE:,} reminders already. Cancel some first.")
            db.add(reminder)

        await self._change(add_if_room)

    async def edit(
        self, reminders: Sequence[Reminder], change: Callable[[Reminder], object]
    ) -> tuple[list[Reminder], Call]:
        """Changes all of them, or none. Returns them as they now are, and the call that undoes it."""
        ids = [reminder.reminder_id for reminder in reminders]

        def apply(db: Session) -> tuple[list[Reminder], Call]:
            rows = _with_ids(db, ids)
            if not rows:
                raise Unavailable("That reminder is gone.")
            return rows, Call("restore_reminders", {"ids": ids, "version": versions.edit(rows, change)})

        return await self._change(apply)

    async def restore(self, ids: list[int], version: int) -> None:
        await self._change(lambda db: versions.restore(_with_ids(db, ids), version))

    async def set_canceled(self, ids: list[int], is_canceled: bool) -> None:
        def mark(db: Session) -> None:
            for reminder in _with_ids(db, ids):
                reminder.canceled_at = now() if is_canceled else None

        await self._change(mark)

    async def forget_undoable(self) -> None:
        """Deletes what was cancelled or edited too long ago for Undo."""

        def forget(db: Session) -> None:
            db.execute(delete(Reminder).where(Reminder.canceled_at < now() - KEPT_FOR_UNDO))
            versions.forget_old(db.scalars(select(Reminder).where(Reminder.earlier.is_not(None))).all())

        await self._database.write(forget)


def _with_ids(db: Session, ids: Sequence[int]) -> list[Reminder]:
    rows = (db.get(Reminder, reminder_id) for reminder_id in ids)
    return [row for row in rows if row]
