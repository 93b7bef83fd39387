"""The events of the hours around now: they hold nudges back, and a call among them gets a popup."""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta

from assistant.base.clock import clock_text, now
from assistant.base.errors import AssistantError
from assistant.base.events import Changed, Events, Topic
from assistant.core.extension.schedule import Appointment
from assistant.core.popups import Popup, PopupWithdrawn
from assistant.features.calendar.events import CALENDAR_TOPIC
from assistant.features.calendar.service import Calendars
from assistant.privacy.addresses import host_of

JOIN_BEFORE = timedelta(minutes=2)
JOIN_UNTIL = timedelta(minutes=10)  # after its start
KNOWN_AHEAD = timedelta(days=1)
READ_EVERY = timedelta(hours=1)
LOOK_EVERY_SECONDS = 15  # the loop's clock stands still while the machine sleeps


class Upcoming:
    """Keeps those events in memory, since a nudge is decided with no database."""

    def __init__(self, calendars: Calendars, events: Events) -> None:
        self._calendars = calendars
        self._events = events
        self._timed: list[Appointment] = []
        self._has_calendars = False
        self._read_at = now()
        self._offered: set[str] = set()
        self._changed = asyncio.Event()
        events.subscribe(self._on_event)

    def _on_event(self, event: object) -> None:
        if event in (Changed(CALENDAR_TOPIC), Changed(Topic.DATA)):
            self._changed.set()

    def why_no_nudge(self, moment: datetime) -> str:
        is_on = any(each.is_busy and each.end and each.start <= moment < each.end for each in self._timed)
        return "your calendar has an event now" if is_on else ""

    async def watch(self) -> None:
        self._changed.set()
        while True:
            if self._changed.is_set() or abs(now() - self._read_at) > READ_EVERY:
                self._changed.clear()
                await self._read()
            self._offer_calls()
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_EVERY_SECONDS if self._has_calendars else None):
                    await self._changed.wait()

    async def _read(self) -> None:
        self._read_at = now()
        with suppress(AssistantError):  # Today and Settings say what is wrong with a calendar
            self._has_calendars = bool(await self._calendars.all())
            found = await self._calendars.between(now() - JOIN_UNTIL, now() + KNOWN_AHEAD)
            self._timed = [each for each in found if not each.is_all_day]

    def _offer_calls(self) -> None:
        """Each is offered once, so one that the user has closed stays away."""
        due = {
            f"call {each.start} {each.link}": each
            for each in self._timed
            if each.link and each.start - JOIN_BEFORE <= now() < each.start + JOIN_UNTIL
        }
        for key in self._offered - due.keys():
            self._events.publish(PopupWithdrawn(key))
        for key in due.keys() - self._offered:
            self._events.publish(_popup(key, due[key]))
        self._offered = set(due)


def _popup(key: str, event: Appointment) -> Popup:
    text = f"At {clock_text(event.start)}, on {host_of(event.link)}"
    return Popup(key, "calendar", event.title, text, (("Join", event.join_call),), goes_at_a_choice=True)
