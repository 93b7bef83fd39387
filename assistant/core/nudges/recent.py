"""Yesterday's and today's samples, thinned out, for the preview. They are in memory only."""

from collections import deque
from datetime import datetime, timedelta

from assistant.core.nudges.situation import LULL
from assistant.core.senses.activity import AWAY_SECONDS, Sample

KEPT = timedelta(hours=49)
MOST_KEPT = 20_000
# How often a sample is kept while the state stays the same.
EVERY = timedelta(minutes=1)
EVERY_WHILE_AWAY = timedelta(minutes=4)
NEW_TITLE_EVERY = timedelta(seconds=10)


def _state(sample: Sample) -> tuple[object, ...]:
    """What a replay could decide differently by. A sample in which this changes is always kept."""
    return (
        sample.app,
        sample.emotion,
        sample.fullscreen,
        sample.in_call,
        sample.is_blind,
        sample.idle_seconds >= LULL,
        sample.idle_seconds >= AWAY_SECONDS,
    )


def _adds_nothing(sample: Sample, last: Sample) -> bool:
    if _state(sample) != _state(last):
        return False
    step = abs(sample.time - last.time)
    if sample.is_away:
        return step < EVERY_WHILE_AWAY
    if sample.title != last.title:
        return step < NEW_TITLE_EVERY
    return step < EVERY


class Recent:
    """Keeps just enough of the last two days' samples to replay them."""

    def __init__(self) -> None:
        self._samples: deque[Sample] = deque(maxlen=MOST_KEPT)

    def observe(self, sample: Sample) -> None:
        if self._samples and _adds_nothing(sample, self._samples[-1]):
            return
        self._samples.append(sample)
        while abs(sample.time - self._samples[0].time) > KEPT:
            self._samples.popleft()

    def between(self, start: datetime, end: datetime) -> list[Sample]:
        return [sample for sample in self._samples if start <= sample.time < end]

    def forget(self) -> None:
        self._samples.clear()
