"""GNOME's time since the last input."""

from typing import Any

from jeepney import DBusAddress, MessageFlag, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from assistant.native.wayland.portal import FAULTS

PATIENCE_SECONDS = 0.5
NAME = "org.gnome.Mutter.IdleMonitor"
MONITOR = DBusAddress("/org/gnome/Mutter/IdleMonitor/Core", NAME, NAME)


class MutterIdle:
    """Asks GNOME's idle monitor, over a D-Bus connection that is opened anew after a fault."""

    def __init__(self) -> None:
        self._bus: Any = None

    def seconds(self) -> float | None:
        question = new_method_call(MONITOR, "GetIdletime")
        question.header.flags |= MessageFlag.no_auto_start
        try:
            if self._bus is None:
                self._bus = open_dbus_connection()
            reply = self._bus.send_and_get_reply(question, timeout=PATIENCE_SECONDS)
            milliseconds = float(unwrap_msg(reply)[0])
        except FAULTS:
            self.close()
            return None
        return milliseconds / 1000

    def close(self) -> None:
        bus = self._bus
        self._bus = None
        if bus:
            bus.close()
