"""When to keep quiet, from what came of earlier nudges. Each function takes one trigger's, oldest first."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from enum import Enum, auto

from assistant.base.values import NudgeOutcome as Outcome
from assistant.core.nudges.table import ProactiveMessage

MOST_RELUCTANT, RESTS_FROM = 3.0, 2.0
WEIGHTS: dict[Outcome | None, float] = {
    Outcome.SNOOZED: 0.125,
    Outcome.IGNORED: 0.25,
    Outcome.DISMISSED: 1,
    Outcome.NEVER: 1,
    Outcome.BAD_TIME: MOST_RELUCTANT,
    Outcome.TOO_OFTEN: MOST_RELUCTANT,
}
PARTS_OF_DAY = {"morning": 5, "afternoon": 12, "evening": 18}  # the hour at which each begins
IGNORED_AT_MOST = 2  # in a row
MOST_GOODWILL, GOODWILL_FROM_LAST = 2, 10  # as many more, where it was taken up as often
ASKS_AFTER = timedelta(days=3)  # from the first that was ignored
MOST_UNSEEN = 3
_DAY = timedelta(days=1)
QUIET_AFTER: dict[Outcome | None, timedelta] = {Outcome.BAD_TIME: _DAY / 2, Outcome.TOO_OFTEN: 7 * _DAY}


class Escalation(Enum):
    NONE = auto()
    WAIT = auto()
    ASK = auto()
    QUIET = auto()


def part_of_day(time: datetime) -> str:
    return next((name for name, hour in reversed(PARTS_OF_DAY.items()) if time.hour >= hour), "evening")


def _rest(shown: Iterable[ProactiveMessage]) -> timedelta:
    """Two days after two dismissals; eight after three, or after a week of them. Being taken up ends it."""
    reluctance, unwelcome_since = 0.0, None
    for each in shown:
        if each.is_taken_up:
            reluctance, unwelcome_since = max(reluctance - RESTS_FROM, 0), None
        elif weight := WEIGHTS.get(each.outcome):
            reluctance, unwelcome_since = (
                min(reluctance + weight, MOST_RELUCTANT),
                unwelcome_since or each.shown_at,
            )
            if reluctance >= RESTS_FROM and each.shown_at - unwelcome_since >= 7 * _DAY:
                reluctance = MOST_RELUCTANT
    return 2 * _DAY * 4 ** (reluctance - RESTS_FROM) if reluctance >= RESTS_FROM else timedelta()


def rest_ends(shown: Sequence[ProactiveMessage], now: datetime, part: str) -> datetime | None:
    """For one part of the day. None where the trigger is not resting."""
    shown = [each for each in shown if not each.is_forgiven]
    in_part = [each for each in shown if part_of_day(each.shown_at.astimezone(now.tzinfo)) == part]
    rests = [(in_part[-1].shown_at, _rest(in_part))] if in_part else []
    # What the other parts teach holds too, unless the last one in this part was welcome.
    if shown and not (in_part and in_part[-1].is_taken_up):
        rests.append((shown[-1].shown_at, _rest(each for each in shown if each.outcome != Outcome.BAD_TIME)))
    return max((since + rest for since, rest in rests if abs(now - since) < rest), default=None)


def escalation(shown: Sequence[ProactiveMessage], fingerprint: str, now: datetime) -> Escalation:
    shown = [each for each in shown if each.fingerprint == fingerprint and not each.is_forgiven]
    ignored: list[datetime] = []
    question, unseen = (
        None,
        [each.shown_at for each in shown if each.is_question and each.outcome is Outcome.UNSEEN],
    )
    for each in shown:
        if each.is_question and each.outcome is Outcome.UNSEEN and len(unseen) < MOST_UNSEEN:
            continue  # so it was not yet asked
        if each.is_question:
            question, ignored = each, []
        elif each.outcome is Outcome.IGNORED:
            ignored.append(each.shown_at)
        elif not each.is_unanswered:
            ignored = []
    goodwill = min(sum(each.is_taken_up for each in shown[-GOODWILL_FROM_LAST:]), MOST_GOODWILL)
    is_ignored = len(ignored) >= IGNORED_AT_MOST + goodwill
    if question is None:
        if not is_ignored:
            return Escalation.NONE
        is_time = abs(now - ignored[0]) >= ASKS_AFTER and abs(now - max([ignored[-1], *unseen])) >= _DAY
        return Escalation.ASK if is_time else Escalation.WAIT
    if is_ignored:
        return Escalation.QUIET
    if any(each.is_taken_up and (each.answered_at or each.shown_at) > question.shown_at for each in shown):
        return Escalation.NONE
    if question.outcome not in QUIET_AFTER:
        return Escalation.QUIET
    return (
        Escalation.WAIT if abs(now - question.shown_at) < QUIET_AFTER[question.outcome] else Escalation.NONE
    )
