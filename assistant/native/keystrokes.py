"""Pressing the keys that paste, copy and select, in whichever window has the focus."""

import contextlib
import sys

from assistant.base.errors import Unavailable
from assistant.base.values import Ability
from assistant.native.accessibility import require_accessibility
from assistant.native.hotkeys import keycodes
from assistant.native.session import Session, current_session
from assistant.native.wayland import pasting
from assistant.native.wayland.abilities import why_not

COMMAND = "Control"  # on macOS, the Command key
# These give Ctrl+V another meaning. All paste on Shift+Insert, some the clipboard and some the selection.
_TERMINALS = (
    "term console konsole rxvt kitty alacritty tilix guake yakuake tilda sakura ptyxis kgx blackbox ghostty "
    "st-256color putty contour warp tabby hyper emacs vim"
).split()
_WHOLE_NAMES = "st rio foot footclient cmd powershell pwsh conhost mintty conemu conemu64 wsl".split()


def is_terminal(app: str | None) -> bool:
    name = (app or "").lower()
    return name in _WHOLE_NAMES or any(each in name for each in _TERMINALS)


def require_keystrokes() -> None:
    if why := why_not(Ability.TYPING):
        raise Unavailable(why)
    require_accessibility()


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
    if current_session() is Session.WAYLAND:
        return False  # wtype's keyboard has its own
    from assistant.native import x11
    from assistant.native.hotkeys.x11 import ANY_MODIFIER

    with contextlib.closing(x11.connect()) as display:
        return bool(display.screen().root.query_pointer().mask & ANY_MODIFIER)


def press_paste(*, in_terminal: bool) -> None:
    has_own_keys = in_terminal and sys.platform != "darwin"  # Cmd+V means nothing else to a shell
    _press(*(("Shift", "Insert") if has_own_keys else (COMMAND, "V")))


def press_copy() -> None:
    """Never Ctrl+C: a terminal inside an editor looks like the editor, and would take an interrupt."""
    _press(COMMAND, "C" if sys.platform == "darwin" else "Insert")


def select_backward(characters: int) -> None:
    _press("Shift", "Left", characters)


def leave_selection() -> None:
    _press("", "Right")


def _press(modifier: str, key: str, times: int = 1) -> None:
    if sys.platform == "win32":
        import ctypes

        user32, up = ctypes.WinDLL("user32"), 2
        held = [{"Shift": 0x10, COMMAND: 0x11}[modifier]] if modifier else []
        code, extended = keycodes.WINDOWS_VIRTUAL_KEYS[key], int(len(key) > 1)  # or it is the number pad's
        strokes = [(code, extended), (code, extended | up)] * times
        for each, flags in (*((it, 0) for it in held), *strokes, *((it, up) for it in held)):
            # Remote desktops and virtual machines go by the scan code.
            user32.keybd_event(each, user32.MapVirtualKeyW(each, 0), flags, None)
    elif sys.platform == "darwin":
        import Quartz

        holder, held = {
            "Shift": (56, Quartz.kCGEventFlagMaskShift),
            COMMAND: (55, Quartz.kCGEventFlagMaskCommand),
        }.get(modifier, (0, 0))
        strokes = [(keycodes.MAC_KEYCODES[key], is_down, held) for is_down in (True, False) * times]
        if modifier:  # without a release of its own, it would count as held from then on
            strokes = [(holder, True, held), *strokes, (holder, False, 0)]
        for code, is_down, flags in strokes:
            event = Quartz.CGEventCreateKeyboardEvent(None, code, is_down)
            Quartz.CGEventSetFlags(event, flags)
            Quartz.CGEventPost(Quartz.kCGHIDEventTap, event)
    elif current_session() is Session.WAYLAND:
        pasting.press(*[key] * times, modifiers=(modifier.lower(),) * bool(modifier))
    else:
        _press_on_x11(modifier, key, times)


def _press_on_x11(modifier: str, key: str, times: int) -> None:
    from Xlib import XK, X
    from Xlib.ext.xtest import fake_input

    from assistant.native import x11

    with contextlib.closing(x11.connect()) as display:
        held = [display.keysym_to_keycode(XK.string_to_keysym(f"{modifier}_L"))] if modifier else []
        code = display.keysym_to_keycode(keycodes.X11_KEYSYMS[key]) or keycodes.X11_US_KEYCODES[key]
        strokes = [(X.KeyPress, code), (X.KeyRelease, code)] * times
        for kind, each in (
            *((X.KeyPress, it) for it in held),
            *strokes,
            *((X.KeyRelease, it) for it in held),
        ):
            fake_input(display, kind, each)
        display.sync()
