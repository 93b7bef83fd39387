"""What claims the user's attention on Windows."""

import contextlib
import ctypes
import sys
import winreg

assert sys.platform == "win32"

# The answers of SHQueryUserNotificationState.
NOT_PRESENT = 1
ACCEPTS_NOTIFICATIONS = 5
STORE_APP_RUNS = 7

MICROPHONE = r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\microphone"


def _notification_state() -> int:
    state = ctypes.c_int(ACCEPTS_NOTIFICATIONS)
    ctypes.WinDLL("shell32").SHQueryUserNotificationState(ctypes.byref(state))
    return state.value


def is_locked() -> bool:
    return _notification_state() == NOT_PRESENT


def does_not_disturb() -> bool:
    """Detects presentation mode and the like. Windows has no public way to read its own Do Not Disturb."""
    return _notification_state() not in (ACCEPTS_NOTIFICATIONS, STORE_APP_RUNS)


def microphone_is_in_use(path: str = MICROPHONE) -> bool:
    """Searches the registry, from `path` down, for an application that has begun to record and not ended."""
    with contextlib.suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, path) as key:
        if _is_recording(key):
            return True
        child_count = winreg.QueryInfoKey(key)[0]
        children = [winreg.EnumKey(key, index) for index in range(child_count)]
        return any(microphone_is_in_use(rf"{path}\{name}") for name in children)
    return False


def _is_recording(application: winreg.HKEYType) -> bool:
    try:
        began, _ = winreg.QueryValueEx(application, "LastUsedTimeStart")
        ended, _ = winreg.QueryValueEx(application, "LastUsedTimeStop")
    except OSError:
        return False
    return bool(began) and not ended
