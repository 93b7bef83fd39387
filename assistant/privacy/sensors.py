"""The only reader of what happens on the desktop."""

import contextlib
import math
import os
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from msgspec import Struct

from assistant.base.errors import Refused, Unavailable
from assistant.base.picture import Rect
from assistant.base.setting import Section, Switch
from assistant.base.text import one_line, storable
from assistant.base.values import Ability
from assistant.native.focus import ActiveWindow, Focus, open_focus
from assistant.native.keystrokes import has_a_shell, is_terminal
from assistant.native.wayland.abilities import confines_applications, why_not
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
MAY_BE_EXCLUDED = "The selection may be from an excluded window, so it was not read."
MAX_TITLE = 300
PRIVATE_SECONDS = 3600


@dataclass(frozen=True)
class Sensed:
    """What was seen of the desktop at one moment. What may not be seen is empty."""

    active_app: str | None = None
    idle_seconds: int | None = None
    title: str = ""
    selection: str = ""
    fullscreen: bool = False


class Selected(Struct, frozen=True):
    """The selected text, and the window to put its replacement into."""

    text: str = ""
    window: int | None = None
    is_in_terminal: bool = False  # where it cannot be replaced
    comes_with_focus: bool = False  # it is yet to be read


class Pane(Struct, frozen=True):
    """A window on the screen: where it is, and whether its pixels may be read."""

    outline: Rect
    content: Rect | None
    may_be_read: bool
    handle: int = 0
    is_browser: bool = False
    may_be_private: bool = False  # which is then the only reason not to read it


class OpenWindow(Struct, frozen=True):
    """A window that the user can switch to. Its title is empty where that may not be seen."""

    handle: int
    app: str
    title: str


class Sensors:
    """Reads the window in front, the selection and the idle time, as far as the user allows."""

    def __init__(self, settings: SettingsManager, privacy: PrivacyManager) -> None:
        self._settings = settings
        self._privacy = privacy
        self._private_until: dict[int, float] = {}

    @cached_property
    def _focus(self) -> Focus | None:
        with contextlib.suppress(Unavailable):
            return open_focus()
        return None

    def tells_pauses(self) -> bool:
        """Whether this desktop says how long the user has been idle."""
        return not why_not(Ability.IDLE) and self._focus is not None

    def open(self) -> None:
        """Connect now rather than at the first read."""
        _ = self._focus

    def app_in_front(self) -> str | None:
        """For `doctor`. It is empty where no window has the focus, and None where its owner is unknown."""
        self._privacy.require_off("the window in front was not looked at")
        window = self._focus.active_window() if self._focus else None
        if window is None:
            return ""
        return window.app and ("an excluded application" if self._excludes(window) else window.app)

    def read(self) -> Sensed:
        """What the user's switches let go with a question."""
        is_on = self._settings.get
        seen = self.sample(title=is_on(WINDOW_TITLE), selection=is_on(SELECTED_TEXT))
        return replace(
            seen,
            active_app=seen.active_app if is_on(ACTIVE_APP) else None,
            idle_seconds=seen.idle_seconds if is_on(IDLE_TIME) else None,
        )

    def sample(self, *, title: bool = False, selection: bool = False) -> Sensed:
        """What is there now, for a feature that has a switch of its own. Exclusions still hold."""
        if self._privacy.is_on or self._focus is None:
            return Sensed()
        window = self._focus.active_window()
        if window and self._excludes(window):
            return Sensed()
        idle = self._focus.idle_seconds()
        sensed = Sensed(idle_seconds=None if idle is None else int(idle))
        if window is None or window.pid == os.getpid():
            return sensed
        if self._may_be_private(window):
            return replace(sensed, active_app=window.app, fullscreen=window.fullscreen)
        return replace(
            sensed,
            active_app=window.app,
            title=one_line(mask(storable(window.title)), MAX_TITLE) if title else "",
            selection=self._masked_selection(self._focus, window) if selection else "",
            fullscreen=window.fullscreen,
        )

    def open_windows(self) -> list[OpenWindow]:
        """As far as the same switches and exclusions allow as for the window in front."""
        if self._privacy.is_on or self._focus is None or not self._settings.get(ACTIVE_APP):
            return []
        windows = []
        for window in self._focus.open_windows():
            if window.app and window.pid != os.getpid() and not self._excludes(window):
                has_title = self._settings.get(WINDOW_TITLE) and not self._may_be_private(window)
                title = one_line(mask(storable(window.title)), MAX_TITLE) if has_title else ""
                windows.append(OpenWindow(window.handle, window.app, title))
        return windows

    def _masked_selection(self, focus: Focus, window: ActiveWindow) -> str:
        text, sources = focus.selection(window)
        if any(map(self._is_closed, sources)):
            return ""
        return mask(storable(text)).strip()

    def selection_to_edit(self) -> Selected:
        """The selection unmasked, since it is to be put back. The key that asks for it is the consent."""
        self._privacy.require_off("the selection was not read")
        if confines_applications():
            if self.focus_is_excluded():
                raise Refused(MAY_BE_EXCLUDED)
            return Selected(comes_with_focus=True)
        why = why_not(Ability.SELECTION)
        if why or self._focus is None:
            raise Unavailable(f"{why or 'The desktop does not answer.'} Paste the text into a draft.")
        window = self._focus.active_window()
        if window is None or window.pid == os.getpid():
            return Selected(window=window.handle if window else None)
        text, sources = ("", [window]) if self._excludes(window) else self._focus.selection(window)
        if any(map(self._excludes, sources)):
            raise Refused(MAY_BE_EXCLUDED)
        return Selected(storable(text), window.handle, is_terminal(window.app))

    def selection_at_focus(self, read: Callable[[], str]) -> str:
        """For GNOME and KDE, which tell the selection only to the window with the focus."""
        return "" if self._privacy.is_on else storable(read())

    def _excludes(self, window: ActiveWindow) -> bool:
        """A window whose application is unknown may be an excluded one's."""
        is_unknown = window.app is None and window.pid != os.getpid()
        by_name = any(map(self._privacy.excludes, (window.app or "", window.alias)))
        was_recognised = time.monotonic() < self._private_until.get(window.handle, -math.inf)
        return is_unknown or by_name or was_recognised or self._privacy.excludes_title(window.title)

    def _may_be_private(self, window: ActiveWindow) -> bool:
        """Only its name is sensed. The user can still hand over what they copy, or select for an action."""
        included = self._settings.get(INCLUDED_BROWSERS)
        is_included = any(is_named_in(included, name) for name in (window.app or "", window.alias))
        return may_be_private(window.app, window.title) and not is_included

    def _is_closed(self, window: ActiveWindow) -> bool:
        return self._excludes(window) or self._may_be_private(window)

    def found_private(self, handle: int) -> None:
        """Excludes a window that looks private, for a while only: an ordinary page can look the same."""
        self._private_until[handle] = time.monotonic() + PRIVATE_SECONDS

    def clipboard_is_excluded(self) -> bool:
        sources = self._focus.clipboard_sources() if self._focus else []
        return any(map(self._excludes, sources))

    def knows_the_clipboards_owner(self) -> bool:
        return bool(self._focus and self._focus.clipboard_sources())

    def layout(self) -> list[Pane]:
        """The windows from the bottom up, for the screen's gate. No name or title goes with them."""
        if self._focus is None:
            raise Unavailable("This desktop does not say where its windows are, so the screen is not read.")
        return [self._pane(each.window, each.outline, each.content) for each in self._focus.stack()]

    def _pane(self, window: ActiveWindow, outline: Rect, content: Rect | None) -> Pane:
        is_ours = window.pid == os.getpid()
        return Pane(
            outline,
            content,
            may_be_read=not is_ours and not self._is_closed(window),
            handle=window.handle,
            is_browser=is_browser(window.app),
            may_be_private=self._may_be_private(window) and not self._excludes(window),
        )

    def button_is_down(self) -> bool:
        """Whether something may be on its way to a window of ours."""
        return bool(self._focus and self._focus.button_is_down())

    def focused_handle(self) -> int | None:
        """The focused window's number, good only for `give_focus_to`. It works in privacy mode too."""
        window = self._focus.active_window() if self._focus else None
        return window.handle if window else None

    def focus_is_terminal(self) -> bool:
        """Whether to paste on a terminal's keys. The application's name goes no further."""
        window = self._focus.active_window() if self._focus else None
        return is_terminal(window.app if window else None)

    def focus_has_a_shell(self) -> bool:
        window = self._focus.active_window() if self._focus else None
        return has_a_shell(window.app if window else None)

    def focus_is_excluded(self) -> bool:
        window = self._focus.active_window() if self._focus else None
        return window is not None and self._excludes(window)

    def focus_is_ours(self) -> bool:
        window = self._focus.active_window() if self._focus else None
        return window is not None and window.pid == os.getpid()

    def focus_among(self, names: Iterable[str]) -> str | None:
        """The first of the user's names that fits the application in front. Its own name goes no further."""
        window = self._focus.active_window() if self._focus else None
        known_as = (window.app or "", window.alias) if window else ()
        return next((name for name in names if any(is_named_in([name], each) for each in known_as)), None)

    def give_focus_to(self, handle: int) -> None:
        if self._focus:
            self._focus.activate(handle)

    def take_focus(self, own_window_id: int) -> None:
        if self._focus:
            self._focus.activate_own(own_window_id)

    def close(self) -> None:
        if focus := self.__dict__.pop("_focus", None):
            focus.close()
