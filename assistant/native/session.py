"""Finds out which window system and which desktop this process runs on."""

import os
import sys
from enum import StrEnum


class Session(StrEnum):
    """The window system in use. NONE is a machine without a desktop, as over SSH."""

    X11 = "X11"
    WAYLAND = "Wayland"
    WINDOWS = "Windows"
    MACOS = "macOS"
    NONE = "none"


def current_session() -> Session:
    if sys.platform == "win32":
        return Session.WINDOWS
    if sys.platform == "darwin":
        return Session.MACOS
    # Wayland first: XWayland sets DISPLAY too, but sees only some of the windows and keys.
    if os.environ.get("WAYLAND_DISPLAY"):
        return Session.WAYLAND
    return Session.X11 if os.environ.get("DISPLAY") else Session.NONE


def desktop_is(name: str) -> bool:
    """Tells whether the Linux desktop goes by this name, such as "gnome" or "kde"."""
    return name.lower() in os.environ.get("XDG_CURRENT_DESKTOP", "").lower()
