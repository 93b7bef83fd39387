import ctypes
import json
from pathlib import Path

import Quartz

CORE_AUDIO = "/System/Library/Frameworks/CoreAudio.framework/CoreAudio"
SYSTEM_OBJECT = 1
DEFAULT_INPUT, IS_RUNNING_SOMEWHERE, GLOBAL_SCOPE = b"dIn ", b"gone", b"glob"
FOCUS_FILE = "~/Library/DoNotDisturb/DB/Assertions.json"


def is_locked() -> bool:
    return bool((Quartz.CGSessionCopyCurrentDictionary() or {}).get("CGSSessionScreenIsLocked"))


def does_not_disturb() -> bool:
    """A Focus that was switched on by hand. Reading it takes Full Disk Access."""
    try:
        stores = json.loads(Path(FOCUS_FILE).expanduser().read_bytes())["data"]
    except (OSError, ValueError, KeyError):
        return False
    return any(each.get("storeAssertionRecords") for each in stores)


def _audio_property(audio_object: int, selector: bytes) -> int:
    address = (ctypes.c_uint32 * 3)(int.from_bytes(selector), int.from_bytes(GLOBAL_SCOPE), 0)
    value, size = ctypes.c_uint32(), ctypes.c_uint32(4)
    failed = ctypes.CDLL(CORE_AUDIO).AudioObjectGetPropertyData(
        audio_object, address, 0, None, ctypes.byref(size), ctypes.byref(value)
    )
    return 0 if failed else value.value


def microphone_is_in_use() -> bool:
    return bool(_audio_property(_audio_property(SYSTEM_OBJECT, DEFAULT_INPUT), IS_RUNNING_SOMEWHERE))
