"""The windows on GNOME and KDE under Wayland, as our add-on there lists them. Without it, there are none."""

import threading

import msgspec

from assistant.base.errors import Unavailable
from assistant.base.values import Ability
from assistant.native.focus import ActiveWindow, PlacedWindow
from assistant.native.wayland.abilities import why_not
from assistant.native.wayland.addons import Addon
from assistant.native.wayland.idle import open_idle


class _Listed(msgspec.Struct):
    """A window, as both add-ons describe it."""

    handle: int
    app: str
    alias: str
    pid: int
    title: str
    fullscreen: bool
    focused: bool

    @property
    def window(self) -> ActiveWindow:
        return ActiveWindow(self.handle, self.app or None, self.pid, self.title, self.fullscreen, self.alias)


class AddonFocus:
    """The `Focus` of GNOME and KDE. It knows neither where a window lies nor what is selected."""

    def __init__(self, addon: Addon) -> None:
        self._addon = addon
        self._idle = open_idle()
        self._asking = threading.Lock()  # a connection to the bus serves one thread at a time

    def _ask(self, window_to_activate: str = "") -> list[_Listed]:
        with self._asking:
            answer = self._addon.ask(window_to_activate) if self._addon.is_installed() else None
        return msgspec.json.decode(answer, type=list[_Listed]) if answer else []

    def active_window(self) -> ActiveWindow | None:
        return next((each.window for each in self._ask() if each.focused), None)

    def open_windows(self) -> list[ActiveWindow]:
        return [each.window for each in self._ask()]

    def stack(self) -> list[PlacedWindow]:
        raise Unavailable(why_not(Ability.PLACES))

    def selection(self, window: ActiveWindow) -> tuple[str, list[ActiveWindow]]:
        return "", []

    def clipboard_sources(self) -> list[ActiveWindow]:
        """Lists every window, since Wayland does not tell who owns the clipboard."""
        return self.open_windows()

    def button_is_down(self) -> bool:
        return False

    def idle_seconds(self) -> float | None:
        return self._idle.seconds() if self._idle else None

    def activate(self, handle: int) -> None:
        self._ask(str(handle))

    def activate_own(self, window_id: int) -> None:
        """Both desktops give a new window the focus by themselves."""

    def close(self) -> None:
        self._addon.close()
        if self._idle:
            self._idle.close()
