"""Whether the application in front is handling its events."""

import contextlib
import sys
import time
from typing import Any

from assistant.native.session import Session, current_session


def focused_app_answers(seconds: float) -> bool:
    """Blocks for the application's answer, at most `seconds`. It is true where there is no way to ask."""
    if sys.platform == "win32":
        import ctypes

        user32 = ctypes.WinDLL("user32")
        return not user32.IsHungAppWindow(user32.GetForegroundWindow())
    if sys.platform == "darwin" or current_session() is Session.WAYLAND:
        return True
    return _answers_on_x11(seconds)


def _answers_on_x11(seconds: float) -> bool:
    from Xlib import error

    from assistant.native import x11

    with contextlib.closing(x11.connect()) as display, contextlib.suppress(error.XError):
        window = _active_window(display)
        ping = display.intern_atom("_NET_WM_PING")
        if window is not None and ping in window.get_wm_protocols():
            return _answers_ping(display, window, ping, seconds)
    return True


def _active_window(display: Any) -> Any:
    from Xlib import Xatom

    root = display.screen().root
    active = root.get_property(display.intern_atom("_NET_ACTIVE_WINDOW"), Xatom.WINDOW, 0, 1)
    if not active or not active.value or not active.value[0]:
        return None
    return display.create_resource_object("window", active.value[0])


def _answers_ping(display: Any, window: Any, ping: int, seconds: float) -> bool:
    from Xlib import X
    from Xlib.protocol.event import ClientMessage

    from assistant.native import x11

    def is_the_answer(event: Any) -> bool:
        return bool(event.type == X.ClientMessage and event.data[1][0] == ping)

    # The answer goes to the root window: GTK's with the first mask, and Qt's with the second.
    display.screen().root.change_attributes(event_mask=X.SubstructureNotifyMask | X.StructureNotifyMask)
    question = [ping, X.CurrentTime, window.id, 0, 0]
    protocols = display.intern_atom("WM_PROTOCOLS")
    window.send_event(ClientMessage(window=window, client_type=protocols, data=(32, question)))
    return x11.wait_for_event(display, is_the_answer, time.monotonic() + seconds) is not None
