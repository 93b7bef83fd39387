"""The nudge for looking stuck: bouncing between the same windows, or the same error on the screen."""

from collections import Counter
from collections.abc import Callable
from datetime import datetime, timedelta

from msgspec import Struct

from assistant.base.clock import length_text
from assistant.base.text import listed, one_line
from assistant.core.nudges.situation import Situation, Visit
from assistant.core.nudges.trigger import NudgeTrigger, Offer, Proposal, Words, fingerprint_of
from assistant.features.wellbeing.visits import MAX_APP_NAME, Window, visits_lately, window_text

# What makes switching into bouncing.
LEAST_SWITCHES = 16
LEAST_RETURNS = 4  # to each of the windows
MOST_WINDOWS = 3
LEAST_SHARE = 0.85  # of all visits
LEAST_TIME = timedelta(minutes=4)  # a shorter burst is copying from one window to another

LEAST_SIGHTINGS = 3  # of an error
LASTS = timedelta(minutes=3)
MAX_TITLE_SHOWN = 24
MAX_ERROR_SHOWN = 110
TITLE = "Stuck on something?"
LOOK = Offer(
    "Look at it", "I seem to be stuck in this window. What is going wrong, and what should I try next?"
)


class SeenError(Struct, frozen=True):
    """A line with an error that was on the screen at each of the last looks."""

    line: str
    key: str  # the same where only numbers differ
    times: tuple[datetime, ...]
    window: Window


def stuck(seen_error: Callable[[], SeenError | None]) -> NudgeTrigger:
    """The nudge that offers to look at the window in front. `seen_error` tells what is on the screen."""

    async def propose(situation: Situation) -> Proposal | None:
        for proposal in (_for_same_error(situation, seen_error()), _for_bouncing(situation)):
            if proposal and proposal.expires >= situation.time:
                return proposal
        return None

    return NudgeTrigger(
        "stuck",
        "Looking stuck",
        "When you bounce between the same windows, or an error stays on the screen.",
        "search",
        propose,
        cooldown=timedelta(hours=20),
        spacing=timedelta(hours=2),
        is_minor=True,
    )


def _for_same_error(situation: Situation, error: SeenError | None) -> Proposal | None:
    if error is None or len(error.times) < LEAST_SIGHTINGS or error.times[-1] > situation.time:
        return None
    is_in_front = situation.sample.app and situation.visits and situation.visits[-1].window == error.window
    if not is_in_front:
        return None  # accepting reads the window in front
    span = length_text(error.times[-1] - error.times[0])
    why = f"The same error was on your screen at {len(error.times)} looks in {span}."
    return Proposal(
        Words(TITLE, f"This error is still there: {one_line(error.line, MAX_ERROR_SHOWN)}", why),
        LOOK,
        expires=error.times[-1] + LASTS,
        fingerprint=fingerprint_of(error.key),
        stored_words=Words(TITLE, "The same error stayed on your screen.", why),
        seen=error.line,
    )


def _for_bouncing(situation: Situation) -> Proposal | None:
    visits = visits_lately(situation)
    windows = _windows_bounced_between(visits)
    if not windows:
        return None
    unnamed = f"the same {len(windows)} windows"
    apps = list(dict.fromkeys(one_line(app, MAX_APP_NAME) for app, _ in windows))
    briefly = listed(apps) if len(apps) == len(windows) else unnamed
    titled = [window_text(window, MAX_TITLE_SHOWN) for window in windows]
    in_detail = listed(titled) if len(windows) == 2 else briefly
    first_switch = visits[1].start
    switched = f"You switched {len(visits) - 1} times in {length_text(situation.time - first_switch)}"
    return Proposal(
        Words(TITLE, f"You keep going back and forth between {briefly}.", f"{switched} between {in_detail}."),
        LOOK,
        expires=visits[-1].start + LASTS,
        fingerprint=fingerprint_of(*sorted("\n".join(window) for window in windows)),
        stored_words=Words(TITLE, f"You kept going back and forth between {unnamed}.", f"{switched}."),
    )


def _windows_bounced_between(visits: list[Visit]) -> list[Window]:
    """The few windows that the user is still going back and forth between, or none."""
    switches = visits[1:]
    if len(switches) < LEAST_SWITCHES or switches[-1].start - switches[0].start < LEAST_TIME:
        return []
    counts = Counter(visit.window for visit in visits)
    windows = [window for window, count in counts.most_common(MOST_WINDOWS) if count >= LEAST_RETURNS]
    if len(windows) < 2 or visits[-1].window not in windows:
        return []
    visits_to_them = sum(counts[window] for window in windows)
    return windows if visits_to_them >= len(visits) * LEAST_SHARE else []
