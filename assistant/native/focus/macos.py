"""macOS activates applications, not windows, so a handle here is a process id."""

import os

import AppKit
import Quartz

from assistant.native.focus import ActiveWindow


class MacFocus:
    def active_window(self) -> ActiveWindow | None:
        app = AppKit.NSWorkspace.sharedWorkspace().frontmostApplication()
        if app is None:
            return None
        pid = int(app.processIdentifier())
        return ActiveWindow(pid, str(app.localizedName()), pid)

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
