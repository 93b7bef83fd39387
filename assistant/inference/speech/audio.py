"""Sound as the models want it: one channel, 16,000 floats a second."""

from typing import Any

import numpy as np
import soxr

RATE = 16_000
BYTES_PER_SAMPLE = 2  # as sound arrives
FULL_SCALE = 2**15
Samples = np.ndarray[Any, np.dtype[np.float32]]
NOTHING: Samples = np.zeros(0, np.float32)


def frames_of(samples: bytes, channels: int) -> Samples:
    """Turns interleaved 16-bit samples into floats, with a column for each channel."""
    whole_frames = len(samples) // (BYTES_PER_SAMPLE * channels)
    frames = np.frombuffer(samples, np.int16, whole_frames * channels).reshape(-1, channels)
    return np.multiply(frames, 1 / FULL_SCALE, dtype=np.float32)


class Resampler:
    """Mixes a stream of sound down to one channel, and brings it to the models' rate."""

    def __init__(self, rate: int) -> None:
        self._resampler = soxr.ResampleStream(rate, RATE, 1, quality="MQ")

    def convert(self, frames: Samples, *, last: bool) -> Samples:
        mono = np.nan_to_num(frames.mean(axis=1, dtype=np.float32), posinf=1, neginf=-1)
        converted: Samples = self._resampler.resample_chunk(mono, last)
        return converted
