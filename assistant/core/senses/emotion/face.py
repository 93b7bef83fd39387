"""Guesses the user's state from their expression, over two minutes of frames."""

from collections import deque
from collections.abc import Mapping

from assistant.base.values import EmotionState
from assistant.core.senses.emotion.evidence import Baseline, Signal

FRAME_SECONDS = 3.0
WINDOW_FRAMES = 40
LEAST_FRAMES = 4
LEAST_FOR_STRESS = 20
GONE_AFTER = 10  # frames with no face
KNOWN_AFTER = 40  # frames of baseline
TENSE = ("angry", "disgust", "fear", "sad")
LEAST_EXCESS = 0.2  # of tension, above the usual
RELAXED_BELOW = 0.35  # the limit until the baseline is known
MOST_OF_THE_TIME = 0.6
CONFIDENCE_IF_CALM = 0.4
CONFIDENCE_IF_ALWAYS_TENSE = 0.6


class Face:
    """Holds the tension in the last frames against what is usual for this face."""

    def __init__(self) -> None:
        self.baseline = Baseline()
        self._tensions: deque[float] = deque()
        self._missed = 0

    def observe(self, expression: Mapping[str, float] | None) -> None:
        """Takes in one frame: the probability of each label, or None if no face was seen."""
        if expression is None:
            self._missed += 1
            if self._missed >= GONE_AFTER:
                self.look_away()
            return
        self._missed = 0
        self._tensions.append(sum(expression[label] for label in TENSE))
        if len(self._tensions) > WINDOW_FRAMES:  # late, so that what is judged is not its own baseline
            self.baseline.learn(self._tensions.popleft())

    def look_away(self) -> None:
        """Drops the last frames, and keeps the baseline."""
        self._tensions.clear()

    def signal(self) -> Signal | None:
        """Returns what the last frames suggest, or None if they are too little to go by."""
        tensions = self._tensions
        is_known = self.baseline.count >= KNOWN_AFTER
        if len(tensions) < LEAST_FRAMES:
            return None
        limit = self.baseline.unusual_from(LEAST_EXCESS) if is_known else RELAXED_BELOW
        share = sum(tension > limit for tension in tensions) / len(tensions)
        if share < MOST_OF_THE_TIME:
            looks = "as usual" if is_known else "relaxed"
            return Signal(EmotionState.NEUTRAL, CONFIDENCE_IF_CALM, f"Your face looks {looks}.")
        if is_known and len(tensions) >= LEAST_FOR_STRESS:
            reason = f"Your face looked more tense than usual for {share:.0%} of the last minutes."
            return Signal(EmotionState.STRESSED, round(CONFIDENCE_IF_ALWAYS_TENSE * share, 2), reason)
        return None  # it may be how this face always looks
