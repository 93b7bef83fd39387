"""Evidence from the expression, over two minutes of frames."""

from collections import deque
from collections.abc import Mapping

from assistant.base.values import EmotionState
from assistant.core.emotion.evidence import Baseline, Signal

FRAME_SECONDS = 3.0
WINDOW_FRAMES = 40
LEAST_FRAMES, LEAST_FOR_STRESS = 4, 20
GONE_AFTER = 10  # frames with no face
KNOWN_AFTER = 40  # frames of baseline
TENSE = ("angry", "disgust", "fear", "sad")
LEAST_EXCESS, RELAXED_BELOW = 0.2, 0.35
MOST_OF_THE_TIME = 0.6


class Face:
    def __init__(self) -> None:
        self.baseline = Baseline()
        self._tensions: deque[float] = deque()
        self._missed = 0

    def observe(self, expression: Mapping[str, float] | None) -> None:
        """`expression` gives each label's probability; None is a frame with no face."""
        self._missed = self._missed + 1 if expression is None else 0
        if self._missed >= GONE_AFTER:
            self.look_away()
        if expression is not None:
            self._tensions.append(sum(expression[label] for label in TENSE))
        if len(self._tensions) > WINDOW_FRAMES:  # late, so that what is judged is not its own baseline
            self.baseline.learn(self._tensions.popleft())

    def look_away(self) -> None:
        self._tensions.clear()

    def signal(self) -> Signal | None:
        tensions, is_known = self._tensions, self.baseline.count >= KNOWN_AFTER
        if len(tensions) < LEAST_FRAMES:
            return None
        limit = self.baseline.unusual_from(LEAST_EXCESS) if is_known else RELAXED_BELOW
        share = sum(each > limit for each in tensions) / len(tensions)
        if share < MOST_OF_THE_TIME:
            return Signal(
                EmotionState.NEUTRAL, 0.4, f"Your face looks {'as usual' if is_known else 'relaxed'}."
            )
        if is_known and len(tensions) >= LEAST_FOR_STRESS:
            reason = f"Your face looked more tense than usual for {share:.0%} of the last minutes."
            return Signal(EmotionState.STRESSED, round(0.6 * share, 2), reason)
        return None  # it may be how this face always looks
