"""macOS activates applications, not windows, so a handle here is a process id."""

import os

import AppKit
import ApplicationServices
import Quartz

from assistant.base.picture import Rect
from assistant.native.focus import ActiveWindow, PlacedWindow

SELECTION_PATIENCE_SECONDS = 0.15


class MacFocus:
    def active_window(self) -> ActiveWindow | None:
        app = AppKit.NSWorkspace.sharedWorkspace().frontmostApplication()
        if app is None:
            return None
        pid = int(app.processIdentifier())
        own = [each.window for each in self.stack() if each.window.pid == pid and each.content]
        return own[-1] if own else ActiveWindow(pid, str(app.localizedName()), pid)

    def stack(self) -> list[PlacedWindow]:
        """Titles are empty without the Screen Recording permission."""
        options = Quartz.kCGWindowListOptionOnScreenOnly | Quartz.kCGWindowListExcludeDesktopElements
        screen, placed = Quartz.CGDisplayBounds(Quartz.CGMainDisplayID()).size, []
        for each in reversed(Quartz.CGWindowListCopyWindowInfo(options, Quartz.kCGNullWindowID) or []):
            pid, bounds = int(each["kCGWindowOwnerPID"]), each["kCGWindowBounds"]
            place = Rect.at(*(int(bounds[name]) for name in ("X", "Y", "Width", "Height")))
            fills = (bounds["Width"], bounds["Height"]) == (screen.width, screen.height)
            app, title = str(each.get("kCGWindowOwnerName", "")), str(each.get("kCGWindowName", ""))
            ordinary = each["kCGWindowLayer"] == 0 and each["kCGWindowAlpha"] == 1
            placed.append(
                PlacedWindow(
                    ActiveWindow(pid, app or None, pid, title, fills), place, place if ordinary else None
                )
            )
        return placed

    def selection(self, window: ActiveWindow) -> tuple[str, list[ActiveWindow]]:
        value = ApplicationServices.AXUIElementCreateSystemWide()
        ApplicationServices.AXUIElementSetMessagingTimeout(value, SELECTION_PATIENCE_SECONDS)
        for attribute in ("AXFocusedUIElement", "AXSelectedText"):
            failure, value = ApplicationServices.AXUIElementCopyAttributeValue(value, attribute, None)
            if failure or value is None:
                return "", []
        return str(value), [window]

    def clipboard_sources(self) -> list[ActiveWindow]:
        return []  # the pasteboard does not tell

    def button_is_down(self) -> bool:
        return bool(AppKit.NSEvent.pressedMouseButtons() & 1)

    def idle_seconds(self) -> float | None:
        state, any_input = Quartz.kCGEventSourceStateHIDSystemState, Quartz.kCGAnyInputEventType
        return float(Quartz.CGEventSourceSecondsSinceLastEventType(state, any_input))

    def activate(self, handle: int) -> None:
        if app := AppKit.NSRunningApplication.runningApplicationWithProcessIdentifier_(handle):
            app.activateWithOptions_(AppKit.NSApplicationActivateIgnoringOtherApps)

    def activate_own(self, window_id: int) -> None:
        self.activate(os.getpid())

    def close(self) -> None:
        """Nothing is held open."""
