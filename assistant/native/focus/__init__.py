"""The windows on the desktop, what is selected, how long input has been idle, and handing the focus over."""

import sys
from dataclasses import dataclass
from typing import Protocol

from msgspec import Struct

from assistant.base.errors import Unavailable
from assistant.base.picture import Rect
from assistant.native.session import Session, current_session
from assistant.native.wayland import compositors
from assistant.native.wayland.addons import addon_for_this_desktop


@dataclass(frozen=True)
class ActiveWindow:
    """A window of any application, and the application that it belongs to."""

    handle: int  # what `activate` takes
    app: str | None
    pid: int | None
    title: str = ""
    fullscreen: bool = False
    alias: str = ""  # another name of the application


class PlacedWindow(Struct, frozen=True):
    """A window, and where it lies on the screen."""

    window: ActiveWindow
    outline: Rect  # all that it may draw on
    content: Rect | None  # what it is known to cover; None for a menu, a tip and the like


class Focus(Protocol):
    """What each platform can tell of the user's windows, and how it moves the focus between them."""

    def active_window(self) -> ActiveWindow | None:
        """Returns the window that has the focus, if there is one."""

    def open_windows(self) -> list[ActiveWindow]:
        """Lists the windows that a user can switch to."""

    def stack(self) -> list[PlacedWindow]:
        """Lists the windows that show, from the bottom up."""

    def selection(self, window: ActiveWindow) -> tuple[str, list[ActiveWindow]]:
        """Returns the text that is selected in a window, and every window that it may really be from."""

    def clipboard_sources(self) -> list[ActiveWindow]:
        """Lists the windows that the clipboard's content may have been copied from."""

    def button_is_down(self) -> bool:
        """Tells whether the mouse's primary button is being held."""

    def idle_seconds(self) -> float | None:
        """Returns the time since the last input, or None where that is not known."""

    def activate(self, handle: int) -> None:
        """Gives the focus to the window that has this `ActiveWindow.handle`."""

    def activate_own(self, window_id: int) -> None:
        """Takes the focus for one of the assistant's own windows."""

    def close(self) -> None: ...


def open_focus() -> Focus:
    """Returns this platform's `Focus`, or raises Unavailable where the desktop hides its windows."""
    if sys.platform == "win32":
        from assistant.native.focus.windows import WindowsFocus

        return WindowsFocus()
    if sys.platform == "darwin":
        from assistant.native.focus.macos import MacFocus

        return MacFocus()
    if current_session() is Session.X11:
        from assistant.native.focus.x11 import X11Focus

        return X11Focus()
    compositor = compositors.running()
    if current_session() is Session.WAYLAND and compositor:
        from assistant.native.focus.wayland import WaylandFocus

        return WaylandFocus(compositor)
    if addon := addon_for_this_desktop():
        from assistant.native.focus.addon import AddonFocus

        return AddonFocus(addon)
    raise Unavailable("This desktop does not say which application is in front.")
