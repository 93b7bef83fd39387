"""A guess at the user's state, the baseline that it is judged against, and how two guesses combine."""

import math
from dataclasses import dataclass

from msgspec import Struct

from assistant.base.values import EmotionState
from assistant.store.tables import EmotionSignal

MEMORY = 2000  # observations; older ones fade
LEAST_LEEWAY = 0.6
MOST_LEEWAY = 3.0
MOST_CONFIDENT = 0.85  # only the user is surer
CONFIDENCE_IF_DISPUTED = 0.8  # the share that is left where the two sources disagree
UNUSUAL_DEVIATIONS = 2  # standard deviations above the mean


class Signal(Struct, frozen=True):
    """A guess at the user's state, with the reason that the user is shown for it."""

    state: EmotionState
    confidence: float
    reason: str

    def as_row(self, session_id: int | None = None) -> EmotionSignal:
        return EmotionSignal(
            session_id=session_id, state=self.state, confidence=self.confidence, reason=self.reason
        )


@dataclass
class Baseline:
    """What is usual for this user: the running mean and variance of one measure."""

    count: int = 0
    mean: float = 0
    variance: float = 0
    leeway: float = 1  # it scales what counts as unusual, and moves with the user's corrections

    def learn(self, value: float) -> None:
        self.count += 1
        weight = 1 / min(self.count, MEMORY)
        distance = value - self.mean
        self.mean += weight * distance
        self.variance = (1 - weight) * (self.variance + weight * distance**2)

    def unusual_from(self, least_distance: float) -> float:
        """Returns the value above which the measure is unusual for this user."""
        distance = max(least_distance, UNUSUAL_DEVIATIONS * math.sqrt(self.variance))
        return self.mean + self.leeway * distance

    def scale_leeway(self, factor: float) -> None:
        self.leeway = min(max(self.leeway * factor, LEAST_LEEWAY), MOST_LEEWAY)


def joined(rhythm: Signal | None, face: Signal | None) -> Signal | None:
    """Makes one signal of the two sources'. It is surer where they agree, and less sure where they do not."""
    if rhythm is None or face is None:
        return rhythm or face
    reason = f"{rhythm.reason} {face.reason}"
    if rhythm.state is face.state:
        doubt = (1 - rhythm.confidence) * (1 - face.confidence)
        return Signal(rhythm.state, round(min(1 - doubt, MOST_CONFIDENT), 2), reason)
    if rhythm.state is EmotionState.FOCUSED:  # people frown when they concentrate
        return rhythm
    stressed = rhythm if rhythm.state is EmotionState.STRESSED else face
    return Signal(EmotionState.STRESSED, round(stressed.confidence * CONFIDENCE_IF_DISPUTED, 2), reason)
