"""From samples to spans of one application and title."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from assistant.core.activity import Sample

# What changes while the work does not: a count of unread mail, the mark of unsaved changes, a spinner.
_NOISE = re.compile(r"^\(\d+\+?\)|\(\d+\+?\)(?= [-–\u2014|] )|^[*●•\u2800-\u28ff]|[*●•](?= [-–\u2014] |$)")


def plain_name(app: str) -> str:
    """Nautilus for org.gnome.Nautilus, and Firefox for firefox."""
    name = (app.rpartition(".")[2] if app.count(".") > 1 else "") or app
    return name[0].upper() + name[1:] if name.islower() else name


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
        sample = replace(sample, title=" ".join(_NOISE.sub("", sample.title).split()))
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
