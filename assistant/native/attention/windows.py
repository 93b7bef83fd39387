import contextlib
import ctypes
import sys
import winreg

assert sys.platform == "win32"

NOT_PRESENT, ACCEPTS_NOTIFICATIONS, STORE_APP_RUNS = 1, 5, 7  # of SHQueryUserNotificationState
MICROPHONE = r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\microphone"


def _notification_state() -> int:
    state = ctypes.c_int(ACCEPTS_NOTIFICATIONS)
    ctypes.WinDLL("shell32").SHQueryUserNotificationState(ctypes.byref(state))
    return state.value


def is_locked() -> bool:
    return _notification_state() == NOT_PRESENT


def does_not_disturb() -> bool:
    """Presentation mode and the like. Windows has no public way to read its own Do Not Disturb."""
    return _notification_state() not in (ACCEPTS_NOTIFICATIONS, STORE_APP_RUNS)


def microphone_is_in_use(path: str = MICROPHONE) -> bool:
    """An application that has begun to record, and not ended."""
    with contextlib.suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, path) as key:
        with contextlib.suppress(OSError):
            began, ended = (winreg.QueryValueEx(key, f"LastUsedTime{it}")[0] for it in ("Start", "Stop"))
            if began and not ended:
                return True
        children = [winreg.EnumKey(key, index) for index in range(winreg.QueryInfoKey(key)[0])]
        return any(microphone_is_in_use(rf"{path}\{name}") for name in children)
    return False
