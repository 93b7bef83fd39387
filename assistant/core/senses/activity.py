"""A sample of the desktop every few seconds, for as long as something follows it. Nothing is stored here."""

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
    """Nautilus for org.gnome.Nautilus, and Firefox for firefox."""
    name = (app.rpartition(".")[2] if app.count(".") > 1 else "") or app
    return name[0].upper() + name[1:] if name.islower() else name


def steady_title(title: str) -> str:
    return " ".join(_NOISE.sub("", title).split())


@dataclass(frozen=True, slots=True)
class Sample:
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
        """Someone who watches a film gives no input either."""
        return self.idle_seconds >= AWAY_SECONDS and not self.fullscreen

    def follows(self, earlier: "Sample") -> bool:
        return timedelta() <= self.time - earlier.time <= LONGEST_STEP


class Follower(Struct, frozen=True):
    """Something that is given each sample. The desktop is sampled only while one is on."""

    observe: Callable[[Sample], None]  # it gets one empty sample when it stops getting any
    is_on: Callable[[], bool]  # by its settings
    wants_titles: Callable[[], bool] = bool
    # For one that stores what it sees: the samples between two times, for the preview of nudges.
    history: Callable[[datetime, datetime], Awaitable[list[Sample]]] | None = None


class Activity:
    def __init__(
        self,
        sensors: Sensors,
        settings: SettingsManager,
        events: Events,
        report: Callable[[Exception], None],
        followers: Sequence[Follower],
    ) -> None:
        self._sensors, self._settings, self._report = sensors, settings, report
        self._reported: set[tuple[int, type]] = set()
        self.followers = followers
        self._served: list[Follower] = []
        self._changed = asyncio.Event()
        events.subscribe(self._on_event)

    def _on_event(self, event: object) -> None:
        if isinstance(event, SettingChanged):
            self._changed.set()

    async def watch(self) -> None:
        while True:
            self._changed.clear()
            followers = []
            for each in () if self._settings.get(PRIVACY_MODE) else self.followers:
                with self._surviving(each):
                    followers += [each] if each.is_on() else []
            self._serve(followers)
            with suppress(TimeoutError):
                async with asyncio.timeout(SAMPLE_SECONDS if self._served else None):
                    await self._changed.wait()

    def sample_now(self) -> None:
        self._serve(self._served)

    @contextmanager
    def _surviving(self, part: object) -> Iterator[None]:
        """A fault that comes back with every sample is reported once."""
        try:
            yield
        except Exception as error:
            if (id(part), type(error)) not in self._reported:
                self._reported.add((id(part), type(error)))
                self._report(error)

    def _serve(self, followers: list[Follower]) -> None:
        blind = Sample(time := now(), is_blind=True)
        for each in self._served:
            if each not in followers:
                with self._surviving(each):
                    each.observe(blind)
        self._served, sample = followers, blind
        if followers:
            with self._surviving(self._sensors):
                seen = self._sensors.sample(title=any(each.wants_titles() for each in followers))
                idle = seen.idle_seconds
                sample = Sample(time, seen.active_app, seen.title, idle or 0, seen.fullscreen, idle is None)
        for each in followers:
            with self._surviving(each):
                each.observe(sample if each.wants_titles() else replace(sample, title=""))
