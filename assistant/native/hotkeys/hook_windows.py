"""The keyboard hook of Windows, through pynput. It runs in `pynput_child`."""

import ctypes
import sys
from collections.abc import Callable
from typing import Any

from pynput import keyboard

from assistant.base.combo import Combo
from assistant.native.hotkeys.keycodes import NATIVE_CODES, WINDOWS_KEY_IS_DOWN, WINDOWS_MODIFIER_KEYS
from assistant.native.hotkeys.matcher import HotkeyMatcher

assert sys.platform == "win32"

user32 = ctypes.WinDLL("user32")
KEY_DOWN_MESSAGES = (0x100, 0x104)  # WM_KEYDOWN and WM_SYSKEYDOWN
MODIFIER_FLAGS = {"Alt": 1, "Ctrl": 2, "Shift": 4, "Super": 8}  # of RegisterHotKey
PROBE_ID = 1
UNASSIGNED_KEY = 0xE8
KEY_UP_FLAG = 2


def is_taken(combo: Combo) -> bool:
    """Finds out whether another program has a combination, by registering it for a moment."""
    flags = sum(MODIFIER_FLAGS[name] for name in combo.modifiers)
    is_free = user32.RegisterHotKey(None, PROBE_ID, flags, NATIVE_CODES[combo.key])
    user32.UnregisterHotKey(None, PROBE_ID)
    return not is_free


def _held_modifiers() -> list[str]:
    held = []
    for name, keys in WINDOWS_MODIFIER_KEYS.items():
        if any(user32.GetAsyncKeyState(key) & WINDOWS_KEY_IS_DOWN for key in keys):
            held.append(name)
    return held


def _keep_start_menu_shut() -> None:
    """Taps a key that means nothing. With no key between its press and release, Super opens the menu."""
    user32.keybd_event(UNASSIGNED_KEY, 0, 0, 0)
    user32.keybd_event(UNASSIGNED_KEY, 0, KEY_UP_FLAG, 0)


def listen(matcher: HotkeyMatcher, on_ready: Callable[[], None]) -> None:
    """Shows the matcher every key event, and swallows those that it claims. It blocks for good."""

    def event_filter(message: int, data: Any) -> bool:
        if message in KEY_DOWN_MESSAGES:
            if matcher.down(data.vkCode, _held_modifiers()):
                _keep_start_menu_shut()
                listener.suppress_event()
        elif matcher.up(data.vkCode):
            listener.suppress_event()
        return False

    # pynput's type stubs leave out `suppress_event`.
    listener: Any = keyboard.Listener(win32_event_filter=event_filter)
    with listener:
        on_ready()
        listener.join()
