"""Adds spans up: the time in each application, the stretches of focus, and the breaks."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import timedelta
from itertools import pairwise

from msgspec import Struct

from assistant.features.timeline.spans import Span, total_length

SHORTEST_BREAK = timedelta(minutes=5)
SHORTEST_FOCUS = timedelta(minutes=20)
GLANCE = timedelta(minutes=1)  # away from an application, which ends no stretch
LEAST_SHARE_IN_APP = 0.8  # of a stretch of focus

TimeSpent = list[tuple[str, timedelta]]  # by name, the longest first


class TimelineSummary(Struct, frozen=True):
    """What the spans of a period add up to."""

    spans: Sequence[Span]
    apps: TimeSpent
    stretches: list[Span]  # of focus on one application
    breaks: list[Span]

    @property
    def total(self) -> timedelta:
        return total_length(self.spans)

    def titles_in(self, app: str) -> TimeSpent:
        """The time spent on each window title of one application."""
        titled = [span for span in self.spans if span.app == app and span.title]
        return _time_spent(titled, lambda span: span.title)


def summarise(spans: Sequence[Span]) -> TimelineSummary:
    """Sums up spans that are in order of time."""
    gaps = (Span("", "", earlier.end, later.start) for earlier, later in pairwise(spans))
    breaks = [gap for gap in gaps if gap.length >= SHORTEST_BREAK]
    apps = _time_spent(spans, lambda span: span.app)
    return TimelineSummary(spans, apps, _focus_stretches(spans), breaks)


def _time_spent(spans: Sequence[Span], name_of: Callable[[Span], str]) -> TimeSpent:
    totals: dict[str, timedelta] = defaultdict(timedelta)
    for span in spans:
        totals[name_of(span)] += span.length
    return sorted(totals.items(), key=lambda total: total[1], reverse=True)


def _focus_stretches(spans: Sequence[Span]) -> list[Span]:
    stretches = []
    for run in _runs(spans):
        stretch = Span(run[0].app, "", run[0].start, run[-1].end)
        is_mostly_in_app = total_length(run) >= stretch.length * LEAST_SHARE_IN_APP
        if stretch.length >= SHORTEST_FOCUS and is_mostly_in_app:
            stretches.append(stretch)
    return stretches


def _runs(spans: Sequence[Span]) -> list[list[Span]]:
    """Groups the spans of each application that no more than a glance parts, in order of their start."""
    runs = []
    latest_run: dict[str, list[Span]] = {}
    for span in spans:
        run = latest_run.get(span.app)
        if run and span.start - run[-1].end <= GLANCE:
            run.append(span)
        else:
            latest_run[span.app] = [span]
            runs.append(latest_run[span.app])
    return runs
