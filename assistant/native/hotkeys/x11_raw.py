"""Shows an `Onlooker` the keys and clicks of X11, through the raw events of XInput, which take no grab."""

import asyncio
import struct
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from Xlib import error
from Xlib.ext import ge, xinput

from assistant.native import x11
from assistant.native.hotkeys.keycodes import name_of
from assistant.native.hotkeys.onlooker import CLICK, Onlooker

EVENTS = xinput.RawKeyPressMask | xinput.RawKeyReleaseMask | xinput.RawButtonPressMask
FIRST_WHEEL_BUTTON = 4
KEYPAD_ENTER = 0xFF8D
CTRL_KEYS = {0xFFE3, 0xFFE4}
_DEVICE_TIME_AND_CODE = struct.Struct("=HII")


class RawInput:
    """It is connected only while the onlooker needs it.

    The connection is its own, since the one that holds a grab gets no raw events meanwhile.
    """

    def __init__(self, onlooker: Onlooker, get_keycodes: Callable[[], dict[str, int]]) -> None:
        self._onlooker = onlooker
        self._get_keycodes = get_keycodes
        self._display: Any = None
        self._socket = -1
        self._down: set[int] = set()  # keycodes

    def follow_need(self) -> None:
        if not self._onlooker.is_needed:
            self.close()
        elif self._display is None:
            self._open()

    def _open(self) -> None:
        display = self._display = x11.connect()
        self._socket = display.fileno()
        self._down.clear()
        # Before version 2.1, they stop during any grab.
        opcode = display.display.get_extension_major(xinput.extname)
        xinput.XIQueryVersion(display=display.display, opcode=opcode, major_version=2, minor_version=2)
        display.screen().root.xinput_select_events([(xinput.AllMasterDevices, EVENTS)])
        display.sync()
        asyncio.get_running_loop().add_reader(self._socket, self._read_events)

    def close(self) -> None:
        if display := self._display:
            self._display = None
            asyncio.get_running_loop().remove_reader(self._socket)
            with suppress(error.ConnectionClosedError):
                display.close()

    def _read_events(self) -> None:
        try:
            while self._display and self._display.pending_events():
                self._handle(self._display.next_event())
        except error.ConnectionClosedError:  # the hotkeys' own connection reports it
            self.close()

    def _handle(self, event: Any) -> None:
        if event.type != ge.GenericEventCode:
            return
        _, _, code = _DEVICE_TIME_AND_CODE.unpack_from(event.data)
        if event.evtype == xinput.RawButtonPress:
            self._onlooker.down(CLICK if code < FIRST_WHEEL_BUTTON else None, others_are_down=True)
            return
        is_keypad_enter = self._display.keycode_to_keysym(code, 0) == KEYPAD_ENTER
        key = "Enter" if is_keypad_enter else name_of(code, self._get_keycodes())
        self._down.discard(code)
        if event.evtype == xinput.RawKeyPress:
            held = {self._display.keycode_to_keysym(each, 0) for each in self._down}
            self._onlooker.down(key, others_are_down=bool(held), with_ctrl=bool(held) and held <= CTRL_KEYS)
            self._down.add(code)
        else:
            self._onlooker.up(key)
