import contextlib
import ctypes
import sys
from ctypes import wintypes
from pathlib import Path

import psutil

from assistant.native.focus import ActiveWindow

assert sys.platform == "win32"

user32 = ctypes.WinDLL("user32")
kernel32 = ctypes.WinDLL("kernel32")
user32.GetForegroundWindow.restype = wintypes.HWND
user32.GetWindowThreadProcessId.argtypes = [wintypes.HWND, wintypes.LPDWORD]
user32.SetForegroundWindow.argtypes = [wintypes.HWND]


class LastInputInfo(ctypes.Structure):
    _fields_ = (("cbSize", wintypes.UINT), ("dwTime", wintypes.DWORD))


class WindowsFocus:
    def active_window(self) -> ActiveWindow | None:
        if not (handle := user32.GetForegroundWindow()):
            return None
        pid = wintypes.DWORD()
        user32.GetWindowThreadProcessId(handle, ctypes.byref(pid))
        app = None
        with contextlib.suppress(psutil.Error):
            app = Path(psutil.Process(pid.value).name()).stem
        return ActiveWindow(handle, app, pid.value)

    def idle_seconds(self) -> float | None:
        info = LastInputInfo(ctypes.sizeof(LastInputInfo))
        if not user32.GetLastInputInfo(ctypes.byref(info)):
            return None
        return float((kernel32.GetTickCount() - info.dwTime) % 2**32) / 1000  # the tick count wraps

    def activate(self, handle: int) -> None:
        user32.SetForegroundWindow(handle)

    def activate_own(self, window_id: int) -> None:
        # Windows lets only the foreground thread hand over the focus, so join it for a moment.
        ours = kernel32.GetCurrentThreadId()
        theirs = user32.GetWindowThreadProcessId(user32.GetForegroundWindow(), None)
        user32.AttachThreadInput(ours, theirs, True)
        user32.SetForegroundWindow(window_id)
        user32.AttachThreadInput(ours, theirs, False)

    def close(self) -> None:
        """Nothing is held open."""
