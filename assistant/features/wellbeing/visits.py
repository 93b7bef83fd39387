"""Sums up and words the user's visits to windows."""

from collections import Counter
from collections.abc import Iterable
from datetime import timedelta

from assistant.base.text import one_line
from assistant.core.nudges.situation import Situation, Visit

Window = tuple[str, str]  # its application and its title
LATELY = timedelta(minutes=10)
MAX_APP_NAME = 24


def window_text(window: Window, title_length: int = 60) -> str:
    """A window in words, as in “Report” in Writer."""
    app, title = window
    app = one_line(app, MAX_APP_NAME)
    title = one_line(title, title_length)
    return f"“{title}” in {app}" if title else app


def longest_first(visits: Iterable[Visit]) -> list[tuple[Window, timedelta]]:
    """Each window with the time that was spent in it, the longest first."""
    seconds = Counter[Window]()
    for visit in visits:
        seconds[visit.window] += round((visit.end - visit.start).total_seconds())
    return [(window, timedelta(seconds=spent)) for window, spent in seconds.most_common() if spent]


def visits_lately(situation: Situation) -> list[Visit]:
    """The visits of the last minutes in their order, but none from before the last break."""
    since = max(situation.time - LATELY, situation.stretch_began)
    visits = []
    for visit in reversed(situation.visits):
        if visit.end < since:
            break
        visits.append(visit)
    visits.reverse()
    return visits
