"""Pressing keys on X11, through the XTEST extension."""

from contextlib import closing

from Xlib import XK, X
from Xlib.ext.xtest import fake_input

from assistant.native import x11
from assistant.native.hotkeys.keycodes import X11_KEYSYMS, X11_US_KEYCODES
from assistant.native.hotkeys.x11 import ANY_MODIFIER


def any_modifier_is_down() -> bool:
    with closing(x11.connect()) as display:
        return bool(display.screen().root.query_pointer().mask & ANY_MODIFIER)


def press(modifier: str | None, key: str, times: int) -> None:
    with closing(x11.connect()) as display:
        code = display.keysym_to_keycode(X11_KEYSYMS[key]) or X11_US_KEYCODES[key]
        if modifier:
            modifier_code = display.keysym_to_keycode(XK.string_to_keysym(f"{modifier}_L"))
            fake_input(display, X.KeyPress, modifier_code)
        for _ in range(times):
            fake_input(display, X.KeyPress, code)
            fake_input(display, X.KeyRelease, code)
        if modifier:
            fake_input(display, X.KeyRelease, modifier_code)
        display.sync()
