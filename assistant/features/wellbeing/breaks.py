"""The nudges for a long stretch with no break, and for working late."""

from datetime import datetime, timedelta
from functools import partial

from msgspec import Struct

from assistant.base.clock import clock_text, length_text
from assistant.base.values import EmotionState
from assistant.core.nudges.settings import Get
from assistant.core.nudges.situation import DAY_BEGINS, Situation, workday_of
from assistant.core.nudges.trigger import NudgeTrigger, Offer, Proposal, Words
from assistant.core.tools.step import Call
from assistant.features.wellbeing.settings import BREAK_AFTER, LATE_FROM


class _EmotionShift(Struct, frozen=True):
    """How an emotion moves the time of a break."""

    emotion: EmotionState
    looking_back: timedelta  # it counts once it has filled two thirds of this time
    factor: float
    direction: str


SOONEST = 2 / 3  # of the usual time
SHIFTS = (  # the first that applies counts
    _EmotionShift(EmotionState.STRESSED, timedelta(minutes=15), SOONEST, "sooner"),
    _EmotionShift(EmotionState.FOCUSED, timedelta(minutes=6), 7 / 6, "later"),
)
BREAK = Offer(
    "Take 5 minutes",
    "Time a break of five minutes",
    (Call("start_timer", {"seconds": 300, "label": "Break", "is_another": True}),),
)
# Being at the machine in the evening is working late only after this much, in the day and just now.
LEAST_DAY = timedelta(hours=1)
LEAST_STRETCH = timedelta(minutes=10)
ONE_DAY = timedelta(days=1)


def long_stretch(get: Get) -> NudgeTrigger:
    """The nudge that offers a timed break."""
    return NudgeTrigger(
        "long_stretch",
        "A break",
        "After a long stretch with none.",
        "cup",
        partial(_propose_break, get),
        cooldown=timedelta(hours=1),
        heeded_by_leaving=True,
    )


def working_late(get: Get) -> NudgeTrigger:
    """The nudge that offers to close the day."""
    return NudgeTrigger(
        "working_late",
        "Working late",
        "Once in an evening, with the day in brief and a look at tomorrow.",
        "moon",
        partial(_propose_wrapping_up, get),
        cooldown=timedelta(hours=12),
        heeded_by_leaving=True,
    )


async def _propose_break(get: Get, situation: Situation) -> Proposal | None:
    usual_minutes = get(BREAK_AFTER)
    due_after = timedelta(minutes=usual_minutes)
    if situation.stretch < due_after * SOONEST:
        return None
    shift = _shift_in(situation)
    if shift:
        due_after *= shift.factor
    if situation.stretch < due_after:
        return None
    length = length_text(situation.stretch)
    title = "Time for a break?"
    text = f"You have been at it for {length}."
    why = f"You have had no break of five minutes since {clock_text(situation.stretch_began)}, {length} ago."
    stored_words = Words(title, text, why)
    if shift:
        why += f" You seemed {shift.emotion.lower()}, so this came {shift.direction}."
    return Proposal(
        Words(title, text, why),
        BREAK,
        expires=situation.time,
        stored_words=stored_words,
        measure=situation.stretch / due_after * usual_minutes,  # in minutes, as if no emotion had moved it
    )


def _shift_in(situation: Situation) -> _EmotionShift | None:
    for shift in SHIFTS:
        if situation.time_spent(shift.emotion, shift.looking_back) >= shift.looking_back * 2 / 3:
            return shift
    return None


async def _propose_wrapping_up(get: Get, situation: Situation) -> Proposal | None:
    moment = situation.time
    day_began = _start_of_workday(moment)
    late = _first_time_from(day_began, get(LATE_FROM))
    if moment < late or situation.present_today < LEAST_DAY or situation.stretch < LEAST_STRETCH:
        return None
    worked = length_text(situation.present_today)
    words = Words(
        "It is getting late",
        f"It is {clock_text(moment)}. Shall we close the day, and see what tomorrow holds?",
        f"It is past {clock_text(late)}, and I have seen {worked} of work today.",
    )
    tomorrow = workday_of(moment) + ONE_DAY
    calls = (
        Call("recap_work", {"start": day_began.isoformat(), "end": moment.isoformat()}),
        Call("show_briefing", {"day": tomorrow.isoformat()}),
    )
    return Proposal(words, Offer("Wrap up", "Wrap up my day", calls), expires=day_began + ONE_DAY)


def _start_of_workday(moment: datetime) -> datetime:
    start = moment.replace(hour=0, minute=0, second=0, microsecond=0) + DAY_BEGINS
    return start if start <= moment else start - ONE_DAY


def _first_time_from(start: datetime, clock_time: str) -> datetime:
    """The first moment from `start` on at which the clock shows a time such as "21:00"."""
    hour, minute = map(int, clock_time.split(":"))
    moment = start.replace(hour=hour, minute=minute)
    return moment if moment >= start else moment + ONE_DAY
