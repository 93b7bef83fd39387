"""GNOME's time since the last input."""

from jeepney import DBusAddress, new_method_call

from assistant.native.wayland.bus import FAULTS, Bus

NAME = "org.gnome.Mutter.IdleMonitor"
MONITOR = DBusAddress("/org/gnome/Mutter/IdleMonitor/Core", NAME, NAME)


class MutterIdle:
    """Asks GNOME's idle monitor."""

    def __init__(self) -> None:
        self._bus = Bus()

    def seconds(self) -> float | None:
        try:
            [milliseconds] = self._bus.ask(new_method_call(MONITOR, "GetIdletime"))
        except FAULTS:
            self._bus.close()
            return None
        return float(milliseconds) / 1000

    def close(self) -> None:
        self._bus.close()
