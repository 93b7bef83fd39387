"""Pressing keys on Windows."""

import ctypes
import sys

from assistant.native.hotkeys.keycodes import WINDOWS_KEY_IS_DOWN, WINDOWS_MODIFIER_KEYS, WINDOWS_VIRTUAL_KEYS
from assistant.native.keystrokes import COMMAND

assert sys.platform == "win32"

user32 = ctypes.WinDLL("user32")
MODIFIER_CODES = {"Shift": 0x10, COMMAND: 0x11}
# The flags of keybd_event.
NO_FLAGS = 0
EXTENDED_KEY = 1
KEY_UP = 2
TO_SCAN_CODE = 0  # the mode of MapVirtualKeyW


def any_modifier_is_down() -> bool:
    for codes in WINDOWS_MODIFIER_KEYS.values():
        if any(user32.GetAsyncKeyState(code) & WINDOWS_KEY_IS_DOWN for code in codes):
            return True
    return False


def press(modifier: str | None, key: str, times: int) -> None:
    code = WINDOWS_VIRTUAL_KEYS[key]
    # Without the flag, a named key such as Insert or Left is the number pad's.
    flags = EXTENDED_KEY if len(key) > 1 else NO_FLAGS
    if modifier:
        _send(MODIFIER_CODES[modifier], NO_FLAGS)
    for _ in range(times):
        _send(code, flags)
        _send(code, flags | KEY_UP)
    if modifier:
        _send(MODIFIER_CODES[modifier], KEY_UP)


def _send(code: int, flags: int) -> None:
    scan_code = user32.MapVirtualKeyW(code, TO_SCAN_CODE)  # remote desktops and virtual machines go by it
    user32.keybd_event(code, scan_code, flags, None)
