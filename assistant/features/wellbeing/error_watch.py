"""Reads the window in front now and then, where that is allowed, to see whether an error stays."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from assistant.base.errors import AssistantError
from assistant.base.events import Events
from assistant.base.setting import Section, Switch
from assistant.base.tasks import Tasks
from assistant.core.nudges.live import Nudges, SamplesDropped
from assistant.core.nudges.situation import STILL, Situation
from assistant.features.wellbeing.stuck import LEAST_RETURNS, SeenError, stuck, visits_lately
from assistant.privacy.manager import PRIVACY_MODE
from assistant.privacy.screen import SCREEN_CAPTURE, Screen, Shot
from assistant.privacy.sensors import Sensors
from assistant.store.settings import SettingChanged, SettingsManager

READ_ERRORS = Switch(
    "nudges.read_errors",
    True,
    "Look for an error that stays",
    "Reads a terminal, an editor, or a window that you keep returning to, every few minutes. Only the line "
    "of an error is kept, in memory.",
    section=Section.NUDGES,
    shown_when=(SCREEN_CAPTURE, (True,)),
)
# A reading takes seconds of processor time, so there are few.
LOOK_EVERY, LOOK_AGAIN_AFTER, ERROR_FORGOTTEN = (timedelta(minutes=each) for each in (10, 4, 15))
_TOOLS = re.compile(
    r"term|konsole|console|kitty|alacritty|tilix|ghostty|ptyxis|rxvt|powershell|code|cursor|jetbrains|studio"
    r"|idea|pycharm|eclipse|emacs|vim|^(?:cmd|zed|warp)$",
    re.IGNORECASE,
)
# Not the code that raises or catches one.
_ERROR = re.compile(
    r"^[\w.]*(?:Error|Exception): ?\S|(?i:\b(?:error|fatal|panic))(?: ?\[\w+\]| [A-Z]+\d+)?: ?\S+ \S+ \S"
    r"|(?i:command not found|segmentation fault|permission denied|no such file or directory)"
)
_CODE = re.compile(r"""^(?:#|//|\*|raise |throw |except |def )| = |\(["']""")


def last_error(text: str) -> str:
    lines = (each.strip()[:500] for each in reversed(text.splitlines()))
    return next((each for each in lines if _ERROR.search(each) and not _CODE.search(each)), "")


class ErrorWatch:
    def __init__(
        self, screen: Screen, sensors: Sensors, settings: SettingsManager, nudges: Nudges, events: Events
    ) -> None:
        self._screen = screen
        self._sensors = sensors
        self._settings = settings
        self._nudges = nudges
        self._reading = Tasks()
        self.seen: SeenError | None = None
        self._looked = timedelta()  # in watched time
        self._era = 0  # a reading from before something was forgotten is dropped
        self.trigger = replace(stuck(lambda: self.seen), observe=self.observe)
        events.subscribe(self._on_event)

    @property
    def _is_on(self) -> bool:
        get = self._settings.get
        return all(map(get, (SCREEN_CAPTURE, READ_ERRORS, self.trigger.switch))) and not get(PRIVACY_MODE)

    def observe(self, situation: Situation) -> None:
        sample, every = situation.sample, LOOK_AGAIN_AFTER if self.seen else LOOK_EVERY
        if self.seen and abs(situation.time - self.seen.times[-1]) > ERROR_FORGOTTEN:
            self.seen = None
        if situation.watched - self._looked < every or not self._is_on or not sample.app:
            return
        if situation.away_since or sample.idle_seconds < STILL or not self._nudges.could_show(self.trigger):
            return
        visits = visits_lately(situation)
        returns = sum(each.window == visits[-1].window for each in visits)
        if visits and (_TOOLS.search(sample.app) or returns >= LEAST_RETURNS):
            self._looked = situation.watched
            with suppress(AssistantError):  # the user hears of a refusal when they ask
                if shot := self._screen.window(self._sensors.focused_handle()):
                    self._reading.start(self._read(shot, situation.time, visits[-1].window))

    async def _read(self, shot: Shot, time: datetime, window: tuple[str, str]) -> None:
        era, line = self._era, ""
        with suppress(AssistantError):
            line = last_error(await self._screen.text_of(shot))
        if era == self._era:
            key = re.sub(r"[\W\d]", "", line.casefold())
            earlier = self.seen.times if self.seen and self.seen.key == key else ()
            self.seen = SeenError(line, key, (*earlier, time), window) if line else None

    def _on_event(self, event: object) -> None:
        if event == SamplesDropped() or (isinstance(event, SettingChanged) and not self._is_on):
            self.seen, self._era = None, self._era + 1

    async def close(self) -> None:
        await self._reading.cancel()
        await self._screen.close()
