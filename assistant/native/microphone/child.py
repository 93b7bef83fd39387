"""The process that opens the microphone, and sends its sound to `host` in small blocks."""

import base64
import threading
from array import array
from typing import Any

from assistant.base.errors import Unavailable
from assistant.base.parent import Parent
from assistant.native.microphone.devices import Device, open_devices
from assistant.native.portaudio import load_portaudio

BLOCK_SECONDS = 0.04
BLOCKS_AFTER_STOP = 2  # the last sound is still on its way when the key comes up
SILENT_BLOCKS = 5
SILENT_SHARE = 0.05  # of the voice's peak
MOST_CHANNELS = 2
FULL_SCALE = 2**15  # of a 16-bit sample
PEAK_STRIDE = 3  # the level meter needs no more than every third sample


def main(parent: Parent) -> None:
    """Serves one request: to list the microphones, or to record from one."""
    request = parent.receive()
    try:
        devices = open_devices()
        if "list" in request:
            parent.send({"devices": [device.title for device in devices]})
        else:
            _record(parent, devices, request["open"])
    except Unavailable as error:
        parent.send({"error": str(error)})


def _record(parent: Parent, devices: list[Device], wanted: str) -> None:
    """Records from the microphone with the wanted name, or else from the default one."""
    if not devices:
        raise Unavailable("No microphone is connected.")
    named = next((device for device in devices if device.is_called(wanted)), None)
    device = named or devices[0]
    microphone = _OpenMicrophone(device)
    parent.send(
        {
            "device": device.title,
            "rate": microphone.rate,
            "channels": microphone.channels,
            "is_stand_in": bool(wanted) and named is None,
        }
    )
    waiting_for_stop = threading.Thread(target=parent.receive, daemon=True)
    waiting_for_stop.start()
    peaks = []
    while waiting_for_stop.is_alive():
        peaks.append(_send_block(parent, microphone.read()))
    if not has_fallen_silent(peaks):
        for _ in range(BLOCKS_AFTER_STOP):
            _send_block(parent, microphone.read())
    parent.send({})


def has_fallen_silent(peaks: list[float]) -> bool:
    """Whether the last blocks are far below the voice, so that no end of a word can be on its way."""
    if len(peaks) < 2 * SILENT_BLOCKS:
        return False
    voice = sorted(peaks)[-SILENT_BLOCKS]  # a click is louder, but shorter
    return max(peaks[-SILENT_BLOCKS:]) < SILENT_SHARE * voice


def _send_block(parent: Parent, samples: bytes) -> float:
    """Returns its peak."""
    peak: float = max(abs(sample) for sample in array("h", samples)[::PEAK_STRIDE]) / FULL_SCALE
    parent.send({"samples": base64.b64encode(samples).decode(), "peak": peak})
    return peak


class _OpenMicrophone:
    """A device that records at its own rate, until this process ends."""

    def __init__(self, device: Device) -> None:
        self._device = device
        number = device.select()
        self._sounddevice = load_portaudio()
        try:
            about = self._sounddevice.query_devices(number, "input")
            self.rate = int(about["default_samplerate"])
            self.channels: int = min(about["max_input_channels"], MOST_CHANNELS)
            self._stream: Any = self._sounddevice.RawInputStream(
                samplerate=self.rate,
                blocksize=0,
                device=number,
                channels=self.channels,
                dtype="int16",
                latency=BLOCK_SECONDS * 2,
            )
            self._stream.start()
        except (self._sounddevice.PortAudioError, ValueError) as cause:
            raise Unavailable(
                f"“{device.title}” cannot be opened. Another program may be using it."
            ) from cause

    def read(self) -> bytes:
        """Waits for a block of sound, and returns it with whatever more has come."""
        try:
            frame_count = max(int(self.rate * BLOCK_SECONDS), self._stream.read_available)
            samples, _ = self._stream.read(frame_count)
        except self._sounddevice.PortAudioError as cause:
            raise self._disconnected() from cause
        # Asked after the reading, so that no other sound slips through.
        if not self._device.is_still_recorded():
            raise self._disconnected()
        return bytes(samples)

    def _disconnected(self) -> Unavailable:
        return Unavailable(f"The microphone “{self._device.title}” was disconnected.")
