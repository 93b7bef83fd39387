"""What the user was working on, from the samples in memory: on their return, and on request."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta

from assistant.base.categories import Category
from assistant.base.clock import clock_text, length_text
from assistant.base.text import one_line
from assistant.core.nudges.situation import Situation, Visit
from assistant.core.nudges.trigger import NudgeTrigger, Offer, Proposal, Words, fingerprint_of
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Traits, tool

SHORTEST_ABSENCE, LONGEST_ABSENCE = timedelta(minutes=15), timedelta(hours=6)
LAST_WORK, LEAST_WORK, RECAPPED = timedelta(minutes=20), timedelta(minutes=5), timedelta(hours=1)
WELCOME_LASTS = timedelta(minutes=5)
WINDOWS_LISTED = 6
Window = tuple[str, str]


def window_text(window: Window, length: int = 60) -> str:
    app, title = one_line(window[0], 24), one_line(window[1], length)
    return f"“{title}” in {app}" if title else app


def longest_first(visits: Iterable[Visit]) -> list[tuple[Window, timedelta]]:
    seconds = Counter[Window]()
    for each in visits:
        seconds[each.window] += round((each.end - each.start).total_seconds())
    return [(window, timedelta(seconds=spent)) for window, spent in seconds.most_common() if spent]


async def _propose(situation: Situation) -> Proposal | None:
    absence = situation.last_break
    if absence is None or situation.time > absence.end + WELCOME_LASTS:
        return None
    if not SHORTEST_ABSENCE <= absence.end - absence.start <= LONGEST_ABSENCE:
        return None
    windows = longest_first(situation.visits_between(absence.start - LAST_WORK, absence.start))
    if not windows:
        return None
    # Titles that keep changing add up to work in their application.
    in_app = [(window, spent) for window, spent in windows if window[0] == windows[0][0][0]]
    window, spent = windows[0]
    if spent < LEAST_WORK:
        window, spent = (window[0], ""), sum((each for _, each in in_app), timedelta())
    if spent < LEAST_WORK:
        return None
    away = f"You were away for {length_text(absence.end - absence.start)}"
    doing = f"working {'on' if window[1] else 'in'} {window_text(window)}"
    span = {"start": (absence.start - RECAPPED).isoformat(), "end": absence.start.isoformat()}
    return Proposal(
        Words("Welcome back", f"You were {doing}.", f"{away}, after {doing}."),
        Offer("Recap", "Where did I leave off?", (Call("recap_work", span),)),
        absence.end + WELCOME_LASTS,
        fingerprint_of(*window),
        Words("Welcome back", f"You left off at {clock_text(absence.start)}.", f"{away}."),
    )


def welcome_back() -> NudgeTrigger:
    return NudgeTrigger(
        "welcome_back",
        "Welcome back",
        "What you were working on, after 15 minutes or more away.",
        "undo",
        _propose,
        cooldown=timedelta(hours=6),
        spacing=timedelta(hours=3),
        is_minor=True,
        outlasts_snooze=True,
    )


class Recap:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation

    @tool(
        Traits(
            "What you worked on",
            "chart",
            outside_text=True,
            gives=Category.SCREEN,
            result_expires=True,
            internal=True,
        )
    )
    async def recap_work(self, start: datetime, end: datetime) -> Done:
        visits = self._situation.visits_between(start, end)
        if not (windows := longest_first(visits)):
            return Done("I no longer have that time in memory. A timeline, on the Today page, keeps it.")
        lines = [f"{window_text(window, 80)} ({length_text(spent)})" for window, spent in windows]
        span = f"From {clock_text(visits[0].start.astimezone())} to {clock_text(end.astimezone())}"
        last = f"{span}. Last in front was {window_text(visits[-1].window)}."
        return Done(last, "\n".join(lines[:WINDOWS_LISTED]))
