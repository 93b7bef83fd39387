"""Evidence from switching between applications, and from staying in one."""

from collections import deque
from datetime import datetime, timedelta

from assistant.base.values import EmotionState
from assistant.core.emotion.evidence import Baseline, Signal
from assistant.core.senses.activity import Sample

MINUTE = timedelta(minutes=1)
WINDOW_MINUTES = 10
KNOWN_AFTER = 30  # minutes of baseline
LEAST_EXCESS = 2.0  # switches a minute above the usual
FOCUSED_AFTER = timedelta(minutes=15)
GLANCE = timedelta(seconds=30)  # at another application, which breaks no stretch


class Rhythm:
    def __init__(self) -> None:
        self.baseline = Baseline()
        self._last: Sample | None = None
        self._restart(None)

    def _restart(self, time: datetime | None) -> None:
        self._minutes: deque[int] = deque()  # the switches in each whole minute
        self._rates: deque[float] = deque()
        self._minute_began, self._switches = time, 0
        self._app = self._home = ""
        self._home_since = self._home_seen = self._arrived = time

    def observe(self, sample: Sample) -> None:
        last, self._last = self._last, sample
        if last is None or not sample.follows(last) or sample.is_away:
            self._restart(sample.time)
        if sample.app and not sample.is_away:
            self._note_app(sample.app, sample.time)
        elif self._home_seen and sample.time - self._home_seen > 4 * GLANCE:
            self._restart(sample.time)  # what cannot be seen is no evidence
        if self._minute_began and sample.time - self._minute_began >= MINUTE:
            self._end_minute(sample.time)

    def _note_app(self, app: str, time: datetime) -> None:
        if app != self._app:
            self._switches += bool(self._app)
            self._app, self._arrived = app, time
        if not self._home or (app != self._home and self._home_seen and time - self._home_seen > GLANCE):
            self._home, self._home_since = app, self._arrived
        if app == self._home:
            self._home_seen = time

    def _end_minute(self, time: datetime) -> None:
        self._minutes.append(self._switches)
        self._minute_began, self._switches = time, 0
        if len(self._minutes) > WINDOW_MINUTES:
            self._minutes.popleft()
        if len(self._minutes) == WINDOW_MINUTES:
            self._rates.append(sum(self._minutes) / WINDOW_MINUTES)
        if len(self._rates) > WINDOW_MINUTES:  # late, so that what is judged is not its own baseline
            self.baseline.learn(self._rates.popleft())

    def signal(self) -> Signal | None:
        if not (self._rates and self._home_seen and self._home_since):
            return None
        rate, baseline, unbroken = self._rates[-1], self.baseline, self._home_seen - self._home_since
        is_known, limit = baseline.count >= KNOWN_AFTER, baseline.unusual_from(LEAST_EXCESS)
        switched = (
            f"You switched applications {rate * WINDOW_MINUTES:.0f} times in {WINDOW_MINUTES} minutes; "
            f"{baseline.mean * WINDOW_MINUTES:.0f} is usual for you."
        )
        # In most of the minutes: one burst is not stress.
        if is_known and rate > limit and sum(each > limit for each in self._minutes) * 2 >= WINDOW_MINUTES:
            return Signal(EmotionState.STRESSED, round(min(0.5 * rate / limit, 0.7), 2), switched)
        if unbroken >= FOCUSED_AFTER and rate <= LEAST_EXCESS:
            minutes = unbroken // MINUTE
            reason = f"You have stayed in one application for {minutes} minutes."
            return Signal(EmotionState.FOCUSED, round(min(0.5 + minutes / 150, 0.8), 2), reason)
        return Signal(EmotionState.NEUTRAL, 0.5, switched) if is_known else None
