"""Requests to xdg-desktop-portal. Each blocks until the desktop, and perhaps the user, has answered."""

import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from jeepney import DBusAddress, MatchRule, Properties, new_method_call
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from assistant.base.errors import Refused, Unavailable
from assistant.native.wayland.bus import FAULTS
from assistant.native.wayland.launcher import APP_ID

PATIENCE_SECONDS = 5
NAME = "org.freedesktop.portal.Desktop"
PATH = "/org/freedesktop/portal/desktop"
REGISTRY = DBusAddress(PATH, NAME, "org.freedesktop.host.portal.Registry")
PLASMA_KEYS = DBusAddress(
    f"/component/{APP_ID.replace('.', '_')}", "org.kde.kglobalaccel", "org.kde.kglobalaccel.Component"
)
# The statuses of an answer.
SUCCEEDED = 0
CANCELLED = 1


class Portal:
    """A connection of its own to one of the desktop's portals, such as Screenshot."""

    def __init__(self, interface: str) -> None:
        self._name = interface
        self.address = DBusAddress(PATH, NAME, f"org.freedesktop.portal.{interface}")
        with self._explained():
            self.bus = open_dbus_connection()
        with suppress(Unavailable):  # it must come first; portals before 1.20 neither have it nor need it
            self._send(new_method_call(REGISTRY, "Register", "sa{sv}", (APP_ID, {})))
        try:
            self._send(Properties(self.address).get("version"))
        except Unavailable:
            self.close()
            raise

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Turns a fault of the bus into a sentence for the user."""
        try:
            yield
        except FAULTS as cause:
            raise Unavailable(
                f"This desktop's {self._name} portal is missing, or does not answer."
            ) from cause

    def _send(self, message: Any) -> Any:
        with self._explained():
            return unwrap_msg(self.bus.send_and_get_reply(message, timeout=PATIENCE_SECONDS))

    def watch(self, rule: Any) -> None:
        """Subscribes to the signals that match a rule."""
        self._send(message_bus.AddMatch(rule))

    def call(self, method: str, signature: str, *arguments: object) -> None:
        """Calls a method of the portal that answers at once."""
        self._send(new_method_call(self.address, method, signature, arguments))

    def request(
        self,
        method: str,
        signature: str,
        *arguments: object,
        seconds: float | None,
        proof: object = None,
        **options: object,
    ) -> dict[str, Any]:
        """Calls a method whose answer comes later as a signal, and returns the results by name.

        Each option is a pair of its D-Bus type and its value; together they are the last argument. A result
        named `proof` counts as success, whatever the status says.
        """
        token = f"assistant{secrets.token_hex(4)}"
        options["handle_token"] = ("s", token)
        sender = self.bus.unique_name.removeprefix(":").replace(".", "_")
        rule = MatchRule(type="signal", member="Response", path=f"{PATH}/request/{sender}/{token}")
        self.watch(rule)
        with self.bus.filter(rule) as answers, self._explained():
            self.call(method, f"{signature}a{{sv}}", *arguments, options)
            status, results = self.bus.recv_until_filtered(answers, timeout=seconds).body
        if status == CANCELLED:
            raise Refused("It was cancelled.")
        if status != SUCCEEDED and proof not in results:
            raise Refused("The desktop did not allow it.")
        return {name: value for name, (_, value) in results.items()}

    def plasma_listens(self) -> bool:
        """Tells whether Plasma already listens for this application's hotkeys."""
        with suppress(Unavailable):
            return self._send(new_method_call(PLASMA_KEYS, "isActive"))[0] is True
        return False

    def hang_up(self) -> None:
        """Ends the session, and with it any wait for an answer. It may be called from any thread."""
        with suppress(OSError):
            self.bus.sock.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self.bus.close()
