"""The microphones: those of the sound server where Linux has one, else PortAudio's. Never a speaker's."""

import os
from collections import Counter
from dataclasses import dataclass
from typing import Any

from assistant.native.portaudio import load_portaudio

try:
    import pulsectl
except (ImportError, OSError):  # it is for Linux, and needs libpulse
    pulsectl = None

NO_SINK = 2**32 - 1


@dataclass
class Device:
    title: str
    name: str
    index: int

    def select(self) -> int | None:
        """Returns PortAudio's number for it."""
        return self.index

    def is_still_recorded(self) -> bool:
        """PortAudio's own devices fail by themselves when they go."""
        return True


@dataclass
class _ServerDevice(Device):
    server: Any

    def select(self) -> int | None:
        # PortAudio sees the whole server as one ALSA device, whose plug-in reads these.
        os.environ["PULSE_SOURCE"] = os.environ["PIPEWIRE_NODE"] = self.name
        numbers = {each["name"]: each["index"] for each in load_portaudio().query_devices()}
        number: int | None = numbers.get("pulse", numbers.get("pipewire"))
        return number

    def is_still_recorded(self) -> bool:
        """When a microphone goes, the server silently moves its streams, even to a speaker's monitor."""
        try:
            self.server.source_info(self.index)
            streams = self.server.source_output_list()
        except (pulsectl.PulseError, pulsectl.PulseDisconnected):
            return False
        ours = [each for each in streams if each.proplist.get("application.process.id") == str(os.getpid())]
        return all(each.source == self.index for each in ours)


def open_devices() -> list[Device]:
    """The default comes first."""
    devices = _of_server()
    devices = _of_portaudio() if devices is None else devices
    seen: Counter[str] = Counter()
    for device in sorted(devices, key=lambda each: each.name):
        seen[device.title] += 1
        device.title += f" ({seen[device.title]})" if seen[device.title] > 1 else ""
    return devices


def _of_server() -> list[Device] | None:
    if pulsectl is None:
        return None
    try:
        server = pulsectl.Pulse("Assistant")
        default, sources = server.server_info().default_source_name, server.source_list()
    except pulsectl.PulseError:
        return None
    return [
        _ServerDevice(each.description, each.name, each.index, server)
        for each in sorted(sources, key=lambda each: each.name != default)
        if each.monitor_of_sink == NO_SINK
    ]


def _of_portaudio() -> list[Device]:
    sounddevice = load_portaudio()
    default, host = sounddevice.default.device[0], sounddevice.default.hostapi
    return [
        Device(each["name"], each["name"], each["index"])
        for each in sorted(sounddevice.query_devices(), key=lambda each: each["index"] != default)
        if each["max_input_channels"] and each["hostapi"] == host  # Windows lists each device four times
    ]
