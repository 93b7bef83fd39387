"""Reads and changes the stored timers and reminders."""

from datetime import datetime

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import Unavailable
from assistant.base.events import Events
from assistant.features.reminders.data import KEPT_FOR_UNDO
from assistant.features.reminders.events import REMINDERS_TOPIC
from assistant.features.reminders.schedule import Schedule, answer
from assistant.features.reminders.tables import Reminder
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database

MAX_ACTIVE = 5000
SNOOZE_SECONDS = 600
LAST_TO_RING = 0  # in place of an id
_ACTIVE = select(Reminder).where(
    Reminder.canceled_at.is_(None),
    func.coalesce(Reminder.due_at, Reminder.snoozed_until, Reminder.rang_at).is_not(None),
)


def active_reminders(db: Session) -> list[Reminder]:
    """The reminders that ring or are still to ring. Those that ring come first, then the soonest."""
    return sorted(db.scalars(_ACTIVE), key=_place_in_time)


def _place_in_time(reminder: Reminder) -> datetime:
    return reminder.rang_at or reminder.next_at or reminder.created_at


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
            if reminder.repeat:
                reminder.due_at = Schedule(reminder, moment).next_after(moment)
        return reminders

    async def add(self, reminder: Reminder) -> None:
        """Stores a new reminder, which then has its id."""

        def add_if_room(db: Session) -> None:
            count = db.scalars(select(func.count()).select_from(_ACTIVE.subquery())).one()
            if count >= MAX_ACTIVE:
                raise Unavailable(f"There are {MAX_ACTIVE:,} reminders already. Cancel some first.")
            db.add(reminder)

        await self._change(add_if_room)

    async def set_canceled(self, ids: list[int], is_canceled: bool) -> None:
        def mark(db: Session) -> None:
            for reminder in db.scalars(select(Reminder).where(Reminder.reminder_id.in_(ids))):
                reminder.canceled_at = now() if is_canceled else None

        await self._change(mark)

    async def skip_until(self, reminder_id: int, due_at: datetime) -> datetime | None:
        """Makes a repeat next due at this time. Returns when it was due before, or None if it is gone."""

        def skip(db: Session) -> datetime | None:
            reminder = db.get(Reminder, reminder_id)
            if reminder is None or not (reminder.repeat and reminder.due_at):
                return None
            was_due_at = reminder.due_at
            Schedule(reminder, now()).skip_until(due_at)
            return was_due_at

        return await self._change(skip)

    async def silence(self, reminder_id: int, snoozed_until: datetime | None) -> tuple[int, datetime]:
        """Ends the ringing of a reminder, or of the `LAST_TO_RING`. Returns its id, and when it rang."""

        def end_ringing(db: Session) -> tuple[int, datetime]:
            for reminder in reversed(active_reminders(db)):
                rang_at = reminder.rang_at
                if rang_at and reminder_id in (LAST_TO_RING, reminder.reminder_id):
                    answer(reminder, now(), snoozed_until)
                    return reminder.reminder_id, rang_at
            raise Unavailable("No reminder or timer is ringing.")

        return await self._change(end_ringing)

    async def ring_again(self, reminder_id: int, rang_at: datetime) -> None:
        """Takes back `silence`."""

        def restore(db: Session) -> None:
            if reminder := db.get(Reminder, reminder_id):
                reminder.rang_at = rang_at
                reminder.snoozed_until = None

        await self._change(restore)

    async def forget_canceled(self) -> None:
        """Deletes the reminders that were cancelled too long ago for Undo."""
        deletion = delete(Reminder).where(Reminder.canceled_at < now() - KEPT_FOR_UNDO)
        await self._database.write(lambda db: db.execute(deletion))
