"""Carries out the orders of `WindowStates` with Qt and the desktop, and tells it what they answer."""

import asyncio
from collections.abc import Callable
from functools import partial

from msgspec import Struct
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QWidget

from assistant.core.control.hotkeys import HotkeyManager
from assistant.privacy.sensors import Sensors
from assistant.ui.bridge import Bridge, RepeatedRequest
from assistant.ui.summoning.states import Order, Sighting, WindowStates

ARRIVAL_MS = 15  # a window manager that withholds the focus does not say so
LOOK_AFTER_MS = 150  # another program's key grab takes the focus for a moment, and its end is not announced
# The desktop can only be asked who has the focus; it does not tell.
FOCUS_POLLS = 100
FOCUS_POLL_SECONDS = 0.003


class _Summoned(Struct, frozen=True):
    """What the summoner keeps for each window that a hotkey brings up."""

    wants_to_stay: Callable[[], bool]
    leave: Callable[[], None]
    look_timer: QTimer
    look: RepeatedRequest


class _Desktop(Struct, frozen=True):
    """What the core saw of the desktop at one moment."""

    focused: int | None
    button_is_down: bool
    hotkey_is_held: bool


class Summoner:
    """The one way by which a window of ours comes to the front, takes the focus, or gives it back."""

    def __init__(self, bridge: Bridge, sensors: Sensors, hotkeys: HotkeyManager) -> None:
        self._bridge = bridge
        self._sensors = sensors
        self._hotkeys = hotkeys
        self._states = WindowStates()
        self._summoned: dict[QWidget, _Summoned] = {}

    def add(self, window: QWidget, wants_to_stay: Callable[[], bool], leave: Callable[[], None]) -> None:
        """Take charge of a window that a hotkey brings up. `leave` must hide it."""
        timer = QTimer(window, singleShot=True, interval=LOOK_AFTER_MS)
        timer.timeout.connect(partial(self._look, window))
        self._summoned[window] = _Summoned(wants_to_stay, leave, timer, RepeatedRequest(self._bridge))

    def behind(self, window: QWidget) -> int | None:
        """Return the desktop's handle of the window that this one was summoned over, if any."""
        return self._states.behind(window)

    def summoned_over(self, window: QWidget, behind: int | None) -> None:
        self._states.summoned_over(window, behind)

    def hotkey_finds_in_use(self, window: QWidget, focused: int | None) -> bool:
        """Whether the window's hotkey was pressed inside the window. If so, typing is no longer held back."""
        orders = self._states.hotkey_pressed(window, desktop_names_it=_is_handle_of(window, focused))
        self._obey(window, orders)
        return bool(orders)

    def come_up(self, window: QWidget) -> None:
        if not window.isVisible() and QGuiApplication.focusWindow() is window.windowHandle():
            window.destroy()  # closed a moment ago: Qt has not seen the focus go, and would miss its return
        has_rival = QGuiApplication.focusWindow() is not None
        self._obey(window, self._states.come_up(window, has_rival=has_rival))

    def claim_focus(self, window: QWidget) -> None:
        """Get the focus for an ordinary window that has just been shown."""
        self._obey(window, self._states.presented())

    def dismiss(self, window: QWidget) -> None:
        self._obey(window, self._states.dismissed(window))

    def focus_came(self, window: QWidget) -> None:
        self._obey(window, self._states.focus_came(window))

    def focus_went(self, window: QWidget) -> None:
        self._obey(window, self._states.focus_went(window))

    def hid(self, window: QWidget) -> None:
        self._obey(window, self._states.hid(window))

    def _obey(self, window: QWidget, orders: list[Order]) -> None:
        for order in orders:
            match order:
                case Order.SHOW:
                    window.show()
                    window.activateWindow()
                case Order.CHECK_ARRIVAL_SOON:
                    QTimer.singleShot(ARRIVAL_MS, window, partial(self._check_arrival, window))
                case Order.CLAIM_FOCUS:
                    self._bridge.call(self._sensors.take_focus, int(window.winId()))
                case Order.RELEASE_TYPING:
                    self._bridge.call(self._hotkeys.let_typing_through)
                case Order.RELEASE_TYPING_ONCE_FOCUSED:
                    self._bridge.run(self._release_typing_once_focused(int(window.winId())))
                case Order.LOOK_SOON:
                    self._summoned[window].look_timer.start()
                case Order.STOP_LOOKING:
                    self._summoned[window].look_timer.stop()
                    self._summoned[window].look.drop()
                case Order.GIVE_FOCUS_BACK:
                    self._bridge.call(self._sensors.give_focus_to, self._states.behind(window))
                case Order.LEAVE:
                    self._summoned[window].leave()

    def _check_arrival(self, window: QWidget) -> None:
        self._obey(window, self._states.arrival_checked(window))

    async def _release_typing_once_focused(self, window_id: int) -> None:
        for _ in range(FOCUS_POLLS):
            if self._sensors.focused_handle() in (window_id, None):
                break
            await asyncio.sleep(FOCUS_POLL_SECONDS)
        self._hotkeys.let_typing_through()

    def _look(self, window: QWidget) -> None:
        self._summoned[window].look.run(self._read_desktop(), partial(self._looked, window))

    async def _read_desktop(self) -> _Desktop:
        return _Desktop(
            focused=self._sensors.focused_handle(),
            button_is_down=self._sensors.button_is_down(),
            hotkey_is_held=self._hotkeys.held is not None,
        )

    def _looked(self, window: QWidget, desktop: _Desktop) -> None:
        has_child_open = bool(QApplication.activePopupWidget() or QApplication.activeModalWidget())
        sighting = Sighting(
            wants_to_stay=has_child_open or self._summoned[window].wants_to_stay(),
            focus_may_return=_focus_may_return(window, desktop),
        )
        self._obey(window, self._states.looked(window, sighting))


def _is_handle_of(window: QWidget, handle: int | None) -> bool:
    """Only on X11 do Qt and the desktop know a window by the same number."""
    return QGuiApplication.platformName() == "xcb" and window.isVisible() and handle == int(window.winId())


def _focus_may_return(window: QWidget, desktop: _Desktop) -> bool:
    if desktop.hotkey_is_held:  # our own grab has the focus, for as long as the user speaks
        return True
    if _is_handle_of(window, desktop.focused):  # a key grab, after which it may go elsewhere unannounced
        return True
    if desktop.button_is_down:  # a file may be on its way here
        return True
    # On GNOME and KDE the voice indicator takes the focus against its will, and hands it back as it closes.
    holder = QGuiApplication.focusWindow()
    return holder is not None and bool(holder.flags() & Qt.WindowType.WindowDoesNotAcceptFocus)
