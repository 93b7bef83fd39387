"""Pressing the keys that paste, in whichever window has the focus."""

import contextlib
import sys

from assistant.base.errors import Unavailable
from assistant.native.session import Session, current_session

# These give Ctrl+V another meaning. All paste on Shift+Insert, some the clipboard and some the selection.
_TERMINALS = (
    "term console konsole rxvt kitty alacritty tilix guake yakuake tilda sakura ptyxis kgx blackbox ghostty "
    "st-256color putty contour warp tabby hyper emacs vim"
).split()


def is_terminal(app: str | None) -> bool:
    name = (app or "").lower()
    return sys.platform == "linux" and (name in ("st", "rio") or any(each in name for each in _TERMINALS))


def require_keystrokes() -> None:
    if current_session() in (Session.WAYLAND, Session.NONE):
        raise Unavailable("This desktop does not let an application type into another.")


def modifiers_are_down() -> bool:
    if sys.platform == "win32":
        import ctypes

        state = ctypes.WinDLL("user32").GetAsyncKeyState
        return any(state(key) & 0x8000 for key in (0x10, 0x11, 0x12, 0x5B, 0x5C))
    if sys.platform == "darwin":
        import Quartz

        shift_control_option_command = 0b1111 << 17
        flags = Quartz.CGEventSourceFlagsState(Quartz.kCGEventSourceStateHIDSystemState)
        return bool(flags & shift_control_option_command)
    from assistant.native import x11
    from assistant.native.hotkeys.x11 import ANY_MODIFIER

    with contextlib.closing(x11.connect()) as display:
        return bool(display.screen().root.query_pointer().mask & ANY_MODIFIER)


def press_paste(*, in_terminal: bool) -> None:
    if sys.platform == "win32":
        import ctypes

        control, v, up = 0x11, ord("V"), 2
        for key, flags in ((control, 0), (v, 0), (v, up), (control, up)):
            ctypes.WinDLL("user32").keybd_event(key, 0, flags, 0)
    elif sys.platform == "darwin":
        import Quartz

        from assistant.native.hotkeys.keycodes import MAC_KEYCODES

        for is_down in (True, False):
            event = Quartz.CGEventCreateKeyboardEvent(None, MAC_KEYCODES["V"], is_down)
            Quartz.CGEventSetFlags(event, Quartz.kCGEventFlagMaskCommand)
            Quartz.CGEventPost(Quartz.kCGHIDEventTap, event)
    else:
        _press_on_x11(*(("Shift_L", "Insert") if in_terminal else ("Control_L", "v")))


def _press_on_x11(modifier_name: str, key_name: str) -> None:
    from Xlib import XK, X
    from Xlib.ext.xtest import fake_input

    from assistant.native import x11
    from assistant.native.hotkeys.keycodes import X11_US_KEYCODES

    with contextlib.closing(x11.connect()) as display:
        modifier, key = (display.keysym_to_keycode(XK.string_to_keysym(n)) for n in (modifier_name, key_name))
        key = key or X11_US_KEYCODES["V"]
        for kind, code in (
            (X.KeyPress, modifier),
            (X.KeyPress, key),
            (X.KeyRelease, key),
            (X.KeyRelease, modifier),
        ):
            fake_input(display, kind, code)
        display.sync()
