"""System-wide hotkeys. A back end is used from, and calls back on, one asyncio loop."""

from collections.abc import Callable, Collection
from typing import Protocol

from assistant.base.combo import Combo
from assistant.base.errors import Unavailable
from assistant.native.session import Session, current_session

OnPress = Callable[[Combo], None]
OnRelease = Callable[[Combo, float], None]  # with the seconds for which its key was down
OnFailure = Callable[[Exception], None]
ESCAPE = Combo.of((), "Escape")
NEW_PLACE = Combo.of((), "Enter")  # stands for any key or click after which no space is due
# Why a combination cannot be had.
NOT_ON_KEYBOARD = "is not on this keyboard"
TAKEN = "is already taken by your desktop or another application"


class HotkeyBackend(Protocol):
    """One platform's way to listen for key combinations, whichever application has the focus."""

    async def bind(self, combos: Collection[Combo]) -> dict[Combo, str]:
        """Listens for exactly these, which may map to their names. Returns why any cannot be had.

        A lone modifier still reaches the application. A key that joins it is reported as `ESCAPE`.
        """

    def let_typing_through(self) -> None:
        """Releases the keys that were held back since the last press, where a back end holds any."""

    def catch_escape(self, wanted: bool) -> None:
        """Reports Escape as a hotkey too. Meanwhile a held hotkey may keep all typing from other windows."""

    def watch_for_a_new_place(self, wanted: bool) -> None:
        """Reports `NEW_PLACE` as a hotkey too, where the desktop tells of keys that it does not swallow."""

    def key_name(self, scan_code: int, virtual_key: int) -> str | None:
        """Names the key of a window's key event, whatever the layout. It is safe from any thread."""

    async def close(self) -> None: ...


def open_backend(
    on_press: OnPress, on_failure: OnFailure, on_release: OnRelease | None = None
) -> HotkeyBackend:
    """Returns the back end for this desktop, or raises Unavailable if there is no desktop."""
    session = current_session()
    if session is Session.X11:
        from assistant.native.hotkeys.x11 import X11Hotkeys

        return X11Hotkeys(on_press, on_failure, on_release)
    if session in (Session.WINDOWS, Session.MACOS):
        from assistant.native.hotkeys.pynput_host import PynputHotkeys

        return PynputHotkeys(on_press, on_failure, on_release)
    if session is Session.WAYLAND:
        from assistant.native.hotkeys.portal import PortalHotkeys

        return PortalHotkeys(on_press, on_failure, on_release)
    raise Unavailable("There is no desktop to listen on.")
