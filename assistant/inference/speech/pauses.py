"""Finding pauses by loudness, which is quick and exact in time. Whether it is speech is not asked here."""

import numpy as np

from assistant.inference.speech.audio import NOTHING, RATE, Samples

FRAME = RATE // 50
FRAMES_A_SECOND = RATE // FRAME
SPEECH_RANGE_DB = 45
QUIET_SHARE = 0.3  # of the way from the room's level to the voice's
LEAST_CONTRAST_DB = 10


def levels_of(samples: Samples) -> Samples:
    """In decibels, for each frame. Taking differences leaves out hum and rumble."""
    if len(samples) < FRAME:
        return NOTHING
    frames = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)
    levels: Samples = 10 * np.log10(np.mean((frames[:, 1:] - 0.9 * frames[:, :-1]) ** 2, axis=1) + 1e-12)
    return levels


def quiet_level(levels: Samples) -> float:
    """Nothing is below it where there is no contrast, and so no telling pauses from speech."""
    if not len(levels):
        return -np.inf
    room, voice = np.percentile(levels, (5, 97))
    room = max(room, voice - SPEECH_RANGE_DB)
    return float(room + QUIET_SHARE * (voice - room)) if voice - room > LEAST_CONTRAST_DB else -np.inf


def pauses_in(levels: Samples, quiet: float) -> list[tuple[float, float]]:
    """The start and the end of each, in seconds."""
    edges = np.flatnonzero(np.diff(levels < quiet, prepend=False, append=False)) / FRAMES_A_SECOND
    return list(zip(edges[::2].tolist(), edges[1::2].tolist(), strict=True))


def quietest_moment(levels: Samples, earliest: float, latest: float) -> float:
    smooth = np.convolve(levels, np.ones(7) / 7, "valid")
    first = int(earliest * FRAMES_A_SECOND)
    return (first + 3 + int(np.argmin(smooth[first : int(latest * FRAMES_A_SECOND) - 3]))) / FRAMES_A_SECOND
