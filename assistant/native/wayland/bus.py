"""Quick questions to the desktop's own services."""

from typing import Any

from jeepney import DBusErrorResponse, MessageFlag
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

PATIENCE_SECONDS = 0.5
# What jeepney raises when the bus or a service is missing, refuses or does not answer.
FAULTS = (OSError, KeyError, ValueError, RuntimeError, DBusErrorResponse)


class Bus:
    """A connection that opens at the first question. Close it after a fault, and it opens anew."""

    def __init__(self) -> None:
        self._connection: Any = None

    @property
    def connection(self) -> Any:
        if self._connection is None:
            self._connection = open_dbus_connection()
        return self._connection

    def ask(self, question: Any) -> Any:
        """Returns the values of the reply. No service is started for it."""
        question.header.flags |= MessageFlag.no_auto_start
        return unwrap_msg(self.connection.send_and_get_reply(question, timeout=PATIENCE_SECONDS))

    def close(self) -> None:
        connection = self._connection
        self._connection = None
        if connection:
            connection.close()
