"""The computer's own sound on Windows, by WASAPI's loopback, which PortAudio's releases lack."""

from typing import Any

import numpy as np
import soundcard

from assistant.base.errors import Unavailable

RATE = 48_000
FULL_SCALE = 2**15 - 1


class OpenLoopback:
    """Records what the default output plays, until this process ends. Silence comes as zeros."""

    rate = RATE
    channels = 1

    def __init__(self, block_seconds: float) -> None:
        self._frame_count = int(RATE * block_seconds)
        try:
            self._speaker = soundcard.default_speaker()
            self.title: str = self._speaker.name
            loopback = soundcard.get_microphone(self._speaker.id, include_loopback=True)
            self._recorder: Any = loopback.recorder(RATE, blocksize=RATE).__enter__()
        except (RuntimeError, IndexError, AssertionError) as cause:  # it asserts the device's format
            raise Unavailable("The computer's sound cannot be recorded.") from cause

    def read(self) -> bytes:
        try:
            frames = self._recorder.record(self._frame_count)
        except RuntimeError as cause:
            raise Unavailable(f"“{self.title}” was disconnected.") from cause
        return bytes((frames.mean(axis=1).clip(-1, 1) * FULL_SCALE).astype(np.int16))

    def is_still_the_choice(self) -> bool:
        return bool(soundcard.default_speaker().id == self._speaker.id)
