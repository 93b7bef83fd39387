"""The process that records a microphone or the computer's sound, and sends it to `host` in small blocks."""

import base64
import sys
import threading
import time
from array import array
from typing import Any, Protocol

from assistant.base.errors import Unavailable
from assistant.base.parent import Parent
from assistant.native.microphone.devices import Device, chosen, open_devices, server_is_away
from assistant.native.microphone.speakers import speaker_device
from assistant.native.portaudio import load_portaudio

BLOCK_SECONDS = 0.04
# A meeting shares the processor with its transcription, and must lose nothing while it waits for its turn.
LONG_BLOCK_SECONDS = 0.2
LONG_BUFFER_SECONDS = 0.8
BLOCKS_AFTER_STOP = 2  # the last sound is still on its way when the key comes up
SILENT_BLOCKS = 5
SILENT_SHARE = 0.05  # of the voice's peak
MOST_CHANNELS = 2
FULL_SCALE = 2**15  # of a 16-bit sample
PEAK_STRIDE = 3  # the level meter needs no more than every third sample


class _Input(Protocol):
    """An open device."""

    title: str
    rate: int
    channels: int

    def read(self) -> bytes: ...

    def is_still_the_choice(self) -> bool: ...


def main(parent: Parent) -> None:
    """Serves one request: to list the microphones, or to record."""
    request = parent.receive()
    try:
        if "list" in request:
            parent.send({"devices": [device.title for device in open_devices()]})
        elif "open_speakers" in request:
            _record(parent, _open_speakers(), is_long=True)
        else:
            _record_microphone(parent, request["open"], is_long=request["is_long"])
    except Unavailable as error:
        parent.send({"error": str(error)})


def _open_speakers() -> _Input:
    if sys.platform == "win32":
        from assistant.native.microphone.loopback import OpenLoopback

        return OpenLoopback(LONG_BLOCK_SECONDS)
    return _OpenMicrophone(speaker_device(), "", is_long=True)


def _record_microphone(parent: Parent, wanted: str, *, is_long: bool) -> None:
    if is_long and server_is_away():
        raise Unavailable("The sound server is not running.")
    devices = open_devices()
    if not devices:
        raise Unavailable("No microphone is connected.")
    device = chosen(devices, wanted)
    microphone = _OpenMicrophone(device, wanted, is_long=is_long)
    _record(parent, microphone, is_long=is_long, is_stand_in=bool(wanted) and not device.is_called(wanted))


def _record(parent: Parent, source: _Input, *, is_long: bool, is_stand_in: bool = False) -> None:
    """A long recording ends by itself when the user changes to another device."""
    parent.send(
        {"device": source.title, "rate": source.rate, "channels": source.channels, "is_stand_in": is_stand_in}
    )
    waiting_for_stop = threading.Thread(target=parent.receive, daemon=True)
    waiting_for_stop.start()
    peaks = []
    while waiting_for_stop.is_alive():
        peak = _send_block(parent, source.read())
        if not is_long:
            peaks.append(peak)
        elif not source.is_still_the_choice():
            break
    if not has_fallen_silent(peaks):
        for _ in range(BLOCKS_AFTER_STOP):
            _send_block(parent, source.read())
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
    parent.send({"samples": base64.b64encode(samples).decode(), "peak": peak, "time": time.time()})
    return peak


class _OpenMicrophone:
    """A device that records at its own rate, until this process ends."""

    def __init__(self, device: Device, wanted: str, *, is_long: bool) -> None:
        self._device = device
        self._wanted = wanted
        self._block_seconds = LONG_BLOCK_SECONDS if is_long else BLOCK_SECONDS
        self.title = device.title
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
                latency=LONG_BUFFER_SECONDS if is_long else BLOCK_SECONDS * 2,
            )
            self._stream.start()
        except (self._sounddevice.PortAudioError, ValueError) as cause:
            raise Unavailable(
                f"“{device.title}” cannot be opened. Another program may be using it."
            ) from cause

    def read(self) -> bytes:
        """Waits for a block of sound, and returns it with whatever more has come."""
        try:
            frame_count = max(int(self.rate * self._block_seconds), self._stream.read_available)
            samples, _ = self._stream.read(frame_count)
        except self._sounddevice.PortAudioError as cause:
            raise self._disconnected() from cause
        # Asked after the reading, so that no other sound slips through.
        if not self._device.is_still_recorded():
            raise self._disconnected()
        return bytes(samples)

    def is_still_the_choice(self) -> bool:
        return self._device.is_still_the_choice(self._wanted)

    def _disconnected(self) -> Unavailable:
        return Unavailable(f"The microphone “{self._device.title}” was disconnected.")
