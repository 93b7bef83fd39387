"""Joins samples of the desktop into spans of one application and title."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from msgspec import Struct

from assistant.core.senses.activity import Sample, steady_title


class Span(Struct, frozen=True):
    """A stretch of time in which one window was in front."""

    app: str
    title: str
    start: datetime
    end: datetime

    @property
    def length(self) -> timedelta:
        return self.end - self.start

    def ending_at(self, end: datetime) -> "Span":
        return Span(self.app, self.title, self.start, end)


def total_length(spans: Iterable[Span]) -> timedelta:
    return sum((span.length for span in spans), timedelta())


class SpanMaker:
    """Gives a window a span once it is seen twice running. One that flashes by counts for the one before."""

    def __init__(self) -> None:
        self.open: Span | None = None
        self._last: Sample | None = None

    def observe(self, sample: Sample) -> Span | None:
        """Takes the next sample, and returns the span that it ended, if any."""
        last = self._last
        self._last = sample
        if last is None or not sample.follows(last):
            return self._close()
        if sample.is_away or not sample.app:
            self._last = None
            idle = timedelta(seconds=sample.idle_seconds if sample.is_away else 0)
            return self._close(sample.time - idle)
        if self._has_settled_elsewhere(last, sample):
            ended = self._close(last.time)
            self.open = Span(sample.app, steady_title(sample.title), last.time, sample.time)
            return ended
        if self.open:
            self.open = self.open.ending_at(sample.time)
        return None

    def _close(self, end: datetime | None = None) -> Span | None:
        """Ends the open span. With no `end`, it ends where it was last seen."""
        span = self.open
        self.open = None
        if span and end:
            return span.ending_at(max(end, span.start))
        return span

    def _has_settled_elsewhere(self, last: Sample, sample: Sample) -> bool:
        """Whether both samples show another application than the open span, or one other title."""
        if last.app != sample.app:
            return False
        if self.open is None or self.open.app != sample.app:
            return True
        title = steady_title(sample.title)
        return title != self.open.title and title == steady_title(last.title)
