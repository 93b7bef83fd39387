"""The keyboard hook of macOS, an event tap. It runs in `pynput_child`.

It does without pynput, whose listener can crash at Caps Lock, and stays deaf once its tap is off.
"""

from collections.abc import Callable
from typing import Any

import Quartz

from assistant.base.combo import Combo
from assistant.base.errors import Unavailable
from assistant.native.hotkeys.keycodes import MAC_KEYCODES, name_of
from assistant.native.hotkeys.matcher import HotkeyMatcher

MODIFIER_FLAGS = {
    "Ctrl": Quartz.kCGEventFlagMaskControl,
    "Super": Quartz.kCGEventFlagMaskCommand,
    "Alt": Quartz.kCGEventFlagMaskAlternate,
    "Shift": Quartz.kCGEventFlagMaskShift,
}
KEY_EVENTS = (Quartz.kCGEventKeyDown, Quartz.kCGEventKeyUp, Quartz.kCGEventFlagsChanged)
KEY_EVENTS_MASK = sum(1 << kind for kind in KEY_EVENTS)


def is_taken(combo: Combo) -> bool:
    return False  # macOS does not say


def _is_claimed(matcher: HotkeyMatcher, kind: int, event: Any) -> bool:
    code = Quartz.CGEventGetIntegerValueField(event, Quartz.kCGKeyboardEventKeycode)
    if kind == Quartz.kCGEventKeyUp:
        return matcher.up(code)
    flags = Quartz.CGEventGetFlags(event)
    held = [name for name, flag in MODIFIER_FLAGS.items() if flags & flag]
    if kind == Quartz.kCGEventKeyDown:
        return matcher.down(code, held)
    # A modifier has gone down or come up, and only the flags tell which.
    key = name_of(code, MAC_KEYCODES)
    if key and key.removeprefix("Right") not in held:
        matcher.onlooker.up(key)
    else:
        matcher.onlooker.down(key, others_are_down=len(held) > 1)
    return False


def listen(matcher: HotkeyMatcher, on_ready: Callable[[], None]) -> None:
    """Shows the matcher every key event, and swallows those that it claims. It blocks for good."""

    def intercept(_proxy: Any, kind: int, event: Any, _context: Any) -> Any:
        if kind not in KEY_EVENTS:
            Quartz.CGEventTapEnable(tap, True)  # macOS has switched it off, as after one slow answer
            return event
        return None if _is_claimed(matcher, kind, event) else event

    tap: Any = Quartz.CGEventTapCreate(
        Quartz.kCGSessionEventTap,
        Quartz.kCGHeadInsertEventTap,
        Quartz.kCGEventTapOptionDefault,
        KEY_EVENTS_MASK,
        intercept,
        None,
    )
    if tap is None:
        raise Unavailable("macOS refused it. Allow Assistant under Accessibility, then start it again.")
    source = Quartz.CFMachPortCreateRunLoopSource(None, tap, 0)
    Quartz.CFRunLoopAddSource(Quartz.CFRunLoopGetCurrent(), source, Quartz.kCFRunLoopDefaultMode)
    on_ready()
    Quartz.CFRunLoopRun()
