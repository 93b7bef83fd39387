"""Yesterday's and today's samples, thinned out, for the preview. They are in memory only."""

from collections import deque
from datetime import datetime, timedelta

from assistant.core.nudges.situation import LULL
from assistant.core.senses.activity import AWAY_SECONDS, Sample

KEPT, MOST_KEPT = timedelta(hours=49), 20_000
EVERY, EVERY_WHILE_AWAY, NEW_TITLE_EVERY = timedelta(minutes=1), timedelta(minutes=4), timedelta(seconds=10)


def _state(sample: Sample) -> tuple[object, ...]:
    idle = sample.idle_seconds
    flags = sample.fullscreen, sample.in_call, sample.is_blind, idle >= LULL, idle >= AWAY_SECONDS
    return sample.app, sample.emotion, *flags


class Recent:
    def __init__(self) -> None:
        self._samples: deque[Sample] = deque(maxlen=MOST_KEPT)

    def observe(self, sample: Sample) -> None:
        if self._samples and _state(last := self._samples[-1]) == _state(sample):
            every = EVERY if sample.title == last.title else NEW_TITLE_EVERY
            if abs(sample.time - last.time) < (EVERY_WHILE_AWAY if sample.is_away else every):
                return
        self._samples.append(sample)
        while abs(sample.time - self._samples[0].time) > KEPT:
            self._samples.popleft()

    def between(self, start: datetime, end: datetime) -> list[Sample]:
        return [each for each in self._samples if start <= each.time < end]

    def forget(self) -> None:
        self._samples.clear()
