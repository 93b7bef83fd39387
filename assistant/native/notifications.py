"""A notification of the Linux desktop, with buttons."""

import asyncio
import html
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import Any

from jeepney import DBusAddress, HeaderFields, MatchRule, new_method_call
from jeepney.bus_messages import message_bus
from jeepney.io.asyncio import open_dbus_router
from jeepney.io.common import RouterClosed
from jeepney.wrappers import unwrap_msg

from assistant.base.errors import Unavailable
from assistant.base.paths import RESOURCES
from assistant.native.wayland.bus import FAULTS
from assistant.native.wayland.launcher import APP_ID
from assistant.native.wayland.portal import PATIENCE_SECONDS

NAME = "org.freedesktop.Notifications"
SERVER = DBusAddress("/org/freedesktop/Notifications", NAME, NAME)
# The numbers of the Desktop Notifications specification.
NORMAL_URGENCY = 1
CRITICAL_URGENCY = 2
DISMISSED_BY_USER = 2
REPLACES_NONE = 0
NEVER_EXPIRES = 0

QUEUED_SIGNALS = 64


class Closed(Enum):
    """How a notification went away, if none of its buttons was pressed."""

    BY_USER = auto()
    BY_ITSELF = auto()


async def _call(router: Any, message: Any) -> Any:
    async with asyncio.timeout(PATIENCE_SECONDS):
        return unwrap_msg(await router.send_and_get_reply(message))


async def notify(title: str, text: str, buttons: Sequence[str], *, stays: bool) -> int | Closed:
    """Shows a notification, and waits for the number of the button that is pressed, or for it to close.

    Cancelling takes the notification back.
    """
    try:
        async with open_dbus_router() as router:
            [abilities] = await _call(router, new_method_call(SERVER, "GetCapabilities"))
            if "actions" not in abilities:
                raise Unavailable("This desktop's notifications have no buttons.")
            body = html.escape(text, quote=False) if "body-markup" in abilities else text
            return await _show(router, title, body, buttons, stays)
    except (*FAULTS, EOFError, RouterClosed) as cause:
        raise Unavailable("This desktop shows no notifications.") from cause


async def _show(router: Any, title: str, body: str, buttons: Sequence[str], stays: bool) -> int | Closed:
    await _call(router, message_bus.AddMatch(MatchRule(type="signal", sender=NAME, interface=NAME)))
    with router.filter(MatchRule(type="signal", interface=NAME), bufsize=QUEUED_SIGNALS) as signals:
        [notification_id] = await _call(router, _notify_call(title, body, buttons, stays))
        try:
            return await _outcome(signals, notification_id, len(buttons))
        finally:
            with suppress(*FAULTS, RouterClosed):
                await _call(router, new_method_call(SERVER, "CloseNotification", "u", (notification_id,)))


def _notify_call(title: str, body: str, buttons: Sequence[str], stays: bool) -> Any:
    actions = []  # each button's key, which is its number, and then its label
    for number, label in enumerate(buttons):
        actions += [str(number), label]
    urgency = CRITICAL_URGENCY if stays else NORMAL_URGENCY
    hints = {"desktop-entry": ("s", APP_ID), "urgency": ("y", urgency)}
    icon = str(RESOURCES / "icons" / "app.svg")
    arguments = ("Assistant", REPLACES_NONE, icon, title, body, actions, hints, NEVER_EXPIRES)
    return new_method_call(SERVER, "Notify", "susssasa{sv}i", arguments)


async def _outcome(signals: Any, notification_id: int, button_count: int) -> int | Closed:
    """Waits for the signal that one of this notification's buttons was pressed, or that it has closed."""
    button_keys = [str(number) for number in range(button_count)]
    while True:
        signal = await signals.get()
        if not signal.body or signal.body[0] != notification_id:
            continue
        kind = signal.header.fields[HeaderFields.member]
        if kind == "ActionInvoked" and signal.body[1] in button_keys:
            return int(signal.body[1])
        if kind == "NotificationClosed":
            return Closed.BY_USER if signal.body[1] == DISMISSED_BY_USER else Closed.BY_ITSELF
