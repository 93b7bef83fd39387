"""What claims the user's attention on Linux, as the desktop's services and the sound server tell it."""

import subprocess
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MessageFlag, Properties, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from assistant.native.programs import environment
from assistant.native.session import desktop_is

PATIENCE_SECONDS = 2
_SCREEN_SAVERS = ("freedesktop", "gnome", "cinnamon", "mate", "xfce")
_NOTIFICATIONS_PATH = "/org/freedesktop/Notifications"
_NOTIFICATIONS_NAME = "org.freedesktop.Notifications"
# By interface, the property that is true while notifications are held back: Plasma's, and dunst's.
_PAUSED = {"org.freedesktop.Notifications": "Inhibited", "org.dunstproject.cmd0": "paused"}
# By a word of XDG_CURRENT_DESKTOP: a command, and what it prints while notifications are held back.
_SWITCHES = {
    "gnome": ("gsettings get org.gnome.desktop.notifications show-banners", "false"),
    "cinnamon": ("gsettings get org.cinnamon.desktop.notifications display-notifications", "false"),
    "mate": ("gsettings get org.mate.NotificationDaemon do-not-disturb", "true"),
    "xfce": ("xfconf-query -c xfce4-notifyd -p /do-not-disturb", "true"),
}
_GNOME = DBusAddress("/org/gnome/SessionManager", "org.gnome.SessionManager", "org.gnome.SessionManager")
_AGAINST_IDLE = 8
_PLASMA = DBusAddress(
    "/org/freedesktop/PowerManagement/Inhibit",
    "org.freedesktop.PowerManagement",
    "org.freedesktop.PowerManagement.Inhibit",
)
NO_SINK = 2**32 - 1  # a source that is no speaker's monitor has this in place of the speaker's number
_LEVEL_METERS = ("org.PulseAudio.pavucontrol", "org.gnome.VolumeControl", "org.kde.kmixd")


def _replies(questions: list[Any]) -> list[Any]:
    """Sends D-Bus calls, and collects the values from the services that run. None is started for this."""
    replies = []
    try:
        with open_dbus_connection() as bus:
            for question in questions:
                question.header.flags |= MessageFlag.no_auto_start
                try:
                    replies += unwrap_msg(bus.send_and_get_reply(question, timeout=PATIENCE_SECONDS))
                except (DBusErrorResponse, TimeoutError):
                    continue
    except (OSError, KeyError, RuntimeError, ValueError):  # no bus, or none that jeepney can reach
        pass
    return replies


def is_locked() -> bool:
    questions = []
    for desktop in _SCREEN_SAVERS:
        name = f"org.{desktop}.ScreenSaver"
        saver = DBusAddress(f"/org/{desktop}/ScreenSaver", name, name)
        questions.append(new_method_call(saver, "GetActive"))
    return True in _replies(questions)


def does_not_disturb() -> bool:
    return _notifications_are_paused() or _desktop_switch_is_on()


def _notifications_are_paused() -> bool:
    questions = []
    for interface, property_name in _PAUSED.items():
        server = DBusAddress(_NOTIFICATIONS_PATH, _NOTIFICATIONS_NAME, interface)
        questions.append(Properties(server).get(property_name))
    return ("b", True) in _replies(questions)  # a property's value comes with its type


def _desktop_switch_is_on() -> bool:
    for desktop, (command, output_while_on) in _SWITCHES.items():
        if desktop_is(desktop) and _output(command) == output_while_on:
            return True
    return False


def is_kept_awake() -> bool:
    """Tells whether an application has asked GNOME or Plasma to keep the screen on."""
    return True in _replies(
        [
            new_method_call(_GNOME, "IsInhibited", "u", (_AGAINST_IDLE,)),
            new_method_call(_PLASMA, "HasInhibit"),
        ]
    )


def _output(command: str) -> str:
    try:
        done = subprocess.run(
            command.split(), capture_output=True, text=True, timeout=PATIENCE_SECONDS, env=environment()
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return done.stdout.strip()


def microphone_is_in_use() -> bool:
    """Tells whether an application records. The sound server's filters and level meters do not count."""
    try:
        import pulsectl
    except OSError:  # it needs libpulse
        return False
    try:
        with pulsectl.Pulse("Assistant") as server:
            sources = server.source_list()
            streams = server.source_output_list()
    except (pulsectl.PulseError, pulsectl.PulseDisconnected):
        return False
    microphones = {source.index for source in sources if source.monitor_of_sink == NO_SINK}
    return any(stream.source in microphones and _is_application_recording(stream) for stream in streams)


def _is_application_recording(stream: Any) -> bool:
    properties = stream.proplist
    if stream.corked or "application.process.id" not in properties:
        return False
    if stream.resample_method == "peaks" or properties.get("application.id") in _LEVEL_METERS:
        return False
    return "true" not in (properties.get("node.virtual"), properties.get("stream.monitor"))
