"""Finds out whether this is a bad moment to interrupt the user. It runs in a worker."""

import sys

from assistant.native.wayland.abilities import confines_applications

if sys.platform == "win32":
    from assistant.native.attention import windows as desktop
elif sys.platform == "darwin":
    from assistant.native.attention import macos as desktop
else:
    from assistant.native.attention import linux as desktop


def claim() -> str:
    """Says what has a claim on the user's attention, such as a call. It is empty if nothing has."""
    if desktop.is_locked():
        return "the screen is locked"
    if desktop.does_not_disturb():
        return "the desktop's do-not-disturb is on"
    if sys.platform == "linux" and confines_applications() and desktop.is_kept_awake():
        return "an application keeps the screen awake, as for a film or a presentation"
    if desktop.microphone_is_in_use():
        return "an application is using the microphone, as in a call"
    return ""
