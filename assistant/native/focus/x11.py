from Xlib import X, Xatom, error
from Xlib.protocol.event import ClientMessage

from assistant.native import x11
from assistant.native.focus import ActiveWindow

# Window managers honour a pager's request, where they would call an application's focus stealing.
FROM_PAGER = 2


class X11Focus:
    def __init__(self) -> None:
        self._display = x11.connect()
        self._root = self._display.screen().root
        self._active = self._display.intern_atom("_NET_ACTIVE_WINDOW")
        self._pid = self._display.intern_atom("_NET_WM_PID")

    def active_window(self) -> ActiveWindow | None:
        try:
            active = self._root.get_property(self._active, Xatom.WINDOW, 0, 1)
            if not active or not active.value or not active.value[0]:
                return None
            window = self._display.create_resource_object("window", active.value[0])
            names = window.get_wm_class()
            pid = window.get_property(self._pid, Xatom.CARDINAL, 0, 1)
        except error.XError:  # the property can name a window that has closed
            return None
        return ActiveWindow(window.id, names[1] if names else None, pid.value[0] if pid else None)

    def idle_seconds(self) -> float | None:
        if not self._display.has_extension("MIT-SCREEN-SAVER"):
            return None
        return float(self._root.screensaver_query_info().idle) / 1000

    def activate(self, handle: int) -> None:
        message = ClientMessage(
            window=handle, client_type=self._active, data=(32, [FROM_PAGER, X.CurrentTime, 0, 0, 0])
        )
        self._root.send_event(message, event_mask=X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        self._display.flush()

    def activate_own(self, window_id: int) -> None:
        self.activate(window_id)

    def close(self) -> None:
        self._display.close()
