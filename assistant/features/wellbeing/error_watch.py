"""Reads the window in front now and then, where that is allowed, to see whether an error stays."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from assistant.base import wordings
from assistant.base.errors import AssistantError
from assistant.base.events import Events
from assistant.base.tasks import Tasks
from assistant.core.nudges.live import Nudges, SamplesDropped
from assistant.core.nudges.situation import STILL, Situation
from assistant.features.wellbeing.settings import READ_ERRORS
from assistant.features.wellbeing.stuck import LEAST_RETURNS, SeenError, stuck
from assistant.features.wellbeing.visits import Window, visits_lately
from assistant.privacy.manager import PRIVACY_MODE
from assistant.privacy.screen import SCREEN_CAPTURE, Screen, Shot
from assistant.privacy.sensors import Sensors
from assistant.store.settings import SettingChanged, SettingsManager

# A reading takes seconds of processor time, so there are few.
LOOK_EVERY = timedelta(minutes=10)
LOOK_AGAIN_AFTER = timedelta(minutes=4)  # once an error has been seen
ERROR_FORGOTTEN = timedelta(minutes=15)
MAX_LINE = 500


def last_error(text: str) -> str:
    """The last line of a screen's text that reports an error, or an empty string."""
    error = wordings.any_of("wellbeing", "error_line")
    source_code = wordings.any_of("wellbeing", "source_code")
    for whole_line in reversed(text.splitlines()):
        line = whole_line.strip()[:MAX_LINE]
        if re.search(error, line) and not re.search(source_code, line):
            return line
    return ""


class ErrorWatch:
    """Gathers the evidence for the nudge on being stuck, and keeps only the line of an error, in memory."""

    def __init__(
        self, screen: Screen, sensors: Sensors, settings: SettingsManager, nudges: Nudges, events: Events
    ) -> None:
        self._screen = screen
        self._sensors = sensors
        self._settings = settings
        self._nudges = nudges
        self._readings = Tasks()
        self._last_look = timedelta()  # in the situation's watched time
        self._times_forgotten = 0
        self.seen: SeenError | None = None
        self.trigger = replace(stuck(lambda: self.seen), observe=self._observe)
        events.subscribe(self._on_event)

    async def close(self) -> None:
        await self._readings.cancel()
        await self._screen.close()

    @property
    def _is_on(self) -> bool:
        if self._settings.get(PRIVACY_MODE):
            return False
        switches = (SCREEN_CAPTURE, READ_ERRORS, self.trigger.switch)
        return all(self._settings.get(switch) for switch in switches)

    def _observe(self, situation: Situation) -> None:
        interval = LOOK_AGAIN_AFTER if self.seen else LOOK_EVERY
        if self.seen and abs(situation.time - self.seen.times[-1]) > ERROR_FORGOTTEN:
            self.seen = None
        if situation.watched - self._last_look < interval or not self._may_look(situation):
            return
        window = _window_worth_reading(situation)
        if window is None:
            return
        self._last_look = situation.watched
        with suppress(AssistantError):  # the user hears of a refusal when they ask
            if shot := self._screen.window(self._sensors.focused_handle()):
                self._readings.start(self._read(shot, situation.time, window))

    def _may_look(self, situation: Situation) -> bool:
        """Whether it is allowed, the user has paused in a window, and a nudge could come of it."""
        if not self._is_on or situation.away_since:
            return False
        if not situation.sample.app or situation.sample.idle_seconds < STILL:
            return False
        return self._nudges.could_show(self.trigger)

    async def _read(self, shot: Shot, time: datetime, window: Window) -> None:
        times_forgotten = self._times_forgotten
        try:
            line = last_error(await self._screen.text_of(shot))
        except AssistantError:
            line = ""
        if times_forgotten != self._times_forgotten:
            return  # the picture is from before something was forgotten
        if not line:
            self.seen = None
            return
        key = re.sub(r"[\W\d]", "", line.casefold())
        earlier_times = self.seen.times if self.seen and self.seen.key == key else ()
        self.seen = SeenError(line, key, (*earlier_times, time), window)

    def _on_event(self, event: object) -> None:
        is_switched_off = isinstance(event, SettingChanged) and not self._is_on
        if is_switched_off or event == SamplesDropped():
            self.seen = None
            self._times_forgotten += 1


def _window_worth_reading(situation: Situation) -> Window | None:
    """The window in front, if it is a terminal or an editor, or if the user keeps returning to it."""
    windows = [visit.window for visit in visits_lately(situation)]
    if not windows:
        return None
    in_front = windows[-1]
    developer_tools = wordings.any_of("wellbeing", "developer_tools")
    is_developer_tool = re.search(developer_tools, situation.sample.app or "", re.IGNORECASE)
    return in_front if is_developer_tool or windows.count(in_front) >= LEAST_RETURNS else None
