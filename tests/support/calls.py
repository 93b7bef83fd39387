"""The two sides of a call as sound, and what a microphone hears of loudspeakers in a room."""

import numpy as np
import soundfile
import soxr

from assistant.inference.speech.audio import RATE
from tests.support.sound import spoken


def samples_of(file):
    samples, rate = soundfile.read(file, dtype="float32")
    return soxr.resample(samples, rate, RATE)


def sides_of(turns, models, gaps, their_voice="ljspeech"):
    """Gives each side's sound, and each turn's start and end. A negative gap lets a turn cut in."""
    clips = [
        samples_of(spoken(text, models, "ljspeech" if is_mine else their_voice)) for is_mine, text in turns
    ]
    spans = []
    ends = {True: 0, False: 0}
    for (is_mine, _), clip, gap in zip(turns, clips, gaps, strict=False):
        start = max(max(ends.values()) + int(gap * RATE), ends[is_mine] + RATE // 2)
        ends[is_mine] = start + len(clip)
        spans.append((start, ends[is_mine]))
    sides = {is_mine: np.zeros(max(ends.values()) + RATE, np.float32) for is_mine in ends}
    for (is_mine, _), clip, (start, end) in zip(turns, clips, spans, strict=True):
        sides[is_mine][start:end] = clip
    return sides[True], sides[False], np.array(spans) / RATE


def echo_of(played, chance, *, delay=0.12, loudness=1.0, drift=50e-6):
    """Small loudspeakers distort, a room rings for 0.3 s, and two devices' clocks differ."""
    distorted = np.tanh(2 * played) / 2
    seconds = np.arange(int(0.3 * RATE)) / RATE
    room = chance.normal(0, 0.03, len(seconds)) * 10 ** (-3 * seconds / 0.3)
    room[0] = 1
    parts = np.array_split(distorted, len(distorted) // (20 * RATE) + 1)
    echo = np.zeros(len(played) + len(room), np.float32)
    start = 0
    for part in parts:
        size = len(part) + len(room)
        echo[start : start + size] += np.fft.irfft(np.fft.rfft(part, size) * np.fft.rfft(room, size), size)
        start += len(part)
    echo *= loudness * played.std() / echo.std()
    echo = soxr.resample(echo, RATE, RATE * (1 + drift))
    shift = int(delay * RATE)
    return np.pad(echo[max(-shift, 0) :], (max(shift, 0), 2 * RATE))[: len(played)]


def with_hiss(samples, chance):
    return (samples + chance.normal(0, 0.001, len(samples))).astype(np.float32)
