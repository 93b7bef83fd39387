"""Controlling the media player. It runs in a worker: on macOS, pynput must not share a process with Qt."""

import sys
from typing import Any

from assistant.base.errors import Unavailable
from assistant.native.accessibility import require_accessibility

_MPRIS = "org.mpris.MediaPlayer2"
_PLAYER_PATH = "/org/mpris/MediaPlayer2"
ANSWER_SECONDS = 2
STATUS_SECONDS = 1
_READINESS = {"Playing": 2, "Paused": 1}
_STOPPED = 0
_SILENT = -1


def control(action: str) -> None:
    """Tells the media player to play, pause, or go to the next or previous track, as `action` names it."""
    if sys.platform == "linux":
        _tell_player(action)
    else:
        _press_media_key(action)


def _press_media_key(action: str) -> None:
    from pynput.keyboard import Controller, Key

    require_accessibility()
    track_keys = {"next": Key.media_next, "previous": Key.media_previous}
    Controller().tap(track_keys.get(action, Key.media_play_pause))


def _tell_player(action: str) -> None:
    """Sends the action over MPRIS to the player that plays, or else to one that is paused."""
    from jeepney import DBusErrorResponse, new_method_call
    from jeepney.io.blocking import open_dbus_connection
    from jeepney.wrappers import unwrap_msg

    try:
        with open_dbus_connection() as bus:
            players = _players_on(bus)
            if not players:
                raise Unavailable("No media player is running.")
            readiest = max(players, key=lambda player: _readiness(bus, player))
            order = new_method_call(readiest, action.title())
            unwrap_msg(bus.send_and_get_reply(order, timeout=ANSWER_SECONDS))
    except (OSError, KeyError, DBusErrorResponse) as cause:
        raise Unavailable("No media player answered.") from cause


def _players_on(bus: Any) -> list[Any]:
    from jeepney import DBusAddress
    from jeepney.bus_messages import message_bus

    names = bus.send_and_get_reply(message_bus.ListNames(), timeout=ANSWER_SECONDS).body[0]
    return [DBusAddress(_PLAYER_PATH, name, f"{_MPRIS}.Player") for name in names if name.startswith(_MPRIS)]


def _readiness(bus: Any, player: Any) -> int:
    """Ranks a player by how likely it is the one that the user means."""
    from jeepney import DBusErrorResponse, Properties
    from jeepney.wrappers import unwrap_msg

    question = Properties(player).get("PlaybackStatus")
    try:
        reply = unwrap_msg(bus.send_and_get_reply(question, timeout=STATUS_SECONDS))
    except (TimeoutError, DBusErrorResponse):
        return _SILENT
    status = reply[0][1]  # a property's value comes after its type
    return _READINESS.get(status, _STOPPED)
