"""The only reader of what happens on the desktop."""

import contextlib
import os
from dataclasses import dataclass
from functools import cached_property

from assistant.base.errors import Unavailable
from assistant.base.setting import Section, Switch
from assistant.native.focus import Focus, open_focus
from assistant.native.keystrokes import is_terminal
from assistant.privacy.manager import PrivacyManager
from assistant.store.settings import SettingsManager

ACTIVE_APP = Switch(
    "context.active_app",
    True,
    "The app you are in",
    "Its name, at the moment you ask.",
    section=Section.PRIVACY,
)
IDLE_TIME = Switch(
    "context.idle_time",
    True,
    "Time since your last input",
    "A number of seconds, at the moment you ask. Never what you type.",
    section=Section.PRIVACY,
)


@dataclass(frozen=True)
class Reading:
    active_app: str | None = None
    idle_seconds: int | None = None


class Sensors:
    def __init__(self, settings: SettingsManager, privacy: PrivacyManager) -> None:
        self._settings, self._privacy = settings, privacy

    @cached_property
    def _focus(self) -> Focus | None:
        with contextlib.suppress(Unavailable):
            return open_focus()
        return None

    def open(self) -> bool:
        """Connect now rather than at the first read. Returns whether this desktop can be sensed."""
        return self._focus is not None

    def read(self) -> Reading:
        if self._privacy.is_on or self._focus is None:
            return Reading()
        window = self._focus.active_window()
        app = window.app if window and window.pid != os.getpid() else None
        if app and self._privacy.excludes(app):
            return Reading()
        idle = self._focus.idle_seconds() if self._settings.get(IDLE_TIME) else None
        return Reading(app if self._settings.get(ACTIVE_APP) else None, None if idle is None else int(idle))

    def focused_handle(self) -> int | None:
        """An opaque number, good only for `give_focus_to`. It works in privacy mode too."""
        window = self._focus and self._focus.active_window()
        return window.handle if window else None

    def focus_is_terminal(self) -> bool:
        """Terminals paste on other keys. The application's name goes no further."""
        window = self._focus and self._focus.active_window()
        return is_terminal(window.app if window else None)

    def give_focus_to(self, handle: int) -> None:
        if self._focus:
            self._focus.activate(handle)

    def take_focus(self, own_window_id: int) -> None:
        if self._focus:
            self._focus.activate_own(own_window_id)

    def close(self) -> None:
        if focus := self.__dict__.pop("_focus", None):
            focus.close()
