"""Pressing keys on macOS."""

import Quartz

from assistant.native.hotkeys.keycodes import MAC_KEYCODES
from assistant.native.keystrokes import COMMAND

MODIFIER_CODES = {"Shift": 56, COMMAND: 55}
MODIFIER_FLAGS = {"Shift": Quartz.kCGEventFlagMaskShift, COMMAND: Quartz.kCGEventFlagMaskCommand}
NO_FLAGS = 0
ANY_MODIFIER = (
    Quartz.kCGEventFlagMaskShift
    | Quartz.kCGEventFlagMaskControl
    | Quartz.kCGEventFlagMaskAlternate
    | Quartz.kCGEventFlagMaskCommand
)


def any_modifier_is_down() -> bool:
    flags = Quartz.CGEventSourceFlagsState(Quartz.kCGEventSourceStateHIDSystemState)
    return bool(flags & ANY_MODIFIER)


def press(modifier: str | None, key: str, times: int) -> None:
    code = MAC_KEYCODES[key]
    flags = MODIFIER_FLAGS[modifier] if modifier else NO_FLAGS
    if modifier:
        _post(MODIFIER_CODES[modifier], flags, is_down=True)
    for _ in range(times):
        _post(code, flags, is_down=True)
        _post(code, flags, is_down=False)
    if modifier:  # without a release of its own, it would count as held from then on
        _post(MODIFIER_CODES[modifier], NO_FLAGS, is_down=False)


def _post(code: int, flags: int, *, is_down: bool) -> None:
    event = Quartz.CGEventCreateKeyboardEvent(None, code, is_down)
    Quartz.CGEventSetFlags(event, flags)
    Quartz.CGEventPost(Quartz.kCGHIDEventTap, event)
