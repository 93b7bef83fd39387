"""macOS's Accessibility permission. Without it, keys are neither heard nor pressed, and no call fails."""

import sys

from assistant.base.errors import Unavailable


def require_accessibility() -> None:
    """Raises Unavailable if macOS withholds the permission.

    Asking is also what puts the app on the list in System Settings.
    """
    if sys.platform == "darwin":
        import ApplicationServices

        ask = {ApplicationServices.kAXTrustedCheckOptionPrompt: True}
        if not ApplicationServices.AXIsProcessTrustedWithOptions(ask):
            raise Unavailable("Allow Assistant in System Settings, Privacy & Security, Accessibility.")
