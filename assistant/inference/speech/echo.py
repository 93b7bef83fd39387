"""Takes what the loudspeakers played out of what the microphone heard.

The cancellers of call software answer within milliseconds, and cut into a voice that speaks over the echo.
A transcript can wait a second, so here the room is measured afresh from the seconds around each step.
"""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from assistant.inference.speech.audio import RATE, Samples

Spectra = np.ndarray[Any, Any]  # a row for each frequency, and a column for each frame
REACH = int(1.2 * RATE)  # by how much either recording may be ahead of the other
FRAME = 512
HOP = FRAME // 2
FRAMES_OF_ECHO = 14  # for which a room rings
FRAMES_AHEAD = 2  # of those, the ones before the strongest echo
VOICE_HERTZ = (150, 4000)
CLEAR_PEAK = 9  # in deviations of the correlation; chance reaches 5
STEPS_REMEMBERED = 20  # for which a delay is trusted where none can be measured
DRIFTS = np.arange(-150, 151, 10) / 1e6
FRAMES_OF_ONE_PHASE = 16
ROUNDS = 3
STEADYING = 1e-4
# What is left of an echo, as a share of its power. A frame with more than that has a voice of its own.
LEAK_PERCENTILE = 30
LEAK_MARGIN = 6
LEAK_RANGE = (0.01, 0.5)
LOUD_SHARE = 0.02  # of the echo's peak; the leak is measured from there
SMOOTHED_FRAMES = 7
LEAST_VOICED_FRAMES = 9
FRAMES_AROUND_A_VOICE = 12
TINY = 1e-12
_TAPER = np.sqrt(np.hanning(FRAME + 1)[:-1]).astype(np.float32)


class EchoRemover:
    """With headphones it finds no echo, and changes nothing."""

    def __init__(self) -> None:
        self._delay = 0
        self._steps_left = 0

    def clean(self, heard: Samples, played: Samples) -> Samples:
        """`played` is of the same time as `heard`, with `REACH` more at each end."""
        if not played.any() or not heard.any():
            return heard
        if (delay := _delay_of(heard, played)) is not None:
            self._delay = delay
            self._steps_left = STEPS_REMEMBERED
        if not self._steps_left:
            return heard
        self._steps_left -= 1
        start = min(REACH - self._delay + FRAMES_AHEAD * HOP, 2 * REACH)
        spectra = _spectra_of(heard)
        aligned = _with_its_drift(spectra, _spectra_of(played[start : start + len(heard)]))
        echo = _echo_in(spectra, aligned)
        return _sound_of(_own_voice(spectra - echo, echo))[: len(heard)]


def _delay_of(heard: Samples, played: Samples) -> int | None:
    """By how many samples the microphone is behind, or None where it has no echo. Only phases count."""
    size = 1 << len(played).bit_length()
    cross = np.fft.rfft(played, size) * np.fft.rfft(heard, size).conj()
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    phases = cross / (np.abs(cross) + TINY) * ((VOICE_HERTZ[0] < hertz) & (hertz < VOICE_HERTZ[1]))
    correlation = np.abs(np.fft.irfft(phases, size)[: 2 * REACH])
    peak = int(correlation.argmax())
    return REACH - peak if correlation[peak] > CLEAR_PEAK * np.sqrt(np.mean(correlation**2)) else None


def _with_its_drift(heard: Spectra, played: Spectra) -> Spectra:
    """Two devices' clocks differ a little, which turns the echo's phases as time goes on."""
    cross = heard[:, FRAMES_AHEAD:] * played[:, :-FRAMES_AHEAD].conj()
    cross /= np.sqrt(np.abs(cross)) + TINY
    starts = np.arange(0, cross.shape[1], FRAMES_OF_ONE_PHASE)
    angles = 2 * np.pi * np.fft.rfftfreq(FRAME)[:, None] * HOP  # for each frame, at a drift of one
    turned = np.add.reduceat(cross, starts, axis=1) * np.exp(1j * DRIFTS[:, None, None] * angles * starts)
    drift = DRIFTS[np.argmax(np.sum(np.abs(turned.sum(axis=2)) ** 2, axis=1))]
    aligned: Spectra = played * np.exp(-1j * drift * angles * np.arange(played.shape[1])).astype(np.complex64)
    return aligned


def _echo_in(heard: Spectra, played: Spectra) -> Spectra:
    """For each frequency, the mix of the last frames played that is most like what was heard.

    Each round counts those frames for less that the last could not explain, as where both sides speak.
    """
    earlier = sliding_window_view(np.pad(played, ((0, 0), (FRAMES_OF_ECHO - 1, 0))), FRAMES_OF_ECHO, axis=1)
    earlier = np.ascontiguousarray(earlier)
    earlier[:, ~heard.any(axis=0)] = 0  # a muted microphone has no echo to take out
    transposed = earlier.conj().transpose(0, 2, 1)
    echo = np.zeros_like(heard)
    for _ in range(ROUNDS):
        left = np.abs(heard - echo) ** 2
        weighted = transposed / (left + left.mean(axis=1, keepdims=True) / 10 + TINY)[:, None, :]
        products = weighted @ earlier
        scale = np.trace(products, axis1=1, axis2=2).real[:, None, None]
        products += (STEADYING * scale + TINY) * np.eye(FRAMES_OF_ECHO)
        echo = (earlier @ np.linalg.solve(products, weighted @ heard[:, :, None]))[:, :, 0]
    return echo


def _own_voice(left: Spectra, echo: Spectra) -> Spectra:
    """Silences the frames with only a rest of the echo, which Whisper would still understand."""
    left_power = np.abs(left) ** 2
    echo_power = np.abs(echo) ** 2
    left_level = _around(left_power.sum(axis=0), SMOOTHED_FRAMES).mean(axis=1)
    echo_level = _around(echo_power.sum(axis=0), SMOOTHED_FRAMES).mean(axis=1) + TINY
    is_loud = echo_level > LOUD_SHARE * echo_level.max()
    usual_leak = np.percentile(left_level[is_loud] / echo_level[is_loud], LEAK_PERCENTILE)
    leak = np.clip(LEAK_MARGIN * usual_leak, *LEAK_RANGE)
    ringing = sliding_window_view(np.pad(echo_level, (FRAMES_OF_ECHO, 0)), FRAMES_OF_ECHO + 1).max(axis=1)
    is_voiced = _around(left_level > leak * ringing, LEAST_VOICED_FRAMES).all(axis=1)
    is_kept = _around(np.asarray(is_voiced), LEAST_VOICED_FRAMES + 2 * FRAMES_AROUND_A_VOICE).any(axis=1)
    voice: Spectra = (
        left * is_kept * left_power / (left_power + usual_leak.clip(max=leak) * echo_power + TINY)
    )
    return voice


def _around(values: Spectra, count: int) -> Spectra:
    """For each value, so many with it in their middle."""
    return sliding_window_view(np.pad(values, count // 2, "edge"), count)


def _spectra_of(samples: Samples) -> Spectra:
    frames = sliding_window_view(np.pad(samples, (HOP, FRAME)), FRAME)[::HOP]
    return np.fft.rfft(frames * _TAPER).T.astype(np.complex64)


def _sound_of(spectra: Spectra) -> Samples:
    frames = np.fft.irfft(spectra.T) * _TAPER
    sound: Samples = (frames[:-1, HOP:] + frames[1:, :HOP]).ravel().astype(np.float32)
    return sound
