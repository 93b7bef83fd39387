"""Where the computer's own sound can be recorded, on Linux and macOS."""

import os
import re
from dataclasses import dataclass
from typing import Any

from assistant.base.errors import Unavailable
from assistant.native.microphone.devices import NO_SINK, Device, ServerDevice, open_devices, sound_server

PROCESS = "application.process.id"
NEEDS_A_DRIVER = (
    "This system does not let the computer's sound be recorded. On macOS, install a loopback driver such as "
    "BlackHole, and play to a Multi-Output Device that includes it."
)
_LOOPBACK_DRIVER = re.compile(r"(?i)blackhole|loopback|soundflower")


@dataclass
class _Monitor(ServerDevice):
    """What one of the sound server's outputs plays."""

    def is_still_the_choice(self, wanted: str) -> bool:
        return bool(_output_of_the_call(self.server).monitor_source_name == self.name)


def speaker_device() -> Device:
    if server := sound_server():
        sink = _output_of_the_call(server)
        return _Monitor(sink.description, sink.monitor_source_name, sink.monitor_source, server)
    for device in open_devices():
        if _LOOPBACK_DRIVER.search(device.name):
            return device
    raise Unavailable(NEEDS_A_DRIVER)


def _output_of_the_call(server: Any) -> Any:
    """The output of an application that also listens, since a call may have its own. Else the default."""
    sinks = server.sink_list()
    if not sinks:
        raise Unavailable("No loudspeaker or headphones are connected.")
    microphones = {source.index for source in server.source_list() if source.monitor_of_sink == NO_SINK}
    listening = {
        each.proplist.get(PROCESS) for each in server.source_output_list() if each.source in microphones
    }
    listening -= {None, str(os.getpid())}
    in_calls = {each.sink for each in server.sink_input_list() if each.proplist.get(PROCESS) in listening}
    default = server.server_info().default_sink_name
    return max(sinks, key=lambda sink: (sink.index in in_calls, sink.name == default))
