"""From samples to spans of one application and title."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from assistant.core.senses.activity import Sample, steady_title
from assistant.core.senses.activity import plain_name as plain_name


@dataclass(frozen=True)
class Span:
    app: str
    title: str
    start: datetime
    end: datetime

    @property
    def length(self) -> timedelta:
        return self.end - self.start


class SpanMaker:
    """A window gets a span once it is seen twice running. One that flashes by counts for the one before."""

    def __init__(self) -> None:
        self.open: Span | None = None
        self._last: Sample | None = None

    def observe(self, sample: Sample) -> Span | None:
        """Returns the span that this sample ended, if any."""
        sample = replace(sample, title=steady_title(sample.title))
        last, self._last, span = self._last, sample, self.open
        if last is None or not sample.follows(last):
            self.open = None
            return span
        if sample.is_away or not sample.app:
            self.open, self._last = None, None
            left_at = sample.time - timedelta(seconds=sample.idle_seconds if sample.is_away else 0)
            return span and replace(span, end=max(left_at, span.start))
        in_other_app = span is None or span.app != sample.app
        is_new = span is None or in_other_app or span.title != sample.title
        if is_new and last.app == sample.app and (in_other_app or last.title == sample.title):
            self.open = Span(sample.app, sample.title, last.time, sample.time)
            return span and replace(span, end=last.time)
        self.open = span and replace(span, end=sample.time)
        return None
