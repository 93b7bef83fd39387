"""The windows, the selection and the focus on Microsoft Windows."""

import contextlib
import ctypes
import os
import re
import sys
from collections.abc import Iterator
from ctypes import wintypes
from pathlib import Path

import psutil

from assistant.base.picture import Rect
from assistant.native.focus import ActiveWindow, PlacedWindow
from assistant.native.hotkeys.keycodes import WINDOWS_KEY_IS_DOWN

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
user32.IsHungAppWindow.argtypes = [wintypes.HWND]
user32.SetThreadDpiAwarenessContext.argtypes = [wintypes.HANDLE]
user32.SetThreadDpiAwarenessContext.restype = wintypes.HANDLE

# The constants of the Windows API.
GW_HWNDNEXT = 2
GWL_EXSTYLE = -20
WS_EX_LAYERED = 0x80000
VK_LBUTTON = 1
VK_RBUTTON = 2
SM_SWAPBUTTON = 23
PER_MONITOR_DPI_AWARE = -3
DWMWA_EXTENDED_FRAME_BOUNDS = 9
DWMWA_CLOAKED = 14
FULL_SCREEN_STATES = (2, 3, 4)  # of SHQueryUserNotificationState: busy, a game, a presentation
TICKS_WRAP_AT = 2**32

MAX_WINDOWS = 10_000
MAX_TITLE = 1024
MAX_SELECTION = 250_000
SELECTION_PATIENCE_MS = 500  # by default, a frozen application is waited for 20 s


class LastInputInfo(ctypes.Structure):
    """The LASTINPUTINFO that Windows fills with the tick count of the last input."""

    _fields_ = (("cbSize", wintypes.UINT), ("dwTime", wintypes.DWORD))


def _describe(handle: int, *, fullscreen: bool = False) -> ActiveWindow:
    pid = wintypes.DWORD()
    user32.GetWindowThreadProcessId(handle, ctypes.byref(pid))
    title = ctypes.create_unicode_buffer(MAX_TITLE)
    if pid.value != os.getpid():  # for a window of our own, this call would wait for Qt's thread
        user32.GetWindowTextW(handle, title, MAX_TITLE)
    return ActiveWindow(handle, _program_name(pid.value), pid.value, title.value, fullscreen)


def _program_name(pid: int) -> str | None:
    try:
        return Path(psutil.Process(pid).name()).stem
    except (psutil.Error, OSError):  # psutil passes on the errors that it does not know
        return None


@contextlib.contextmanager
def _in_pixels() -> Iterator[None]:
    """Has Windows give this thread its coordinates in real pixels.

    In a process without Qt it would scale the outlines, and they would not match the picture.
    """
    before = user32.SetThreadDpiAwarenessContext(PER_MONITOR_DPI_AWARE)
    try:
        yield
    finally:
        user32.SetThreadDpiAwarenessContext(before)


def _read_dwm_attribute(handle: int, attribute: int, into: wintypes.DWORD | wintypes.RECT) -> None:
    dwmapi.DwmGetWindowAttribute(handle, attribute, ctypes.byref(into), ctypes.sizeof(into))


def _as_rect(native: wintypes.RECT) -> Rect:
    return Rect(native.left, native.top, native.right, native.bottom)


def _placed(handle: int) -> PlacedWindow | None:
    """Finds where a window lies. Returns None if it does not show."""
    if not user32.IsWindowVisible(handle):
        return None
    cloaked = wintypes.DWORD()
    _read_dwm_attribute(handle, DWMWA_CLOAKED, cloaked)
    content = wintypes.RECT()
    _read_dwm_attribute(handle, DWMWA_EXTENDED_FRAME_BOUNDS, content)
    outline = wintypes.RECT()
    if cloaked.value or not user32.GetWindowRect(handle, ctypes.byref(outline)):
        return None
    may_show_through = user32.GetWindowLongW(handle, GWL_EXSTYLE) & WS_EX_LAYERED
    covered = None if may_show_through else _as_rect(content)
    return PlacedWindow(_describe(handle), _as_rect(outline), covered)


def _handles_from_the_top() -> list[int]:
    handles = [user32.GetTopWindow(None)]
    while len(handles) < MAX_WINDOWS:
        below = user32.GetWindow(handles[-1], GW_HWNDNEXT)
        if not below:
            break
        handles.append(below)
    return handles


def _selected_text() -> str:
    """Asks UI Automation what is selected in the control that has the focus."""
    import comtypes
    import comtypes.client

    comtypes.CoInitialize()
    uia = comtypes.client.GetModule("UIAutomationCore.dll")
    automation = comtypes.client.CreateObject(uia.CUIAutomation8, interface=uia.IUIAutomation2)
    automation.ConnectionTimeout = SELECTION_PATIENCE_MS
    automation.TransactionTimeout = SELECTION_PATIENCE_MS
    pattern = automation.GetFocusedElement().GetCurrentPattern(uia.UIA_TextPatternId)
    ranges = pattern.QueryInterface(uia.IUIAutomationTextPattern).GetSelection()
    parts = [ranges.GetElement(index).GetText(MAX_SELECTION) for index in range(ranges.Length)]
    text = "\n".join(part for part in parts if part)  # an empty range may give None
    return re.sub(r"\r\n?", "\n", text)  # Word ends its lines with a bare carriage return


class WindowsFocus:
    """The `Focus` of Windows, through user32, the window manager and UI Automation."""

    def active_window(self) -> ActiveWindow | None:
        handle = user32.GetForegroundWindow()
        if not handle:
            return None
        state = ctypes.c_int()
        shell32.SHQueryUserNotificationState(ctypes.byref(state))
        return _describe(handle, fullscreen=state.value in FULL_SCREEN_STATES)

    def open_windows(self) -> list[ActiveWindow]:
        return [each.window for each in reversed(self.stack()) if each.content and each.window.title]

    def stack(self) -> list[PlacedWindow]:
        handles = _handles_from_the_top()
        with _in_pixels():
            windows = [_placed(handle) for handle in reversed(handles)]
        return [window for window in windows if window is not None]

    def selection(self, window: ActiveWindow) -> tuple[str, list[ActiveWindow]]:
        import comtypes

        try:
            return _selected_text(), [window]
        except (comtypes.COMError, ValueError, OSError):  # ValueError: it has no text pattern
            return "", []

    def clipboard_sources(self) -> list[ActiveWindow]:
        owner = user32.GetClipboardOwner()
        return [_describe(owner)] if owner else []

    def button_is_down(self) -> bool:
        # The call knows only the physical buttons.
        primary = VK_RBUTTON if user32.GetSystemMetrics(SM_SWAPBUTTON) else VK_LBUTTON
        return bool(user32.GetAsyncKeyState(primary) & WINDOWS_KEY_IS_DOWN)

    def idle_seconds(self) -> float | None:
        info = LastInputInfo(ctypes.sizeof(LastInputInfo))
        if not user32.GetLastInputInfo(ctypes.byref(info)):
            return None
        milliseconds = (kernel32.GetTickCount() - info.dwTime) % TICKS_WRAP_AT
        return float(milliseconds) / 1000

    def activate(self, handle: int) -> None:
        user32.SetForegroundWindow(handle)

    def activate_own(self, window_id: int) -> None:
        # Windows lets only the foreground thread hand over the focus, so join it for a moment.
        ours = kernel32.GetCurrentThreadId()
        front = user32.GetForegroundWindow()
        theirs = user32.GetWindowThreadProcessId(front, None)
        # Joined to a frozen thread, ours would freeze too.
        joined = not user32.IsHungAppWindow(front) and user32.AttachThreadInput(ours, theirs, True)
        user32.SetForegroundWindow(window_id)
        if joined:
            user32.AttachThreadInput(ours, theirs, False)

    def close(self) -> None:
        """Nothing is held open."""
