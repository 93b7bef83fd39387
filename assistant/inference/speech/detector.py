"""The voice detector. Given silence or noise, Whisper invents sentences."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from assistant.inference.onnx import open_session
from assistant.inference.speech.audio import RATE, Samples

WINDOW = 10 * RATE  # what the model was trained on
SHORTEST = RATE
# Likelihoods that somebody speaks in a frame.
CERTAIN = 0.995
LIKELY = 0.85
PERHAPS = 0.5
BEST_FRAMES = 5  # of 17 ms each
MARGIN = int(0.4 * RATE)


@dataclass(frozen=True)
class Speech:
    """Sound in which the detector has heard a voice."""

    samples: Samples  # from just before the first word to just after the last
    is_certain: bool  # a beep or a gust can pass for one short word


class VoiceDetector:
    """Tells speech from silence and noise, with pyannote's segmentation model."""

    def __init__(self, file: Path) -> None:
        self._session = open_session(file)

    def find_speech(self, samples: Samples) -> Speech | None:
        """Returns the part of the sound in which somebody speaks, or None if nobody does."""
        likelihood = self._likelihoods(samples)
        best = np.sort(likelihood)[-BEST_FRAMES]  # so many frames reach it
        if best < LIKELY:
            return None
        spoken_frames = np.flatnonzero(likelihood > PERHAPS)
        spoken_samples = spoken_frames * max(len(samples), SHORTEST) // len(likelihood)
        start = max(spoken_samples[0] - MARGIN, 0)
        end = spoken_samples[-1] + MARGIN
        return Speech(samples[start:end], bool(best > CERTAIN))

    def stretches(self, samples: Samples, gap: int) -> list[tuple[int, int]]:
        """The first and last sample of each stretch of speech. A pause shorter than `gap` parts none."""
        likelihood = self._likelihoods(samples)
        spoken = np.flatnonzero(likelihood > PERHAPS) * max(len(samples), SHORTEST) // len(likelihood)
        runs = np.split(spoken, np.flatnonzero(np.diff(spoken) > gap) + 1)
        return [(int(run[0]), int(run[-1])) for run in runs if len(run) >= BEST_FRAMES]

    def _likelihoods(self, samples: Samples) -> Samples:
        window_count = max(math.ceil(len(samples) / WINDOW), 1)
        return np.concatenate([self._likelihood(window) for window in np.array_split(samples, window_count)])

    def _likelihood(self, window: Samples) -> Samples:
        """Returns, for each frame of the window, how likely it is that somebody speaks."""
        padded = np.pad(window, (0, max(SHORTEST - len(window), 0)))
        log_scores = self._session.run(None, {"input_values": padded[None, None]})[0]
        log_nobody = log_scores[0, :, 0]  # the first class is that nobody speaks
        likelihood: Samples = 1 - np.exp(log_nobody)
        return likelihood
