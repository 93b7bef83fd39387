"""What this desktop offers for drawing, found out without loading Qt."""

import contextlib
import ctypes
import importlib.util
from pathlib import Path

from assistant.base.errors import Unavailable
from assistant.native.session import Session, current_session

BUS_SECONDS = 2


def require_windows() -> None:
    """Raises Unavailable where no window can be shown, since Qt would abort the process there."""
    session = current_session()
    if session is Session.NONE:
        raise Unavailable(
            "There is no desktop here: neither DISPLAY nor WAYLAND_DISPLAY is set. "
            "Commands such as `assistant ask` work without one."
        )
    if session is not Session.X11:
        return
    from assistant.native import x11

    x11.connect().close()
    _require_xcb_libraries()


def _require_xcb_libraries() -> None:
    """Loads Qt's plug-in for X11, which fails with the name of a library that is missing."""
    spec = importlib.util.find_spec("PySide6")
    assert spec and spec.origin
    try:
        ctypes.CDLL(str(Path(spec.origin).parent / "Qt/plugins/platforms/libqxcb.so"))
    except OSError as cause:
        raise Unavailable(
            f"A system library that Qt needs is missing ({cause}). "
            "Install it with your package manager; in a clone, scripts/run does that."
        ) from cause


def windows_can_be_translucent() -> bool:
    if current_session() is not Session.X11:
        return True
    from assistant.native import x11

    return x11.service_runs("_NET_WM_CM_S")


def has_tray() -> bool:
    session = current_session()
    if session is Session.X11:
        from assistant.native import x11

        return x11.service_runs("_NET_SYSTEM_TRAY_S") or _has_tray_on_bus()
    if session is Session.WAYLAND:
        return _has_tray_on_bus()
    return session is not Session.NONE


def _has_tray_on_bus() -> bool:
    from jeepney.bus_messages import message_bus
    from jeepney.io.blocking import open_dbus_connection

    with contextlib.suppress(OSError, KeyError), open_dbus_connection() as bus:
        question = message_bus.NameHasOwner("org.kde.StatusNotifierWatcher")
        reply = bus.send_and_get_reply(question, timeout=BUS_SECONDS)
        return bool(reply.body[0])
    return False
