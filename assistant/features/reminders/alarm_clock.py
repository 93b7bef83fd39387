"""Rings what is due. All of its state is in the database, so a restart forgets nothing."""

import asyncio
import contextlib
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.clock import duration_text, follow_zone, now
from assistant.base.errors import StorageError
from assistant.base.events import Changed, Events
from assistant.base.setting import Section, Switch
from assistant.core.errors import ErrorHandler
from assistant.core.extension.popups import Popup, PopupWithdrawn
from assistant.core.tools.step import Call
from assistant.features.reminders.events import REMINDERS_TOPIC
from assistant.features.reminders.reminders import SNOOZE_SECONDS, active, state_of, title_of
from assistant.features.reminders.schedule import answered_by_a_clock_ahead, bring_up_to_date
from assistant.features.reminders.tables import Reminder
from assistant.store.database import Database
from assistant.store.settings import SettingsManager

SOUND = Switch(
    "reminders.sound", True, "Chime", "Play a sound when a timer or reminder is due.", section=Section.GENERAL
)
# The loop's clock stands still while the machine sleeps, so a long wait is made of short ones.
LOOK_EVERY_SECONDS = 5
WATCHES_FOR = timedelta(days=1)
MISSED_AFTER = timedelta(minutes=1)


class AlarmClock:
    def __init__(
        self, database: Database, settings: SettingsManager, events: Events, errors: ErrorHandler
    ) -> None:
        self._database, self._settings, self._events, self._errors = database, settings, events, errors
        self._started, self._changed = now(), asyncio.Event()
        self._shown: dict[int, datetime] = {}  # the time that each reminder's popup is about
        self._has_rung = False
        events.subscribe(lambda event: self._changed.set() if event == Changed(REMINDERS_TOPIC) else None)

    async def run(self) -> None:
        while True:
            self._changed.clear()
            try:
                next_at = await self._ring_due()
            except StorageError as error:
                self._errors.report(error, "Reminders")
                next_at = now() + timedelta(seconds=LOOK_EVERY_SECONDS)
            await self._wait(next_at)

    async def _wait(self, until: datetime | None) -> None:
        """It also ends when the zone changes, or the clock is set back."""
        offset = _utc_offset()
        latest = now()
        while not self._changed.is_set() and (until is None or latest < until):
            seconds = min((until - latest).total_seconds(), LOOK_EVERY_SECONDS) if until else None
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._changed.wait()
            if now() < latest or _utc_offset() != offset:
                return
            latest = now()

    async def _ring_due(self) -> datetime | None:
        """Returns when to look again."""
        follow_zone()
        moment = now()
        reminders, has_changed = await self._database.write(lambda db: self._advance(db, moment))
        ringing = {each.reminder_id: each.rang_at for each in reminders if each.rang_at}
        for reminder_id in self._shown.keys() - ringing.keys():
            self._events.publish(PopupWithdrawn(f"reminder {reminder_id}"))
        for reminder in filter(self._is_unshown, reminders):
            self._events.publish(self._popup(reminder))
        self._has_rung = self._has_rung or bool(ringing)
        self._shown = ringing
        if has_changed:
            self._events.publish(Changed(REMINDERS_TOPIC))
        # With none to come it still watches the clock, which may have rung one by mistake.
        upcoming = filter(None, (each.next_at for each in reminders))
        return min(upcoming, default=moment + WATCHES_FOR if self._has_rung else None)

    def _is_unshown(self, reminder: Reminder) -> bool:
        return reminder.rang_at is not None and self._shown.get(reminder.reminder_id) != reminder.rang_at

    def _advance(self, db: Session, moment: datetime) -> tuple[list[Reminder], bool]:
        for reminder in db.scalars(select(Reminder).where(answered_by_a_clock_ahead(moment))).all():
            bring_up_to_date(reminder, moment)  # one that seemed over may be waiting again
        reminders = active(db)
        before = [(each.due_at, each.rang_at, each.was_missed) for each in reminders]
        for reminder in reminders:
            bring_up_to_date(reminder, moment)
            if reminder.rang_at and self._is_unshown(reminder):
                reminder.was_missed = (
                    reminder.rang_at < self._started or moment - reminder.rang_at > MISSED_AFTER
                )
        return reminders, before != [(each.due_at, each.rang_at, each.was_missed) for each in reminders]

    def _popup(self, reminder: Reminder) -> Popup:
        this, is_timer = {"id": reminder.reminder_id}, reminder.timer_seconds is not None
        state = "Time is up" if is_timer and not reminder.was_missed else state_of(reminder)
        snooze = 60 if is_timer else SNOOZE_SECONDS
        return Popup(
            f"reminder {reminder.reminder_id}",
            "timer" if is_timer else "bell",
            title_of(reminder),
            state[0].upper() + state[1:],
            (
                ("Done", Call("finish_reminder", this)),
                (f"Snooze {duration_text(snooze)}", Call("snooze_reminder", this | {"seconds": snooze})),
            ),
            chimes=self._settings.get(SOUND),
        )


def _utc_offset() -> timedelta | None:
    follow_zone()
    return now().astimezone().utcoffset()
