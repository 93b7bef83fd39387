"""Each key's code on each platform."""

import string
import sys

from assistant.base.combo import FUNCTION_KEYS, KEYS, PUNCTUATION


def _numbered_from(first_code: int, keys: str | tuple[str, ...]) -> dict[str, int]:
    """Gives consecutive codes to keys. A space stands for a code that is passed over."""
    return {key: code for code, key in enumerate(keys, first_code) if key != " "}


X11_KEYSYMS = {
    **{key: ord(key.lower()) for key in KEYS if len(key) == 1},
    **_numbered_from(0xFFBE, FUNCTION_KEYS),
    **_numbered_from(0xFF50, ("Home", "Left", "Up", "Right", "Down", "PageUp", "PageDown", "End")),
    "Space": 0x20,
    "Enter": 0xFF0D,
    "Tab": 0xFF09,
    "Escape": 0xFF1B,
    "Backspace": 0xFF08,
    "Insert": 0xFF63,
    "Delete": 0xFFFF,
    "Pause": 0xFF13,
    "RightCtrl": 0xFFE4,
    "RightAlt": 0xFFEA,
    "RightSuper": 0xFFEC,
}

# Where the keys lie on a US keyboard, for layouts that have no Latin letters.
X11_US_KEYCODES = {
    **_numbered_from(10, "1234567890-="),
    **_numbered_from(24, "QWERTYUIOP[]"),
    **_numbered_from(38, "ASDFGHJKL;'` \\ZXCVBNM,./"),
}

WINDOWS_VIRTUAL_KEYS = {
    **{key: ord(key) for key in string.ascii_uppercase + string.digits},
    **dict(zip(PUNCTUATION, (0xC0, 0xBD, 0xBB, 0xDB, 0xDD, 0xDC, 0xBA, 0xDE, 0xBC, 0xBE, 0xBF), strict=True)),
    **_numbered_from(0x70, FUNCTION_KEYS),
    **_numbered_from(0x20, ("Space", "PageUp", "PageDown", "End", "Home", "Left", "Up", "Right", "Down")),
    "Enter": 0x0D,
    "Tab": 0x09,
    "Escape": 0x1B,
    "Backspace": 0x08,
    "Insert": 0x2D,
    "Delete": 0x2E,
    "Pause": 0x13,
    "RightCtrl": 0xA3,  # released alone, Alt and the Windows key would open a menu
}

WINDOWS_MODIFIER_KEYS = {"Shift": (0x10,), "Ctrl": (0x11,), "Alt": (0x12,), "Super": (0x5B, 0x5C)}
WINDOWS_RIGHT_CTRL_SCAN_CODES = (0x11D, 0xE01D)  # by the version of Qt
WINDOWS_KEY_IS_DOWN = 0x8000  # the bit in the answer of GetAsyncKeyState

_MAC_F1_TO_F10 = (122, 120, 99, 118, 96, 97, 98, 100, 101, 109)
_MAC_F11_TO_F20 = (103, 111, 105, 107, 113, 106, 64, 79, 80, 90)
MAC_KEYCODES = {
    **_numbered_from(0, "ASDFHGZXCV BQWERYT123465=97-80]OU[IP LJ'K;\\,/NM.  `"),
    **dict(zip(FUNCTION_KEYS, _MAC_F1_TO_F10 + _MAC_F11_TO_F20, strict=True)),
    **_numbered_from(123, ("Left", "Right", "Down", "Up")),
    "Enter": 36,
    "Tab": 48,
    "Space": 49,
    "Backspace": 51,
    "Escape": 53,
    "Home": 115,
    "PageUp": 116,
    "Delete": 117,
    "End": 119,
    "PageDown": 121,
    "RightSuper": 54,
    "RightAlt": 61,
    "RightCtrl": 62,
}

NATIVE_CODES = {"win32": WINDOWS_VIRTUAL_KEYS, "darwin": MAC_KEYCODES}.get(sys.platform, X11_KEYSYMS)


def name_of(code: int, codes: dict[str, int]) -> str | None:
    """Finds the key that has this code in one of the tables above."""
    return next((key for key, candidate in codes.items() if candidate == code), None)
