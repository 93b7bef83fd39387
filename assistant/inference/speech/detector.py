"""The voice detector. Given silence or noise, Whisper invents sentences."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from assistant.inference.onnx import open_session
from assistant.inference.speech.audio import RATE, Samples

WINDOW = 10 * RATE  # what the model was trained on
SHORTEST = RATE
CERTAIN, LIKELY, PERHAPS = 0.995, 0.85, 0.5
BEST_FRAMES = 5  # of 17 ms each
MARGIN = int(0.4 * RATE)


@dataclass(frozen=True)
class Speech:
    samples: Samples  # from just before the first word to just after the last
    is_certain: bool  # a beep or a gust can pass for one short word


class VoiceDetector:
    def __init__(self, file: Path) -> None:
        self._session = open_session(file)

    def find_speech(self, samples: Samples) -> Speech | None:
        windows = np.array_split(samples, -(-len(samples) // WINDOW) or 1)
        likelihood = np.concatenate([self._likelihood(window) for window in windows])
        if (best := np.sort(likelihood)[-BEST_FRAMES]) < LIKELY:
            return None
        spoken = np.flatnonzero(likelihood > PERHAPS) * max(len(samples), SHORTEST) // len(likelihood)
        return Speech(samples[max(spoken[0] - MARGIN, 0) : spoken[-1] + MARGIN], bool(best > CERTAIN))

    def _likelihood(self, window: Samples) -> Samples:
        padded = np.pad(window, (0, max(SHORTEST - len(window), 0)))
        log_nobody = self._session.run(None, {"input_values": padded[None, None]})[0][0, :, 0]
        likelihood: Samples = 1 - np.exp(log_nobody)
        return likelihood
