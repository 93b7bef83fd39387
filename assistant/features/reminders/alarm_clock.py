"""Rings what is due. All of its state is in the database, so a restart forgets nothing."""

import asyncio
import contextlib
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.clock import clock_text, duration_text, follow_zone, local_time, now, short_date
from assistant.base.errors import StorageError
from assistant.base.events import Changed, Events
from assistant.core.errors import ErrorHandler
from assistant.core.popups import Popup, PopupWithdrawn
from assistant.core.tools.step import Call
from assistant.features.reminders.events import REMINDERS_TOPIC
from assistant.features.reminders.schedule import answered_by_a_clock_ahead, bring_up_to_date
from assistant.features.reminders.service import SNOOZE_SECONDS, active_reminders
from assistant.features.reminders.settings import SOUND
from assistant.features.reminders.tables import Reminder
from assistant.features.reminders.wording import title_of
from assistant.store.database import Database
from assistant.store.settings import SettingsManager

# The loop's clock stands still while the machine sleeps, so a long wait is made of short ones.
LOOK_EVERY_SECONDS = 5
WATCHES_CLOCK_FOR = timedelta(days=1)
MISSED_AFTER = timedelta(minutes=1)
TIMER_SNOOZE_SECONDS = 60


class AlarmClock:
    """Shows a popup for each reminder that rings, and withdraws it once the user has dealt with it."""

    def __init__(
        self, database: Database, settings: SettingsManager, events: Events, errors: ErrorHandler
    ) -> None:
        self._database = database
        self._settings = settings
        self._events = events
        self._errors = errors
        self._started_at = now()
        self._reminders_changed = asyncio.Event()
        self._shown: dict[int, datetime] = {}  # the time that each reminder's popup is about
        self._has_rung = False
        events.subscribe(self._on_event)

    async def run(self) -> None:
        """Rings each reminder at its time, for as long as the tray app runs."""
        while True:
            self._reminders_changed.clear()
            try:
                next_look = await self._ring_due()
            except StorageError as error:
                self._errors.report(error, "Reminders")
                next_look = now() + timedelta(seconds=LOOK_EVERY_SECONDS)
            if next_look is None:
                await self._reminders_changed.wait()
            else:
                await self._wait_until(next_look)

    def _on_event(self, event: object) -> None:
        if event == Changed(REMINDERS_TOPIC):
            self._reminders_changed.set()

    async def _wait_until(self, until: datetime) -> None:
        """The wait ends early when a reminder changes, the zone changes, or the clock is set back."""
        offset = _utc_offset()
        last_look = now()
        while last_look < until and not self._reminders_changed.is_set():
            seconds = min((until - last_look).total_seconds(), LOOK_EVERY_SECONDS)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._reminders_changed.wait()
            if now() < last_look or _utc_offset() != offset:
                return
            last_look = now()

    async def _ring_due(self) -> datetime | None:
        """Rings what is due now, and returns when to look again."""
        follow_zone()
        moment = now()
        reminders, has_changed = await self._database.write(lambda db: self._advance(db, moment))
        self._update_popups(reminders)
        if has_changed:
            self._events.publish(Changed(REMINDERS_TOPIC))
        if upcoming := [reminder.next_at for reminder in reminders if reminder.next_at]:
            return min(upcoming)
        # With none to come it still watches the clock, which may have rung one by mistake.
        return moment + WATCHES_CLOCK_FOR if self._has_rung else None

    def _advance(self, db: Session, moment: datetime) -> tuple[list[Reminder], bool]:
        """Brings the reminders up to date. Returns the active ones, and whether any of those has changed."""
        for reminder in db.scalars(select(Reminder).where(answered_by_a_clock_ahead(moment))).all():
            bring_up_to_date(reminder, moment)  # one that seemed over may be waiting again
        reminders = active_reminders(db)
        has_changed = False
        for reminder in reminders:
            before = (reminder.due_at, reminder.rang_at, reminder.was_missed)
            bring_up_to_date(reminder, moment)
            if reminder.rang_at and self._needs_popup(reminder):
                is_late = moment - reminder.rang_at > MISSED_AFTER
                reminder.was_missed = is_late or reminder.rang_at < self._started_at
            if (reminder.due_at, reminder.rang_at, reminder.was_missed) != before:
                has_changed = True
        return reminders, has_changed

    def _update_popups(self, reminders: list[Reminder]) -> None:
        ringing = {reminder.reminder_id: reminder.rang_at for reminder in reminders if reminder.rang_at}
        for reminder_id in self._shown.keys() - ringing.keys():
            self._events.publish(PopupWithdrawn(_popup_key(reminder_id)))
        for reminder in reminders:
            if self._needs_popup(reminder):
                self._events.publish(self._popup(reminder))
        self._shown = ringing
        if ringing:
            self._has_rung = True

    def _needs_popup(self, reminder: Reminder) -> bool:
        return reminder.rang_at is not None and self._shown.get(reminder.reminder_id) != reminder.rang_at

    def _popup(self, reminder: Reminder) -> Popup:
        is_timer = reminder.is_timer
        snooze_seconds = TIMER_SNOOZE_SECONDS if is_timer else SNOOZE_SECONDS
        finish = Call("dismiss_reminder", {"ids": [reminder.reminder_id]})
        snooze = Call("snooze_reminder", {"ids": [reminder.reminder_id], "seconds": snooze_seconds})
        return Popup(
            key=_popup_key(reminder.reminder_id),
            icon="timer" if is_timer else "bell",
            title=title_of(reminder),
            text=_text_of(reminder),
            choices=(("Done", finish), (f"Snooze {duration_text(snooze_seconds)}", snooze)),
            chimes=self._settings.get(SOUND),
        )


def _text_of(reminder: Reminder) -> str:
    """It never says "today", since a popup may stand overnight."""
    assert reminder.rang_at
    rang_at = local_time(reminder.rang_at)
    repeat = f", {reminder.repeat}" if reminder.repeat else ""
    if reminder.was_missed:
        return f"Missed on {short_date(rang_at.date())} at {clock_text(rang_at)}{repeat}"
    return "Time is up" if reminder.is_timer else f"Due at {clock_text(rang_at)}{repeat}"


def _popup_key(reminder_id: int) -> str:
    return f"reminder {reminder_id}"


def _utc_offset() -> timedelta | None:
    follow_zone()
    return now().astimezone().utcoffset()
