"""Learns when to keep quiet from what came of earlier nudges.

Each function takes the nudges of one trigger, the oldest first.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from enum import Enum, auto

from assistant.base.values import NudgeOutcome as Outcome
from assistant.core.nudges.tables import ProactiveMessage

_DAY = timedelta(days=1)
_WEEK = timedelta(days=7)
PARTS_OF_DAY = {"morning": 5, "afternoon": 12, "evening": 18}  # the hour at which each begins

# Each unwelcome nudge adds its weight to the user's reluctance. From some level on, the trigger rests.
RESTS_FROM = 2.0
MOST_RELUCTANT = 3.0
SHORTEST_REST = timedelta(days=2)
REST_GROWTH = 4  # the factor for each further point of reluctance
WEIGHTS: dict[Outcome | None, float] = {
    Outcome.SNOOZED: 0.125,
    Outcome.IGNORED: 0.25,
    Outcome.DISMISSED: 1,
    Outcome.NEVER: 1,
    Outcome.BAD_TIME: MOST_RELUCTANT,
    Outcome.TOO_OFTEN: MOST_RELUCTANT,
}

IGNORED_AT_MOST = 2  # in a row
MOST_GOODWILL = 2  # as many more may be ignored, where it was taken up as often
GOODWILL_FROM_LAST = 10  # nudges
ASKS_AFTER = timedelta(days=3)  # from the first that was ignored
MOST_UNSEEN = 3  # a question that went unseen this often counts as asked
QUIET_AFTER: dict[Outcome | None, timedelta] = {Outcome.BAD_TIME: _DAY / 2, Outcome.TOO_OFTEN: _WEEK}


class Escalation(Enum):
    """What to do about a matter that the user may have been ignoring."""

    NONE = auto()  # nudge as usual
    WAIT = auto()  # keep quiet for now
    ASK = auto()  # ask once what is in the way
    QUIET = auto()  # keep quiet from now on


def part_of_day(time: datetime) -> str:
    """Names the part of the day that a time lies in. The small hours belong to the evening."""
    for name, hour in reversed(PARTS_OF_DAY.items()):
        if time.hour >= hour:
            return name
    return "evening"


def rest_ends(shown: Sequence[ProactiveMessage], now: datetime, part: str) -> datetime | None:
    """Returns when the trigger's rest ends for one part of the day, or None if it is not resting."""
    shown = [row for row in shown if not row.is_forgiven]
    in_part = [row for row in shown if part_of_day(row.shown_at.astimezone(now.tzinfo)) == part]
    rests: list[tuple[datetime, timedelta]] = []
    if in_part:
        rests.append((in_part[-1].shown_at, _rest(in_part)))
    # What the other parts teach holds too, unless the last one in this part was welcome.
    was_welcome = bool(in_part) and in_part[-1].is_taken_up
    if shown and not was_welcome:
        for_any_time = [row for row in shown if row.outcome != Outcome.BAD_TIME]
        rests.append((shown[-1].shown_at, _rest(for_any_time)))
    return max((since + rest for since, rest in rests if abs(now - since) < rest), default=None)


def _rest(shown: Iterable[ProactiveMessage]) -> timedelta:
    """Returns two days after two dismissals, and eight after three or after a week of them."""
    reluctance = _reluctance(shown)
    if reluctance < RESTS_FROM:
        return timedelta()
    growth: float = REST_GROWTH ** (reluctance - RESTS_FROM)
    return SHORTEST_REST * growth


def _reluctance(shown: Iterable[ProactiveMessage]) -> float:
    reluctance = 0.0
    unwelcome_since: datetime | None = None
    for row in shown:
        if row.is_taken_up:  # that ends any rest
            reluctance = max(reluctance - RESTS_FROM, 0)
            unwelcome_since = None
        elif row.outcome in WEIGHTS:
            reluctance = min(reluctance + WEIGHTS[row.outcome], MOST_RELUCTANT)
            unwelcome_since = unwelcome_since or row.shown_at
            if reluctance >= RESTS_FROM and row.shown_at - unwelcome_since >= _WEEK:
                reluctance = MOST_RELUCTANT
    return reluctance


def escalation(shown: Sequence[ProactiveMessage], fingerprint: str, now: datetime) -> Escalation:
    """Decides how to go on with one matter, from how often it was ignored and whether the user was asked."""
    shown = [row for row in shown if row.fingerprint == fingerprint and not row.is_forgiven]
    unseen = [row for row in shown if row.is_question and row.outcome is Outcome.UNSEEN]
    not_yet_asked = unseen if len(unseen) < MOST_UNSEEN else []
    counted = [row for row in shown if row not in not_yet_asked]
    questions = [row for row in counted if row.is_question]
    ignored = _ignored_in_a_row(counted)
    taken_up = sum(row.is_taken_up for row in shown[-GOODWILL_FROM_LAST:])
    is_ignored = len(ignored) >= IGNORED_AT_MOST + min(taken_up, MOST_GOODWILL)
    if not is_ignored:
        return _after_question(questions[-1], shown, now) if questions else Escalation.NONE
    if questions:
        return Escalation.QUIET
    last_try = max(row.shown_at for row in (ignored[-1], *unseen))
    if abs(now - ignored[0].shown_at) >= ASKS_AFTER and abs(now - last_try) >= _DAY:
        return Escalation.ASK
    return Escalation.WAIT


def _ignored_in_a_row(shown: Sequence[ProactiveMessage]) -> list[ProactiveMessage]:
    """Returns the nudges that were ignored since the last question or answer."""
    ignored: list[ProactiveMessage] = []
    for row in shown:
        if row.is_question or not row.is_unanswered:
            ignored = []
        elif row.outcome is Outcome.IGNORED:
            ignored.append(row)
    return ignored


def _after_question(
    question: ProactiveMessage, shown: Sequence[ProactiveMessage], now: datetime
) -> Escalation:
    for row in shown:
        if row.is_taken_up and (row.answered_at or row.shown_at) > question.shown_at:
            return Escalation.NONE
    if question.outcome not in QUIET_AFTER:
        return Escalation.QUIET
    if abs(now - question.shown_at) < QUIET_AFTER[question.outcome]:
        return Escalation.WAIT
    return Escalation.NONE
