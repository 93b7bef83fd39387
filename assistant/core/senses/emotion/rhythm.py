"""Guesses the user's state from how often they switch applications, and how long they stay in one."""

from collections import deque
from datetime import datetime, timedelta

from assistant.base.values import EmotionState
from assistant.core.senses.activity import Sample
from assistant.core.senses.emotion.evidence import Baseline, Signal

MINUTE = timedelta(minutes=1)
WINDOW_MINUTES = 10
KNOWN_AFTER = 30  # minutes of baseline
LEAST_EXCESS = 2.0  # switches a minute above the usual
FOCUSED_AFTER = timedelta(minutes=15)
GLANCE = timedelta(seconds=30)  # at another application, which breaks no stretch
LONGEST_UNSEEN = timedelta(minutes=2)
BASE_CONFIDENCE = 0.5
MOST_CONFIDENT_OF_STRESS = 0.7
MOST_CONFIDENT_OF_FOCUS = 0.8
MINUTES_FOR_A_POINT = 150  # of confidence, which grows with the stay in one application


class Rhythm:
    """Holds the last minutes' switches between applications against what is usual for this user."""

    def __init__(self) -> None:
        self.baseline = Baseline()
        self._last: Sample | None = None
        self._restart(None)

    def _restart(self, time: datetime | None) -> None:
        self._minutes: deque[int] = deque()  # the switches in each whole minute
        self._rates: deque[float] = deque()
        self._minute_began = time
        self._switches = 0
        self._app = ""  # the one in front
        self._arrived = time
        self._home = ""  # the one that the user works in, glances aside
        self._home_since = time
        self._home_seen = time

    def observe(self, sample: Sample) -> None:
        last = self._last
        self._last = sample
        if last is None or not sample.follows(last) or sample.is_away:
            self._restart(sample.time)
        if sample.app and not sample.is_away:
            self._note_app(sample.app, sample.time)
        elif self._home_seen and sample.time - self._home_seen > LONGEST_UNSEEN:
            self._restart(sample.time)  # what cannot be seen is no evidence
        if self._minute_began and sample.time - self._minute_began >= MINUTE:
            self._end_minute(sample.time)

    def _note_app(self, app: str, time: datetime) -> None:
        if app != self._app:
            if self._app:
                self._switches += 1
            self._app = app
            self._arrived = time
        is_more_than_glance = self._home_seen and time - self._home_seen > GLANCE
        if not self._home or (app != self._home and is_more_than_glance):
            self._home = app
            self._home_since = self._arrived
        if app == self._home:
            self._home_seen = time

    def _end_minute(self, time: datetime) -> None:
        self._minutes.append(self._switches)
        self._minute_began = time
        self._switches = 0
        if len(self._minutes) > WINDOW_MINUTES:
            self._minutes.popleft()
        if len(self._minutes) == WINDOW_MINUTES:
            self._rates.append(sum(self._minutes) / WINDOW_MINUTES)
        if len(self._rates) > WINDOW_MINUTES:  # late, so that what is judged is not its own baseline
            self.baseline.learn(self._rates.popleft())

    def signal(self) -> Signal | None:
        """Returns what the last minutes suggest, or None if they are too little to go by."""
        if not (self._rates and self._home_seen and self._home_since):
            return None
        rate = self._rates[-1]
        is_known = self.baseline.count >= KNOWN_AFTER
        limit = self.baseline.unusual_from(LEAST_EXCESS)
        switched = (
            f"You switched applications {rate * WINDOW_MINUTES:.0f} times in {WINDOW_MINUTES} minutes; "
            f"{self.baseline.mean * WINDOW_MINUTES:.0f} is usual for you."
        )
        hectic_minutes = sum(switches > limit for switches in self._minutes)
        if is_known and rate > limit and hectic_minutes >= WINDOW_MINUTES / 2:  # one burst is not stress
            confidence = min(BASE_CONFIDENCE * rate / limit, MOST_CONFIDENT_OF_STRESS)
            return Signal(EmotionState.STRESSED, round(confidence, 2), switched)
        unbroken = self._home_seen - self._home_since
        if unbroken >= FOCUSED_AFTER and rate <= LEAST_EXCESS:
            minutes = unbroken // MINUTE
            confidence = min(BASE_CONFIDENCE + minutes / MINUTES_FOR_A_POINT, MOST_CONFIDENT_OF_FOCUS)
            reason = f"You have stayed in one application for {minutes} minutes."
            return Signal(EmotionState.FOCUSED, round(confidence, 2), reason)
        if is_known:
            return Signal(EmotionState.NEUTRAL, BASE_CONFIDENCE, switched)
        return None
