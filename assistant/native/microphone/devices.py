"""The microphones: those of the sound server where Linux has one, else PortAudio's."""

import os
from collections import Counter
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Any

from assistant.native.portaudio import load_portaudio

try:
    import pulsectl
except (ImportError, OSError):  # it is for Linux, and needs libpulse
    pulsectl = None

NO_SINK = 2**32 - 1  # a source that is no speaker's monitor has this in place of the speaker's number


@dataclass
class Device:
    """A microphone as PortAudio lists it."""

    title: str  # what the user sees
    name: str
    index: int

    def is_called(self, wanted: str) -> bool:
        return wanted.casefold() in (self.title.casefold(), self.name.casefold())

    def select(self) -> int | None:
        """Makes it the one to record from, and returns PortAudio's number for it."""
        return self.index

    def is_still_recorded(self) -> bool:
        """Tells whether the sound still comes from it. PortAudio's own devices fail when they go."""
        return True

    def is_still_the_choice(self, wanted: str) -> bool:
        """Tells whether it would be chosen again now. PortAudio itself sees no change."""
        return not sound_server()


@dataclass
class ServerDevice(Device):
    """A microphone of the sound server, PulseAudio or PipeWire."""

    server: Any

    def select(self) -> int | None:
        # PortAudio sees the whole server as one ALSA device, whose plug-in reads these.
        os.environ["PULSE_SOURCE"] = self.name
        os.environ["PIPEWIRE_NODE"] = self.name
        numbers = {device["name"]: device["index"] for device in load_portaudio().query_devices()}
        number: int | None = numbers.get("pulse", numbers.get("pipewire"))
        return number

    def is_still_recorded(self) -> bool:
        """Asks the server, which silently moves a lost microphone's streams, even to a speaker's monitor."""
        try:
            self.server.source_info(self.index)
            streams = self.server.source_output_list()
        except (pulsectl.PulseError, pulsectl.PulseDisconnected):
            return False
        pid = str(os.getpid())
        ours = [stream for stream in streams if stream.proplist.get("application.process.id") == pid]
        return all(stream.source == self.index for stream in ours)

    def is_still_the_choice(self, wanted: str) -> bool:
        devices = _microphones_of(self.server)
        return not devices or chosen(devices, wanted).name == self.name


def chosen(devices: list[Device], wanted: str) -> Device:
    """The one with the wanted name, or else the default one."""
    return next((device for device in devices if device.is_called(wanted)), devices[0])


def open_devices() -> list[Device]:
    """Lists the microphones, the default one first, each under a title of its own."""
    server = sound_server()
    return _microphones_of(server) if server else _numbered(_of_portaudio())


def _numbered(devices: list[Device]) -> list[Device]:
    seen: Counter[str] = Counter()
    for device in sorted(devices, key=attrgetter("name")):
        seen[device.title] += 1
        if seen[device.title] > 1:
            device.title += f" ({seen[device.title]})"
    return devices


def sound_server() -> Any:
    """A connection to PulseAudio or PipeWire, or None where there is neither."""
    if pulsectl is None:
        return None
    try:
        return pulsectl.Pulse("Assistant")
    except pulsectl.PulseError:
        return None


def server_is_away() -> bool:
    """As while it restarts. A device that was opened directly then would ignore the user's muting."""
    folder = os.environ.get("XDG_RUNTIME_DIR")
    return bool(pulsectl and folder and Path(folder, "pulse", "native").exists() and not sound_server())


def _microphones_of(server: Any) -> list[Device]:
    default = server.server_info().default_source_name
    default_first = sorted(server.source_list(), key=lambda source: source.name != default)
    microphones = [source for source in default_first if source.monitor_of_sink == NO_SINK]
    return _numbered([ServerDevice(each.description, each.name, each.index, server) for each in microphones])


def _of_portaudio() -> list[Device]:
    sounddevice = load_portaudio()
    default = sounddevice.default.device[0]
    host_api = sounddevice.default.hostapi  # Windows lists each device once for each of four
    default_first = sorted(sounddevice.query_devices(), key=lambda device: device["index"] != default)
    return [
        Device(device["name"], device["name"], device["index"])
        for device in default_first
        if device["max_input_channels"] and device["hostapi"] == host_api
    ]
