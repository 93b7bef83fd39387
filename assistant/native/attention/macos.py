"""What claims the user's attention on macOS."""

import ctypes
import json
from pathlib import Path

import Quartz

CORE_AUDIO = "/System/Library/Frameworks/CoreAudio.framework/CoreAudio"
SYSTEM_OBJECT = 1
# Core Audio names its properties and scopes with four letters each.
DEFAULT_INPUT = b"dIn "
IS_RUNNING_SOMEWHERE = b"gone"
GLOBAL_SCOPE = b"glob"
MAIN_ELEMENT = 0
FOCUS_FILE = "~/Library/DoNotDisturb/DB/Assertions.json"


def is_locked() -> bool:
    session = Quartz.CGSessionCopyCurrentDictionary() or {}
    return bool(session.get("CGSSessionScreenIsLocked"))


def does_not_disturb() -> bool:
    """Tells whether the user has switched a Focus on by hand. Reading that takes Full Disk Access."""
    try:
        stores = json.loads(Path(FOCUS_FILE).expanduser().read_bytes())["data"]
    except (OSError, ValueError, KeyError):
        return False
    return any(store.get("storeAssertionRecords") for store in stores)


def _audio_property(audio_object: int, selector: bytes) -> int:
    """Reads a number from Core Audio. Returns 0 if that fails."""
    address = (ctypes.c_uint32 * 3)(int.from_bytes(selector), int.from_bytes(GLOBAL_SCOPE), MAIN_ELEMENT)
    value = ctypes.c_uint32()
    size = ctypes.c_uint32(ctypes.sizeof(value))
    failed = ctypes.CDLL(CORE_AUDIO).AudioObjectGetPropertyData(
        audio_object, address, 0, None, ctypes.byref(size), ctypes.byref(value)
    )
    return 0 if failed else value.value


def microphone_is_in_use() -> bool:
    microphone = _audio_property(SYSTEM_OBJECT, DEFAULT_INPUT)
    return bool(_audio_property(microphone, IS_RUNNING_SOMEWHERE))
