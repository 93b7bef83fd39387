"""The control sockets of sway and Hyprland. GNOME and KDE have none that tells of other windows."""

import json
import os
import socket
import struct
import sys
from pathlib import Path
from typing import Any

from assistant.base.picture import Rect

PATIENCE_SECONDS = 1
SWAY = "sway"
HYPRLAND = "Hyprland"
# The kinds of message to sway.
RUN = 0
OUTPUTS = 3
TREE = 4
_MAGIC = b"i3-ipc"
_HEADER = struct.Struct("=6sII")  # the magic word, the length of what follows, and the kind


def _sockets() -> dict[str, Path]:
    runtime_folder = os.environ.get("XDG_RUNTIME_DIR", "")
    hyprland_instance = os.environ.get("HYPRLAND_INSTANCE_SIGNATURE", "")
    return {
        SWAY: Path(os.environ.get("SWAYSOCK", "")),
        HYPRLAND: Path(runtime_folder, "hypr", hyprland_instance, ".socket.sock"),
    }


def running() -> str | None:
    """Returns SWAY or HYPRLAND, or None on any other desktop."""
    return next((name for name, path in _sockets().items() if path.is_socket()), None)


def _connected(name: str, request: bytes) -> socket.socket:
    """Connects to a compositor's socket and sends the request. The caller reads the reply."""
    if sys.platform == "win32":
        raise OSError
    link = socket.socket(socket.AF_UNIX)
    link.settimeout(PATIENCE_SECONDS)
    try:
        link.connect(str(_sockets()[name]))
        link.sendall(request)
    except OSError:
        link.close()
        raise
    return link


def ask_sway(kind: int, text: str = "") -> Any:
    """Sends sway a message, and returns its decoded reply, or None if it does not answer."""
    payload = text.encode()
    request = _HEADER.pack(_MAGIC, len(payload), kind) + payload
    try:
        with _connected(SWAY, request) as link, link.makefile("rb") as reply:
            _, length, _ = _HEADER.unpack(reply.read(_HEADER.size))
            return json.loads(reply.read(length).decode(errors="replace"))
    except (OSError, ValueError, struct.error):
        return None


def ask_hyprland(text: str) -> Any:
    """Sends Hyprland a message, and returns its decoded reply.

    That is None if it does not answer, and also for a command, which it answers with a word.
    """
    try:
        with _connected(HYPRLAND, f"j/{text}".encode()) as link, link.makefile("rb") as reply:
            return json.loads(reply.read().decode(errors="replace"))
    except (OSError, ValueError):
        return None


def place_in_sway(node: Any) -> Rect:
    """Reads the place of a window or a screen from sway's description of it."""
    rect = node["rect"]
    return Rect.at(rect["x"], rect["y"], rect["width"], rect["height"])


def _place_of_hyprland_monitor(monitor: Any) -> Rect:
    width = round(monitor["width"] / monitor["scale"])
    height = round(monitor["height"] / monitor["scale"])
    is_on_its_side = monitor["transform"] % 2 == 1
    if is_on_its_side:
        return Rect.at(monitor["x"], monitor["y"], height, width)
    return Rect.at(monitor["x"], monitor["y"], width, height)


def desktop_area() -> Rect | None:
    """Returns the smallest rectangle around all screens, or None if no compositor tells of any."""
    screens = [place_in_sway(output) for output in ask_sway(OUTPUTS) or () if output["active"]]
    screens += [_place_of_hyprland_monitor(monitor) for monitor in ask_hyprland("monitors") or ()]
    if not screens:
        return None
    return Rect(
        left=min(screen.left for screen in screens),
        top=min(screen.top for screen in screens),
        right=max(screen.right for screen in screens),
        bottom=max(screen.bottom for screen in screens),
    )


def let_float(title: str) -> None:
    """Asks sway to let a dialog of ours float, since a tile would squeeze it."""
    ask_sway(RUN, f'for_window [pid={os.getpid()} title="^{title}$"] floating enable')


def keep_unfocused(title: str) -> None:
    """Asks the compositor not to focus a popup of ours, and sway also to put it in a corner.

    A Wayland window can neither refuse the focus nor place itself.
    """
    compositor = running()
    if compositor == SWAY:
        ours = f'[pid={os.getpid()} title="^{title}$"]'
        ask_sway(RUN, f"no_focus {ours}")
        ask_sway(RUN, f"for_window {ours} move position 65 ppt 2 ppt")
    elif compositor == HYPRLAND:
        ask_hyprland(f"keyword windowrulev2 noinitialfocus,title:^({title})$")
