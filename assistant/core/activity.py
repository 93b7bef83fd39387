"""A sample of the desktop every few seconds, for as long as something follows it. Nothing is stored here."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from assistant.base.clock import now
from assistant.base.events import Events
from assistant.privacy.manager import PRIVACY_MODE
from assistant.privacy.sensors import Sensors
from assistant.store.settings import SettingChanged, SettingsManager

SAMPLE_SECONDS = 2.0
AWAY_SECONDS = 300
LONGEST_STEP = timedelta(seconds=30)  # more than this between two samples was sleep, or a change of the clock


@dataclass(frozen=True)
class Sample:
    time: datetime
    app: str | None = None  # None where nothing may be seen
    title: str = ""
    idle_seconds: int = 0
    fullscreen: bool = False

    @property
    def is_away(self) -> bool:
        """Someone who watches a film gives no input either."""
        return self.idle_seconds >= AWAY_SECONDS and not self.fullscreen

    def follows(self, earlier: "Sample") -> bool:
        return timedelta() <= self.time - earlier.time <= LONGEST_STEP


@dataclass(frozen=True)
class Follower:
    observe: Callable[[Sample], None]  # it gets one empty sample when it stops getting any
    is_on: Callable[[], bool]  # by its settings
    wants_titles: Callable[[], bool] = bool


class Activity:
    def __init__(self, sensors: Sensors, settings: SettingsManager, events: Events) -> None:
        self._sensors, self._settings = sensors, settings
        self.followers: list[Follower] = []
        self._served: list[Follower] = []
        self._changed = asyncio.Event()
        events.subscribe(self._on_event)

    def _on_event(self, event: object) -> None:
        if isinstance(event, SettingChanged):
            self._changed.set()

    async def watch(self) -> None:
        while True:
            self._changed.clear()
            self._serve(
                [] if self._settings.get(PRIVACY_MODE) else [it for it in self.followers if it.is_on()]
            )
            with suppress(TimeoutError):
                async with asyncio.timeout(SAMPLE_SECONDS if self._served else None):
                    await self._changed.wait()

    def _serve(self, followers: list[Follower]) -> None:
        time = now()
        for each in self._served:
            if each not in followers:
                each.observe(Sample(time))
        self._served = followers
        if followers:
            seen = self._sensors.sample(title=any(each.wants_titles() for each in followers))
            for each in followers:
                title = seen.title if each.wants_titles() else ""
                each.observe(Sample(time, seen.active_app, title, seen.idle_seconds or 0, seen.fullscreen))
