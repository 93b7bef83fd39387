"""Samples the desktop every few seconds, for as long as something follows it. Nothing is stored here."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from msgspec import Struct

from assistant.base.clock import now
from assistant.base.events import Events
from assistant.base.values import EmotionState
from assistant.privacy.manager import PRIVACY_MODE
from assistant.privacy.sensors import Sensors
from assistant.store.settings import SettingChanged, SettingsManager

SAMPLE_SECONDS = 2.0
AWAY_SECONDS = 300
LONGEST_STEP = timedelta(seconds=30)  # more than this between two samples was sleep, or a change of the clock
# What changes while the work does not: a count of unread mail, the mark of unsaved changes, a spinner.
_NOISE = re.compile(r"^\(\d+\+?\)|\(\d+\+?\)(?= [-–\u2014|] )|^[*●•\u2800-\u28ff]|[*●•](?= [-–\u2014] |$)")


def plain_name(app: str) -> str:
    """Writes an application's name as people do: Nautilus for org.gnome.Nautilus, Firefox for firefox."""
    name = app
    if app.count(".") > 1:
        name = app.rpartition(".")[2] or app
    if name.islower():
        return name[0].upper() + name[1:]
    return name


def steady_title(title: str) -> str:
    """Returns a window's title without the parts that change while the work stays the same."""
    return " ".join(_NOISE.sub("", title).split())


@dataclass(frozen=True, slots=True)
class Sample:
    """What was in front at one moment, and how long the user had given no input."""

    time: datetime
    app: str | None = None  # None where nothing may be seen
    title: str = ""
    idle_seconds: int = 0
    fullscreen: bool = False
    is_blind: bool = False  # not even the idle time is known
    # Only nudges fill these in:
    emotion: EmotionState | None = None
    in_call: bool = False

    @property
    def is_away(self) -> bool:
        """Whether the user has left. In full screen they have not, since a film needs no input."""
        return self.idle_seconds >= AWAY_SECONDS and not self.fullscreen

    def follows(self, earlier: "Sample") -> bool:
        """Whether this comes right after the earlier sample, with no sleep or change of the clock between."""
        return timedelta() <= self.time - earlier.time <= LONGEST_STEP


def _never() -> bool:
    return False


class Follower(Struct, frozen=True):
    """Something that is given each sample. The desktop is sampled only while one is on."""

    observe: Callable[[Sample], None]  # it gets one empty sample when it stops getting any
    is_on: Callable[[], bool]  # by its settings
    wants_titles: Callable[[], bool] = _never
    # For one that stores what it sees: the samples between two times, for the preview of nudges.
    history: Callable[[datetime, datetime], Awaitable[list[Sample]]] | None = None


class Activity:
    """Takes the samples, and hands each to the followers that are on. A faulty follower stops no other."""

    def __init__(
        self,
        sensors: Sensors,
        settings: SettingsManager,
        events: Events,
        report: Callable[[Exception], None],
        followers: Sequence[Follower],
    ) -> None:
        self._sensors = sensors
        self._settings = settings
        self._report = report
        self._reported: set[tuple[int, type]] = set()
        self.followers = followers
        self._served: list[Follower] = []
        self._changed = asyncio.Event()
        events.subscribe(self._on_event)

    def _on_event(self, event: object) -> None:
        if isinstance(event, SettingChanged):
            self._changed.set()

    async def watch(self) -> None:
        """Samples until it is cancelled. While no follower is on, it only waits for a setting to change."""
        while True:
            self._changed.clear()
            self._serve(self._followers_on())
            with suppress(TimeoutError):
                async with asyncio.timeout(SAMPLE_SECONDS if self._served else None):
                    await self._changed.wait()

    def _followers_on(self) -> list[Follower]:
        if self._settings.get(PRIVACY_MODE):
            return []
        followers = []
        for follower in self.followers:
            with self._surviving(follower):
                if follower.is_on():
                    followers.append(follower)
        return followers

    def sample_now(self) -> None:
        self._serve(self._served)

    @contextmanager
    def _surviving(self, part: object) -> Iterator[None]:
        """Reports a part's fault and goes on. One that comes back with every sample is reported once."""
        try:
            yield
        except Exception as error:
            fault = (id(part), type(error))
            if fault not in self._reported:
                self._reported.add(fault)
                self._report(error)

    def _serve(self, followers: list[Follower]) -> None:
        """Gives these followers a new sample, and a blind one to those that were served until now."""
        blind = Sample(now(), is_blind=True)
        for follower in self._served:
            if follower not in followers:
                with self._surviving(follower):
                    follower.observe(blind)
        self._served = followers
        if not followers:
            return
        sample = blind  # in case the sensors fail
        with self._surviving(self._sensors):
            sample = self._take_sample(blind.time, followers)
        for follower in followers:
            with self._surviving(follower):
                follower.observe(sample if follower.wants_titles() else replace(sample, title=""))

    def _take_sample(self, time: datetime, followers: list[Follower]) -> Sample:
        seen = self._sensors.sample(title=any(follower.wants_titles() for follower in followers))
        return Sample(
            time,
            app=seen.active_app,
            title=seen.title,
            idle_seconds=seen.idle_seconds or 0,
            fullscreen=seen.fullscreen,
            is_blind=seen.idle_seconds is None,
        )
