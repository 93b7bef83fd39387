"""The microphone's process."""

import base64
import threading
from array import array

from assistant.base.errors import Unavailable
from assistant.base.parent import Parent
from assistant.native.microphone.devices import Device, open_devices
from assistant.native.portaudio import load_portaudio

BLOCK_SECONDS = 0.04
BLOCKS_AFTER_STOP = 2  # the last sound is still on its way when the key comes up


def main(parent: Parent) -> None:
    request = parent.receive()
    try:
        devices = open_devices()
        if "list" in request:
            parent.send({"devices": [each.title for each in devices]})
            return
        if not devices:
            raise Unavailable("No microphone is connected.")
        wanted = request["open"].casefold()
        named = [each for each in devices if wanted in (each.title.casefold(), each.name.casefold())]
        _record(parent, (named or devices)[0], is_stand_in=bool(wanted) and not named)
    except Unavailable as error:
        parent.send({"error": str(error)})


def _record(parent: Parent, device: Device, *, is_stand_in: bool) -> None:
    address = device.select()
    sounddevice = load_portaudio()
    try:
        about = sounddevice.query_devices(address, "input")
        rate, channels = int(about["default_samplerate"]), min(about["max_input_channels"], 2)
        stream = sounddevice.RawInputStream(rate, 0, address, channels, "int16", BLOCK_SECONDS * 2)
        stream.start()
    except (sounddevice.PortAudioError, ValueError) as cause:
        raise Unavailable(f"“{device.title}” cannot be opened. Another program may be using it.") from cause
    parent.send({"device": device.title, "rate": rate, "channels": channels, "is_stand_in": is_stand_in})
    stopping = threading.Thread(target=parent.receive, daemon=True)
    stopping.start()
    gone, left = Unavailable(f"The microphone “{device.title}” was disconnected."), BLOCKS_AFTER_STOP
    while left:
        left -= not stopping.is_alive()
        try:
            samples = bytes(stream.read(max(int(rate * BLOCK_SECONDS), stream.read_available))[0])
        except sounddevice.PortAudioError as cause:
            raise gone from cause
        if not device.is_still_recorded():  # asked after the reading, so that no other sound slips through
            raise gone
        peak = max(map(abs, array("h", samples)[::3])) / 2**15
        parent.send({"samples": base64.b64encode(samples).decode(), "peak": peak})
    parent.send({})
