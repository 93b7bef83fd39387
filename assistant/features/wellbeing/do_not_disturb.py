"""Switches do-not-disturb on, for good or for a while."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from assistant.base.clock import moment_text, now
from assistant.base.errors import InvalidInput, StorageError
from assistant.base.events import Events
from assistant.core.nudges.settings import DO_NOT_DISTURB, DO_NOT_DISTURB_ENDS
from assistant.core.tools.step import Call, Subject
from assistant.core.tools.tool import Done, Traits, tool
from assistant.store.settings import SettingChanged, SettingsManager

LOOK_EVERY_SECONDS = 5  # the loop's clock stands still while the machine sleeps


def _says(_: object, given: Any) -> str:
    if not given.on:
        return "Switch do-not-disturb off"
    return f"Do not disturb · until {moment_text(given.until)}" if given.until else "Do not disturb"


class DoNotDisturb:
    """Holds the tool, which is internal so that no model can silence the app, and ends a timed spell."""

    def __init__(self, settings: SettingsManager, events: Events) -> None:
        self._settings = settings
        self._end_changed = asyncio.Event()
        settings.resets(DO_NOT_DISTURB, DO_NOT_DISTURB_ENDS)
        events.subscribe(self._on_event)

    @property
    def _ends(self) -> datetime | None:
        seconds = self._settings.get(DO_NOT_DISTURB_ENDS)
        return datetime.fromtimestamp(seconds, UTC) if seconds else None

    @tool(Traits("Do not disturb", "moon", changes=True, internal=True), _says)
    async def do_not_disturb(self, on: bool = True, until: datetime | None = None) -> Done:
        was_on = self._settings.get(DO_NOT_DISTURB)
        undo = Call("do_not_disturb", {"on": was_on, "until": self._ends and self._ends.isoformat()})
        if until and until <= now():
            raise InvalidInput(f"That time has passed: {moment_text(until)}.")
        ends = int(until.timestamp()) if on and until else 0
        await self._settings.set_many({DO_NOT_DISTURB: on, DO_NOT_DISTURB_ENDS: ends})
        if not on:
            return Done("Do-not-disturb is off.", undo=undo)
        how_long = f"until {moment_text(until)}" if until else "until you switch it off"
        return Done(f"No nudges {how_long}. Your reminders still ring.", undo=undo, subject=Subject("quiet"))

    async def watch(self) -> None:
        """Switches it off when its time is up."""
        while True:
            self._end_changed.clear()
            if self._ends and self._ends <= now():
                with suppress(StorageError):  # it then stays on
                    await self._settings.set(DO_NOT_DISTURB, False)
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_EVERY_SECONDS if self._ends else None):
                    await self._end_changed.wait()

    def _on_event(self, event: object) -> None:
        if isinstance(event, SettingChanged) and event.setting is DO_NOT_DISTURB_ENDS:
            self._end_changed.set()
