"""A keyboard hook for X11, with which the tests run the child process that Windows and macOS use.

On X11 pynput can only listen, and swallows nothing, so the app itself grabs keys instead.
"""

from collections.abc import Callable
from typing import Any

from pynput import keyboard

from assistant.base.combo import Combo
from assistant.native.hotkeys.matcher import HotkeyMatcher

# Each has a left key and a right one.
MODIFIER_KEYSYMS = {
    0xFFE1: "Shift",
    0xFFE2: "Shift",
    0xFFE3: "Ctrl",
    0xFFE4: "Ctrl",
    0xFFE7: "Alt",  # Meta, which Shift turns Alt into
    0xFFE8: "Alt",
    0xFFE9: "Alt",
    0xFFEA: "Alt",
    0xFFEB: "Super",
    0xFFEC: "Super",
}


def is_taken(combo: Combo) -> bool:
    return False  # listening conflicts with nobody


def _keysym_of(key: Any) -> int:
    key_code = getattr(key, "value", key)  # a named key is an enum member around its code
    if getattr(key_code, "char", None):
        return ord(key_code.char.lower())
    return getattr(key_code, "vk", 0)


def listen(matcher: HotkeyMatcher, on_ready: Callable[[], None]) -> None:
    """Shows the matcher every key event. It blocks for good."""
    held: set[str] = set()

    def pressed(key: Any) -> None:
        keysym = _keysym_of(key)
        matcher.down(keysym, held)
        if keysym in MODIFIER_KEYSYMS:
            held.add(MODIFIER_KEYSYMS[keysym])

    def released(key: Any) -> None:
        keysym = _keysym_of(key)
        if keysym in MODIFIER_KEYSYMS:
            held.discard(MODIFIER_KEYSYMS[keysym])
        matcher.up(keysym)

    with keyboard.Listener(pressed, released) as listener:
        on_ready()
        listener.join()
