"""The only reader of what happens on the desktop."""

import contextlib
import math
import os
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from msgspec import Struct

from assistant.base.errors import Refused, Unavailable
from assistant.base.picture import Rect
from assistant.base.setting import Section, Switch
from assistant.base.text import one_line, storable
from assistant.base.values import Ability
from assistant.native.focus import ActiveWindow, Focus, open_focus
from assistant.native.keystrokes import is_terminal
from assistant.native.wayland.abilities import keeps_its_windows_to_itself, why_not
from assistant.native.wayland.idle import Idle, open_idle
from assistant.privacy.browsers import INCLUDED_BROWSERS, is_browser, may_be_private
from assistant.privacy.manager import PrivacyManager, is_named_in
from assistant.privacy.masking import mask
from assistant.store.settings import SettingsManager

ACTIVE_APP = Switch(
    "context.active_app",
    True,
    "The app you are in",
    "Its name, at the moment you ask, and for nudges.",
    section=Section.SENSES,
    needs=Ability.WINDOWS,
)
IDLE_TIME = Switch(
    "context.idle_time",
    True,
    "Time since your last input",
    "A number of seconds, when you ask, and for nudges. Never what you type.",
    section=Section.SENSES,
    needs=Ability.IDLE,
)
WINDOW_TITLE = Switch(
    "context.window_title",
    False,
    "The window's title",
    "At the moment you ask, and for nudges.",
    section=Section.SENSES,
    needs=Ability.WINDOWS,
)
SELECTED_TEXT = Switch(
    "context.selected_text",
    False,
    "The selected text",
    "What is selected in that window, so that “this” means it.",
    section=Section.SENSES,
    needs=Ability.SELECTION,
)
MAX_TITLE = 300
PRIVATE_SECONDS = 3600


@dataclass(frozen=True)
class Reading:
    active_app: str | None = None
    idle_seconds: int | None = None
    title: str = ""
    selection: str = ""
    fullscreen: bool = False


class Selected(Struct, frozen=True):
    text: str = ""
    window: int | None = None
    is_in_terminal: bool = False  # where it cannot be replaced
    comes_with_focus: bool = False  # it is yet to be read


class Pane(Struct, frozen=True):
    outline: Rect
    content: Rect | None
    may_be_read: bool
    handle: int = 0
    is_browser: bool = False
    may_be_private: bool = False  # which is then the only reason not to read it


class Sensors:
    def __init__(self, settings: SettingsManager, privacy: PrivacyManager) -> None:
        self._settings, self._privacy = settings, privacy
        self._private_until: dict[int, float] = {}

    @cached_property
    def _focus(self) -> Focus | None:
        with contextlib.suppress(Unavailable):
            return open_focus()
        return None

    @cached_property
    def _idle_alone(self) -> Idle | None:
        return None if self._focus else open_idle()

    def tells_pauses(self) -> bool:
        return not why_not(Ability.IDLE) and bool(self._focus or self._idle_alone)

    def open(self) -> bool:
        """Connect now rather than at the first read. Returns whether this desktop can be sensed."""
        return self._focus is not None

    def read(self) -> Reading:
        """For a question: what the switches allow."""
        on = self._settings.get
        seen = self.sample(title=on(WINDOW_TITLE), selection=on(SELECTED_TEXT))
        return replace(
            seen,
            active_app=seen.active_app if on(ACTIVE_APP) else None,
            idle_seconds=seen.idle_seconds if on(IDLE_TIME) else None,
        )

    def sample(self, *, title: bool = False, selection: bool = False) -> Reading:
        """For a feature that has a switch of its own."""
        if self._privacy.is_on:
            return Reading()
        if self._focus is None:
            idle = self._idle_alone.seconds() if self._idle_alone else None
            return Reading(idle_seconds=None if idle is None else int(idle))
        window = self._focus.active_window()
        if window and self._excludes(window):
            return Reading()
        idle = self._focus.idle_seconds()
        reading = Reading(idle_seconds=None if idle is None else int(idle))
        if window is None or window.pid == os.getpid():
            return reading
        if self._may_be_private(window):
            return replace(reading, active_app=window.app, fullscreen=window.fullscreen)
        selected, sources = self._focus.selection(window) if selection else ("", [])
        return replace(
            reading,
            active_app=window.app,
            title=one_line(mask(storable(window.title)), MAX_TITLE) if title else "",
            selection="" if any(map(self._is_closed, sources)) else mask(storable(selected)).strip(),
            fullscreen=window.fullscreen,
        )

    def selection_to_edit(self) -> Selected:
        """Exactly as it is, since it is to be put back. The key that asks for it is the consent."""
        self._privacy.require_off("the selection was not read")
        if keeps_its_windows_to_itself():
            return Selected(comes_with_focus=True)
        if (why := why_not(Ability.SELECTION)) or self._focus is None:
            raise Unavailable(f"{why or 'The desktop does not answer.'} Paste the text into a draft.")
        if (window := self._focus.active_window()) is None or window.pid == os.getpid():
            return Selected(window=window.handle if window else None)
        text, sources = ("", [window]) if self._excludes(window) else self._focus.selection(window)
        if any(map(self._excludes, sources)):
            raise Refused("The selection may be from an excluded window, so it was not read.")
        return Selected(storable(text), window.handle, is_terminal(window.app))

    def selection_at_focus(self, read: Callable[[], str]) -> str:
        """GNOME and KDE tell it only to the window with the focus, and not whose it is."""
        return "" if self._privacy.is_on else storable(read())

    def _excludes(self, window: ActiveWindow) -> bool:
        by_name = any(map(self._privacy.excludes, (window.app or "", window.alias)))
        was_recognised = time.monotonic() < self._private_until.get(window.handle, -math.inf)
        return by_name or was_recognised or self._privacy.excludes_title(window.title)

    def _may_be_private(self, window: ActiveWindow) -> bool:
        """Only its name is sensed. The user can still hand over what they copy, or select for an action."""
        included = self._settings.get(INCLUDED_BROWSERS)
        is_included = any(is_named_in(included, name) for name in (window.app or "", window.alias))
        return may_be_private(window.app, window.title) and not is_included

    def _is_closed(self, window: ActiveWindow) -> bool:
        return self._excludes(window) or self._may_be_private(window)

    def found_private(self, handle: int) -> None:
        """For a while only: a page that names a password manager can look the same."""
        self._private_until[handle] = time.monotonic() + PRIVATE_SECONDS

    def clipboard_is_excluded(self) -> bool:
        return any(map(self._excludes, self._focus.clipboard_sources() if self._focus else []))

    def layout(self) -> list[Pane]:
        """From the bottom up, for the screen's gate. No name or title goes with it."""
        if self._focus is None:
            raise Unavailable("This desktop does not say where its windows are, so the screen is not read.")
        return [
            Pane(
                each.outline,
                each.content,
                may_be_read=bool(each.window.app or each.content)
                and each.window.pid != os.getpid()
                and not self._is_closed(each.window),
                handle=each.window.handle,
                is_browser=is_browser(each.window.app),
                may_be_private=self._may_be_private(each.window) and not self._excludes(each.window),
            )
            for each in self._focus.stack()
        ]

    def button_is_down(self) -> bool:
        """Whether something may be on its way to a window of ours."""
        return bool(self._focus and self._focus.button_is_down())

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
        for name in ("_focus", "_idle_alone"):
            if source := self.__dict__.pop(name, None):
                source.close()
