"""The nudge that tells the user, on their return, what they were working on."""

from datetime import timedelta

from assistant.base.clock import clock_text, length_text
from assistant.core.nudges.situation import Situation, Visit
from assistant.core.nudges.trigger import NudgeTrigger, Offer, Proposal, Words, fingerprint_of
from assistant.core.tools.step import Call
from assistant.features.wellbeing.visits import Window, longest_first, window_text

SHORTEST_ABSENCE = timedelta(minutes=15)
LONGEST_ABSENCE = timedelta(hours=6)
LAST_WORK = timedelta(minutes=20)  # the time before the absence in which work is looked for
LEAST_WORK = timedelta(minutes=5)
RECAPPED = timedelta(hours=1)
WELCOME_LASTS = timedelta(minutes=5)
TITLE = "Welcome back"


def welcome_back() -> NudgeTrigger:
    """The nudge that offers a recap after an absence."""
    return NudgeTrigger(
        "welcome_back",
        TITLE,
        "What you were working on, after 15 minutes or more away.",
        "undo",
        _propose,
        cooldown=timedelta(hours=6),
        spacing=timedelta(hours=3),
        is_minor=True,
        outlasts_snooze=True,
    )


async def _propose(situation: Situation) -> Proposal | None:
    absence = situation.last_break
    if absence is None or situation.time > absence.end + WELCOME_LASTS:
        return None
    time_away = absence.end - absence.start
    if not SHORTEST_ABSENCE <= time_away <= LONGEST_ABSENCE:
        return None
    window = _main_work(situation.visits_between(absence.start - LAST_WORK, absence.start))
    if window is None:
        return None
    app, title = window
    doing = f"working on {window_text(window)}" if title else f"working in {window_text(window)}"
    away = f"You were away for {length_text(time_away)}"
    span = {"start": (absence.start - RECAPPED).isoformat(), "end": absence.start.isoformat()}
    return Proposal(
        Words(TITLE, f"You were {doing}.", f"{away}, after {doing}."),
        Offer("Recap", "Where did I leave off?", (Call("recap_work", span),)),
        expires=absence.end + WELCOME_LASTS,
        fingerprint=fingerprint_of(app, title),
        stored_words=Words(TITLE, f"You left off at {clock_text(absence.start)}.", f"{away}."),
    )


def _main_work(visits: list[Visit]) -> Window | None:
    """The window that took the most time, if that was enough to count as work."""
    windows = longest_first(visits)
    if not windows:
        return None
    main_window, spent_in_window = windows[0]
    if spent_in_window >= LEAST_WORK:
        return main_window
    # Titles that keep changing add up to work in their application.
    main_app, _ = main_window
    spent_in_app = sum((spent for (app, _), spent in windows if app == main_app), timedelta())
    return (main_app, "") if spent_in_app >= LEAST_WORK else None
