import contextlib
import ctypes
import os
import sys
from ctypes import wintypes
from pathlib import Path

import psutil

from assistant.base.picture import Rect
from assistant.native.focus import ActiveWindow, PlacedWindow

assert sys.platform == "win32"

user32 = ctypes.WinDLL("user32")
kernel32 = ctypes.WinDLL("kernel32")
dwmapi = ctypes.WinDLL("dwmapi")
shell32 = ctypes.WinDLL("shell32")
for function in (user32.GetForegroundWindow, user32.GetClipboardOwner, user32.GetTopWindow, user32.GetWindow):
    function.restype = wintypes.HWND
user32.GetWindow.argtypes = [wintypes.HWND, wintypes.UINT]
user32.GetWindowTextW.argtypes = [wintypes.HWND, wintypes.LPWSTR, ctypes.c_int]
user32.GetWindowRect.argtypes = [wintypes.HWND, wintypes.LPRECT]
user32.GetWindowLongW.argtypes = [wintypes.HWND, ctypes.c_int]
user32.IsWindowVisible.argtypes = [wintypes.HWND]
dwmapi.DwmGetWindowAttribute.argtypes = [wintypes.HWND, wintypes.DWORD, wintypes.LPVOID, wintypes.DWORD]
user32.GetWindowThreadProcessId.argtypes = [wintypes.HWND, wintypes.LPDWORD]
user32.SetForegroundWindow.argtypes = [wintypes.HWND]

GW_HWNDNEXT, GWL_EXSTYLE, WS_EX_LAYERED, VK_LBUTTON = 2, -20, 0x80000, 1
DWMWA_EXTENDED_FRAME_BOUNDS, DWMWA_CLOAKED = 9, 14
FULL_SCREEN_STATES = (2, 3, 4)  # of SHQueryUserNotificationState: busy, a game, a presentation
MAX_WINDOWS, MAX_TITLE, MAX_SELECTION = 10_000, 1024, 250_000


class LastInputInfo(ctypes.Structure):
    _fields_ = (("cbSize", wintypes.UINT), ("dwTime", wintypes.DWORD))


def _describe(handle: int, *, fullscreen: bool = False) -> ActiveWindow:
    pid, title, app = wintypes.DWORD(), ctypes.create_unicode_buffer(MAX_TITLE), None
    user32.GetWindowThreadProcessId(handle, ctypes.byref(pid))
    if pid.value != os.getpid():  # for a window of our own, this call would wait for Qt's thread
        user32.GetWindowTextW(handle, title, MAX_TITLE)
    with contextlib.suppress(psutil.Error):
        app = Path(psutil.Process(pid.value).name()).stem
    return ActiveWindow(handle, app, pid.value, title.value, fullscreen)


def _placed(handle: int) -> PlacedWindow | None:
    cloaked, outline, content = wintypes.DWORD(), wintypes.RECT(), wintypes.RECT()
    if not user32.IsWindowVisible(handle):
        return None
    for attribute, value in ((DWMWA_CLOAKED, cloaked), (DWMWA_EXTENDED_FRAME_BOUNDS, content)):
        dwmapi.DwmGetWindowAttribute(handle, attribute, ctypes.byref(value), ctypes.sizeof(value))
    if cloaked.value or not user32.GetWindowRect(handle, ctypes.byref(outline)):
        return None
    outer, inner = (Rect(each.left, each.top, each.right, each.bottom) for each in (outline, content))
    may_show_through = user32.GetWindowLongW(handle, GWL_EXSTYLE) & WS_EX_LAYERED
    return PlacedWindow(_describe(handle), outer, None if may_show_through else inner)


class WindowsFocus:
    def active_window(self) -> ActiveWindow | None:
        if not (handle := user32.GetForegroundWindow()):
            return None
        state = ctypes.c_int()
        shell32.SHQueryUserNotificationState(ctypes.byref(state))
        return _describe(handle, fullscreen=state.value in FULL_SCREEN_STATES)

    def stack(self) -> list[PlacedWindow]:
        handles = [user32.GetTopWindow(None)]
        while len(handles) < MAX_WINDOWS and (below := user32.GetWindow(handles[-1], GW_HWNDNEXT)):
            handles.append(below)
        return list(filter(None, map(_placed, reversed(handles))))

    def selection(self, window: ActiveWindow) -> tuple[str, list[ActiveWindow]]:
        import comtypes
        import comtypes.client

        with contextlib.suppress(
            comtypes.COMError, ValueError, OSError
        ):  # ValueError: it has no text pattern
            comtypes.CoInitialize()
            uia = comtypes.client.GetModule("UIAutomationCore.dll")
            automation = comtypes.client.CreateObject(uia.CUIAutomation, interface=uia.IUIAutomation)
            pattern = automation.GetFocusedElement().GetCurrentPattern(uia.UIA_TextPatternId)
            ranges = pattern.QueryInterface(uia.IUIAutomationTextPattern).GetSelection()
            parts = [ranges.GetElement(index).GetText(MAX_SELECTION) for index in range(ranges.Length)]
            return "\n".join(parts), [window]
        return "", []

    def clipboard_sources(self) -> list[ActiveWindow]:
        return [_describe(owner)] if (owner := user32.GetClipboardOwner()) else []

    def button_is_down(self) -> bool:
        return bool(user32.GetAsyncKeyState(VK_LBUTTON) & 0x8000)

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
