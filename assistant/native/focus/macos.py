"""The windows of macOS. It activates applications, not windows, so a handle here is a process id."""

import os
from dataclasses import replace
from typing import Any

import AppKit
import ApplicationServices
import objc  # type: ignore[import-not-found, unused-ignore]
import Quartz

from assistant.base.picture import Rect
from assistant.native.focus import ActiveWindow, PlacedWindow

PATIENCE_SECONDS = 0.15
ORDINARY_LAYER = 0  # menus, panels and the Dock lie on others
OPAQUE = 1
PRIMARY_BUTTON = 1


def _attribute(element: Any, name: str) -> Any:
    """Reads an element's attribute. Returns None if it has none, or without the Accessibility permission."""
    if element is None:
        return None
    failure, value = ApplicationServices.AXUIElementCopyAttributeValue(element, name, None)
    return None if failure else value


def _application(pid: int) -> ActiveWindow:
    """Describes an application. Its name may be translated; that of its program, the alias, is not."""
    app = AppKit.NSRunningApplication.runningApplicationWithProcessIdentifier_(pid)
    if app is None:
        return ActiveWindow(pid, None, pid)
    program = app.executableURL()
    alias = "" if program is None else str(program.lastPathComponent())
    name = str(app.localizedName() or alias)
    return ActiveWindow(pid, name or None, pid, alias=alias)


def _owner_pid(record: Any) -> int:
    return int(record["kCGWindowOwnerPID"])


def _placed(record: Any, application: ActiveWindow) -> PlacedWindow:
    """Reads one record of Quartz's list of windows."""
    bounds = record["kCGWindowBounds"]
    place = Rect.at(int(bounds["X"]), int(bounds["Y"]), int(bounds["Width"]), int(bounds["Height"]))
    screen = Quartz.CGDisplayBounds(Quartz.CGMainDisplayID()).size
    window = replace(
        application,
        app=str(record.get("kCGWindowOwnerName") or "") or application.app,
        title=str(record.get("kCGWindowName") or ""),
        fullscreen=place == Rect.at(0, 0, int(screen.width), int(screen.height)),
    )
    is_ordinary = record["kCGWindowLayer"] == ORDINARY_LAYER and record["kCGWindowAlpha"] == OPAQUE
    return PlacedWindow(window, place, place if is_ordinary else None)


class MacFocus:
    """The `Focus` of macOS, through Quartz and the accessibility interface.

    The core's thread has no run loop to free what Cocoa hands out, so each reading has its own pool.
    """

    def __init__(self) -> None:
        self._system = ApplicationServices.AXUIElementCreateSystemWide()
        # Set on this element, it holds for every other.
        ApplicationServices.AXUIElementSetMessagingTimeout(self._system, PATIENCE_SECONDS)

    def active_window(self) -> ActiveWindow | None:
        with objc.autorelease_pool():
            app = AppKit.NSWorkspace.sharedWorkspace().frontmostApplication()
            return None if app is None else self._front_window_of(int(app.processIdentifier()))

    def _front_window_of(self, pid: int) -> ActiveWindow:
        windows = [placed.window for placed in self.stack() if placed.window.pid == pid and placed.content]
        window = windows[-1] if windows else _application(pid)
        if pid == os.getpid():  # Qt must not be asked from this thread
            return window
        # Whenever the selection can be read, so can this title, which may mark the window as private.
        focused = _attribute(ApplicationServices.AXUIElementCreateApplication(pid), "AXFocusedWindow")
        return replace(
            window,
            title=str(_attribute(focused, "AXTitle") or window.title),
            fullscreen=window.fullscreen or bool(_attribute(focused, "AXFullScreen")),
        )

    def open_windows(self) -> list[ActiveWindow]:
        """One for each application, since a handle names no more than that."""
        return list({each.window.handle: each.window for each in self.stack() if each.content}.values())

    def stack(self) -> list[PlacedWindow]:
        """Lists the windows. Their titles are empty without the Screen Recording permission."""
        options = Quartz.kCGWindowListOptionOnScreenOnly | Quartz.kCGWindowListExcludeDesktopElements
        with objc.autorelease_pool():
            records = list(Quartz.CGWindowListCopyWindowInfo(options, Quartz.kCGNullWindowID) or [])
            pids = {_owner_pid(record) for record in records}
            applications = {pid: _application(pid) for pid in pids}
            return [_placed(record, applications[_owner_pid(record)]) for record in reversed(records)]

    def selection(self, window: ActiveWindow) -> tuple[str, list[ActiveWindow]]:
        with objc.autorelease_pool():
            focused = _attribute(self._system, "AXFocusedUIElement")
            if focused is None:
                return "", []
            failure, pid = ApplicationServices.AXUIElementGetPid(focused, None)
            if failure or pid == os.getpid():
                return "", []
            text = _attribute(focused, "AXSelectedText")
            if not text:
                return "", []
            if pid == window.pid:
                return str(text), [window]
            # A panel, such as a password manager's, has the keys while another application stays in front.
            return str(text), [window, self._front_window_of(pid)]

    def clipboard_sources(self) -> list[ActiveWindow]:
        return []  # the pasteboard does not tell

    def button_is_down(self) -> bool:
        return bool(AppKit.NSEvent.pressedMouseButtons() & PRIMARY_BUTTON)

    def idle_seconds(self) -> float | None:
        hardware = Quartz.kCGEventSourceStateHIDSystemState
        return float(Quartz.CGEventSourceSecondsSinceLastEventType(hardware, Quartz.kCGAnyInputEventType))

    def activate(self, handle: int) -> None:
        if app := AppKit.NSRunningApplication.runningApplicationWithProcessIdentifier_(handle):
            app.activateWithOptions_(AppKit.NSApplicationActivateIgnoringOtherApps)

    def activate_own(self, window_id: int) -> None:
        self.activate(os.getpid())

    def close(self) -> None:
        """Nothing is held open."""
