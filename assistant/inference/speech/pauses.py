"""Finding pauses by loudness, which is quick and exact in time. Whether it is speech is not asked here."""

from typing import NamedTuple

import numpy as np

from assistant.inference.speech.audio import NOTHING, RATE, Samples

FRAME = RATE // 50
FRAMES_A_SECOND = RATE // FRAME
SPEECH_RANGE_DB = 45
QUIET_SHARE = 0.3  # of the way from the room's level to the voice's
LEAST_CONTRAST_DB = 10
ROOM_PERCENTILE = 5
VOICE_PERCENTILE = 97
PRE_EMPHASIS = 0.9
LEAST_POWER = 1e-12  # so that digital silence has a logarithm
SMOOTHED_FRAMES = 7


class Pause(NamedTuple):
    """A quiet stretch of sound, in seconds from the sound's beginning."""

    start: float
    end: float

    @property
    def seconds(self) -> float:
        return self.end - self.start


def levels_of(samples: Samples) -> Samples:
    """Measures each frame's loudness, in decibels."""
    if len(samples) < FRAME:
        return NOTHING
    frames = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)
    differences = frames[:, 1:] - PRE_EMPHASIS * frames[:, :-1]  # which leaves out hum and rumble
    levels: Samples = 10 * np.log10(np.mean(differences**2, axis=1) + LEAST_POWER)
    return levels


def quiet_level(levels: Samples) -> float:
    """Returns the level below which a frame counts as quiet.

    Without contrast, pauses cannot be told from speech, and so nothing is below it.
    """
    if not len(levels):
        return -np.inf
    room, voice = np.percentile(levels, (ROOM_PERCENTILE, VOICE_PERCENTILE))
    room = max(room, voice - SPEECH_RANGE_DB)
    contrast = voice - room
    if contrast > LEAST_CONTRAST_DB:
        return float(room + QUIET_SHARE * contrast)
    return -np.inf


def pauses_in(levels: Samples, quiet: float) -> list[Pause]:
    """Lists the stretches that are below the quiet level, in order."""
    changes = np.diff(levels < quiet, prepend=False, append=False)
    edges = (np.flatnonzero(changes) / FRAMES_A_SECOND).tolist()  # starts and ends, in turn
    return [Pause(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]


def quietest_moment(levels: Samples, earliest: float, latest: float) -> float:
    """Finds the best time between these two to cut speech that has no pause, in seconds."""
    smooth = np.convolve(levels, np.ones(SMOOTHED_FRAMES) / SMOOTHED_FRAMES, "valid")
    lag = SMOOTHED_FRAMES // 2  # each smoothed value is centred on a frame this much later
    first = int(earliest * FRAMES_A_SECOND)
    last = int(latest * FRAMES_A_SECOND) - lag
    quietest = first + int(np.argmin(smooth[first:last]))
    return (quietest + lag) / FRAMES_A_SECOND
