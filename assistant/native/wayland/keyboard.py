"""A keyboard from the RemoteDesktop portal: on GNOME and KDE, the only way to type into another application.

No picture of the screen and no pointer is asked for. Every call but `close` blocks.
"""

from assistant.base.errors import Refused
from assistant.native.wayland.portal import PATIENCE_SECONDS, Portal

KEYBOARD = 1  # among the portal's types of device
UNTIL_REVOKED = 2  # among its modes of remembering a permission
# The keys' codes and states in evdev.
SHIFT = 42
INSERT = 110
DOWN = 1
UP = 0
DIALOG_SECONDS = 120


class PortalKeyboard:
    """A session of the portal in which the assistant may press keys."""

    def __init__(self) -> None:
        self._portal = Portal("RemoteDesktop")
        self._session = ""

    def start(self, token: str | None) -> str | None:
        """Opens the session, for which the desktop asks the user unless `token` is still good.

        Returns the token for next time, if the desktop remembers the permission.
        """
        created = self._portal.request(
            "CreateSession", "", seconds=PATIENCE_SECONDS, session_handle_token=("s", "keyboard")
        )
        self._session = created["session_handle"]
        options: dict[str, object] = {"types": ("u", KEYBOARD), "persist_mode": ("u", UNTIL_REVOKED)}
        if token:
            options["restore_token"] = ("s", token)
        self._portal.request("SelectDevices", "o", self._session, seconds=PATIENCE_SECONDS, **options)
        granted = self._portal.request("Start", "os", self._session, "", seconds=DIALOG_SECONDS)
        if not granted.get("devices", 0) & KEYBOARD:
            raise Refused("The desktop did not allow it.")
        return granted.get("restore_token") or None

    def press_insert(self, *, with_shift: bool) -> None:
        """Presses Insert. With Shift, that pastes in terminals too, and in every layout."""
        keys = (SHIFT, INSERT) if with_shift else (INSERT,)
        for key in keys:
            self._move(key, DOWN)
        for key in reversed(keys):
            self._move(key, UP)

    def _move(self, key: int, state: int) -> None:
        self._portal.call("NotifyKeyboardKeycode", "oa{sv}iu", self._session, {}, key, state)

    def close(self) -> None:
        self._portal.hang_up()
        self._portal.close()
